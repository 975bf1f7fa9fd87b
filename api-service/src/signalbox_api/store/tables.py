"""Loads and stores tables. Redis is the truth: the cache only saves reading and decoding."""

from collections import OrderedDict
from collections.abc import Container, Sequence
from typing import NamedTuple

from ..model.change import Change
from ..model.entries import Entry
from ..model.log import advance
from ..model.origin import Origin
from ..model.table import Table
from ..pacing import paced
from ..problems import game_not_found
from . import codec, deletions, game_log, keys, links, listing, log_codec, receipts, turn_jobs
from .client import Client, Script
from .expiry import expiry_of
from .outages import Outages
from .plan import Plan
from .rebuild import rebuild
from .removal import plan_removal
from .saving import plan_change, plan_for

_LOAD = Script("load")
_CACHE_SIZE = 1000


class _Stored(NamedTuple):
    """The fields of a game's hash."""

    stamp: bytes | None
    format: bytes
    origin: bytes
    snapshot: bytes
    checksum: bytes


class Tables:
    def __init__(
        self,
        client: Client,
        outages: Outages,
        ttl: int | None,
        replicas: int,
        webhook_owners: Container[str],
    ) -> None:
        self._outages = outages
        self.webhook_owners = webhook_owners
        self._client = client
        self._ttl = ttl
        self._replicas = replicas
        self._cache: OrderedDict[str, Table] = OrderedDict()

    def cached(self, game_id: str) -> Table | None:
        """A table that may be out of date. `commit` would find that out."""
        table = self._cache.get(game_id)
        return table and self._with_outages(table)

    def load(self, game_id: str) -> Table:
        return self.load_with_receipt(game_id, None)[0]

    def load_with_receipt(self, game_id: str, receipt_id: str | None) -> tuple[Table, bytes | None]:
        if not keys.GAME_ID.fullmatch(game_id):
            raise game_not_found()
        key, names = keys.game(game_id), _Stored._fields
        if receipt_id:
            receipt, found = self._client.run(
                _LOAD, [key, keys.receipts(game_id)], [receipt_id, *names]
            )
        else:  # While its slot migrates, Redis refuses a script if one of its keys does not exist.
            receipt, found = None, self._client.call(key, "HMGET", key, *names)
        if (table := self._decode(game_id, _Stored(*found))) is None:
            return self.load_with_receipt(game_id, receipt_id)
        self._remember(table)
        return self._with_outages(table), receipt

    def load_create_receipt(self, receipt_id: str) -> bytes | None:
        return receipts.load_create_receipt(self._client, receipt_id)

    def keep_create_receipt(self, receipt_id: str, text: str) -> None:
        receipts.plan_create_receipt(plan := Plan(), receipt_id, text)
        plan.commit(self._client)

    def links_of_removed(self, game_id: str) -> links.Links:
        return links.load(self._client, game_id)

    def entries(self, origin: Origin, after: int, until: int) -> list[Entry]:
        """The entries that made the versions after one, up to another."""
        return game_log.read(self._client, origin, after, until)

    def follow(self, table: Table, announcement: bytes) -> list[tuple[Entry, Table]] | None:
        """Each announced entry with the table after it. None unless they follow this table."""
        before, *parts = announcement.split(b"\n")
        if not parts or before.decode() != table.stamp:
            return None
        steps = []
        try:
            stamp, *texts = parts
            for text in texts:
                entry = log_codec.decode_entry(table.origin, text)
                table = advance(table, entry)
                steps.append((entry, table))
        except codec.DAMAGE:
            return None
        table.stamp = stamp.decode()
        self._remember(table)
        return steps

    def listing(self, owner: str) -> listing.Listing:
        return listing.Listing(self._client, owner)

    def commit(self, changes: Sequence[Change], receipt: tuple[str, str] | None = None) -> bool:
        """Store changes to games of one bucket, and a receipt (id, text) with the first.

        False if another write came first or the receipt exists, and then nothing has changed.
        """
        plan = Plan()
        for change in changes:
            plan.require(keys.game(change.table.origin.id), "stamp", change.table.stamp)
        writing = [change for change in changes if change.entries or change.unlogged]
        logged = any(change.entries or change.before is None for change in writing)
        if receipt and (logged or receipts.has_room(self._client, changes[0].table)):
            receipts.plan_receipt(plan, changes[0], *receipt)
        for change in paced(writing):  # An erasure can rewrite a long series of rematches.
            plan_change(self._client, plan, change)
        if not plan.commit(self._client, self._replicas):
            return False
        for change in writing:
            self._remember(change.table)
        return True

    def confirm(self, table: Table) -> bool:
        """Before repeating an answer, wait for the replicas that the first attempt may have missed.

        False if the game has changed since it was loaded.
        """
        if not self._replicas:
            return True
        plan = plan_for(table)
        plan.write("HSET", keys.game(table.origin.id), "stamp", table.stamp)
        return plan.commit(self._client, self._replicas)

    def reschedule(self, table: Table) -> None:
        """Put right the job of a game in which nothing was due."""
        plan = plan_for(table)
        turn_jobs.plan_update(plan, None, table)
        plan.commit(self._client)

    def remove(self, game_id: str, table: Table | None, expired: bool = False) -> bool:
        """Delete a game as it was loaded or, given no table, what is left of one that has gone."""
        self._cache.pop(game_id, None)
        plan = plan_removal(self._client, game_id, table)
        if table and not expired:
            deletions.plan_note(plan, game_id, deletions.DELETED)
        return plan.commit(self._client, self._replicas)

    def _decode(self, game_id: str, stored: _Stored) -> Table | None:
        """None if the snapshot had to be rebuilt, and another write came first."""
        if stored.stamp is None:
            self._cache.pop(game_id, None)
            raise game_not_found()
        try:
            codec.check_format(stored.format)
            stamp, known = stored.stamp.decode(), self._cache.get(game_id)
            if known and known.stamp == stamp and codec.is_intact(stored.snapshot, stored.checksum):
                return known
            origin = codec.decode_origin(stored.origin)
        except codec.DAMAGE as error:
            raise game_log.damaged(game_id, error) from None
        try:
            table = codec.decode_snapshot(origin, stored.snapshot, stored.checksum)
        except codec.DAMAGE:
            return rebuild(self._client, origin, stamp)
        table.stamp = stamp
        return table

    def _with_outages(self, table: Table) -> Table:
        if table.clock and table.clock.running:
            counted_until = table.outages[-1][1] if table.outages else table.changed_at
            if spans := self._outages.since(counted_until):
                table = table.copy()
                table.outages += tuple(spans)
                self._set_expiry(table)
        return table

    def _set_expiry(self, table: Table) -> None:
        table.expires_at = self._ttl and expiry_of(table, self._ttl)

    def _remember(self, table: Table) -> None:
        self._set_expiry(table)
        self._cache[table.origin.id] = table
        self._cache.move_to_end(table.origin.id)
        if len(self._cache) > _CACHE_SIZE:
            self._cache.popitem(last=False)
