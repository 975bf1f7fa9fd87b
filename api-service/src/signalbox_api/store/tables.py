"""Loads and stores tables. Redis is the truth: the cache only saves reading and decoding."""

from collections import OrderedDict
from collections.abc import Container, Sequence
from typing import NamedTuple

from .. import clock
from ..model.change import Change
from ..model.entries import Entry
from ..model.log import advance
from ..model.origin import Origin
from ..model.table import Table
from ..problems import game_not_found
from . import codec, keys, listing, log_codec, repair, turn_jobs
from .client import Client, Script
from .outages import Outages
from .plan import Plan
from .saving import expires_too_soon, plan_change, plan_create_receipt, plan_for

_LOAD = Script("load")
_CACHE_SIZE = 1000
_MOST_IDLE_RECEIPTS = 1000  # in one game, of requests that changed nothing


class _Stored(NamedTuple):
    """The fields of a game's hash."""

    stamp: bytes | None
    format: bytes
    origin: bytes
    origin_extra: bytes | None
    snapshot: bytes
    checksum: bytes
    snapshot_extra: bytes | None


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
        table = self._with_outages(table)
        if expires_too_soon(table, self._ttl):
            table = repair.put_off_expiry(self._client, table, self._ttl)
        return table, receipt

    def load_create_receipt(self, receipt_id: str) -> bytes | None:
        key = keys.create_receipt(receipt_id)
        receipt: bytes | None = self._client.call(key, "HGET", key, "receipt")
        return receipt

    def entries(self, origin: Origin, after: int, until: int) -> list[Entry]:
        """The entries that made the versions after one, up to another."""
        if until <= after:
            return []
        key, start = keys.log(origin.id), after
        stored = self._client.call(key, "LRANGE", key, start, until - 1)
        if not stored and not self._client.call(key, "EXISTS", keys.game(origin.id)):
            raise game_not_found()
        if stored and not stored[0]:  # inside a packed block
            start -= start % log_codec.BLOCK
            stored = self._client.call(key, "LRANGE", key, start, until - 1)
        try:
            if len(stored) != until - start:
                raise ValueError("The log is short.")
            texts = log_codec.unpack(stored)[after - start :]
            return [log_codec.decode_entry(origin, text) for text in texts]
        except codec.DAMAGE as error:
            raise repair.damaged(origin.id, error) from None

    def follow(self, table: Table, announcement: bytes) -> list[tuple[Entry, Table]] | None:
        """Each announced entry with the table after it. None unless they follow this table."""
        before, *parts = announcement.split(b"\n")
        if not parts or before.decode() != table.stamp:
            return None
        steps = []
        try:
            stamp, expires_at, *texts = parts
            for text in texts:
                entry = log_codec.decode_entry(table.origin, text)
                table = advance(table, entry)
                steps.append((entry, table))
        except codec.DAMAGE:
            return None
        table.stamp, table.expires_at = stamp.decode(), int(expires_at) if expires_at else None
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
        writing = [change for change in changes if change.entries or change.before is None]
        if receipt and (writing or self._has_room_for_receipt(changes[0].table)):
            _plan_receipt(plan, changes[0], *receipt)
        for change in writing:
            plan_change(self._client, plan, change, self._ttl)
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

    def remove(self, game_id: str, table: Table | None) -> bool:
        """Delete a game as it was loaded or, given no table, what an expired one left behind."""
        plan, key = Plan(), keys.game(game_id)
        plan.require(key, "stamp", table.stamp if table else "")
        for part in keys.of_game(game_id):
            plan.write("DEL", part)
        turn_jobs.plan_removal(plan, game_id, table)
        listing.plan_removal(self._client, plan, game_id)
        if table and table.origin.receipt_id:
            plan.expire(keys.create_receipt(table.origin.receipt_id), clock.now() + clock.DAY)
        plan.announce(key)
        self._cache.pop(game_id, None)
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
            origin = codec.decode_origin(stored.origin, stored.origin_extra)
        except codec.DAMAGE as error:
            raise repair.damaged(game_id, error) from None
        if stored.origin_extra is None:
            origin = repair.complete_origin(self._client, origin, stamp)
        try:
            fits = codec.extra_fits(stored.snapshot_extra, stored.checksum)
            extra = stored.snapshot_extra if fits else None
            table = codec.decode_snapshot(origin, stored.snapshot, stored.checksum, extra)
        except codec.DAMAGE:
            return repair.rebuild(self._client, origin, stamp, self._ttl)
        table.stamp = stamp
        if fits:
            return table
        if int(stored.format) > 1:
            return repair.rebuild(self._client, origin, stamp, self._ttl)
        repair.complete_table(self._client, table, int(stored.checksum))
        return table

    def _with_outages(self, table: Table) -> Table:
        if table.clock and table.clock.running:
            counted_until = table.outages[-1][1] if table.outages else table.changed_at
            if spans := self._outages.since(counted_until):
                table = table.copy()
                table.outages += tuple(spans)
        return table

    def _has_room_for_receipt(self, table: Table) -> bool:
        key = keys.receipts(table.origin.id)
        count: int = self._client.call(key, "HLEN", key)
        return count < table.version + _MOST_IDLE_RECEIPTS

    def _remember(self, table: Table) -> None:
        self._cache[table.origin.id] = table
        self._cache.move_to_end(table.origin.id)
        if len(self._cache) > _CACHE_SIZE:
            self._cache.popitem(last=False)


def _plan_receipt(plan: Plan, change: Change, receipt_id: str, text: str) -> None:
    if change.before is None:
        plan_create_receipt(plan, receipt_id, text)
        return
    key = keys.receipts(change.table.origin.id)
    plan.require(key, receipt_id, "")
    plan.write("HSET", key, receipt_id, text)
    if not change.entries:
        plan.expire(key, change.table.expires_at)
