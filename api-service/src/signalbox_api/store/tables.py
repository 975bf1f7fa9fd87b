"""Loads and stores tables. Redis is the truth: the cache only saves reading and decoding."""

import secrets
from collections import OrderedDict
from collections.abc import Container, Sequence

from .. import clock, logs
from ..model.change import Change
from ..model.log import Entry, replay
from ..model.messages import messages
from ..model.table import Origin, Table
from ..problems import Problem, game_not_found
from . import codec, keys, listing
from .client import Client, Script
from .plan import Plan
from .queues import Delivery

_LOAD = Script("load")
_CACHE_SIZE = 1000


class Tables:
    def __init__(
        self, client: Client, ttl: int | None, replicas: int, webhook_owners: Container[str]
    ) -> None:
        self._client = client
        self._ttl = ttl
        self._replicas = replicas
        self._webhook_owners = webhook_owners
        self._cache: OrderedDict[str, Table] = OrderedDict()

    def cached(self, game_id: str) -> Table | None:
        """A table that may be out of date. `commit` would find that out."""
        return self._cache.get(game_id)

    def load(self, game_id: str) -> Table:
        return self.load_with_receipt(game_id, "")[0]

    def load_with_receipt(self, game_id: str, receipt_id: str) -> tuple[Table, bytes | None]:
        if not keys.GAME_ID.fullmatch(game_id):
            raise game_not_found()
        found = self._client.run(_LOAD, [keys.game(game_id), keys.receipts(game_id)], [receipt_id])
        stamp, stored_format, origin_data, snapshot, checksum, receipt = found
        if stamp is None:
            self._cache.pop(game_id, None)
            raise game_not_found()
        try:
            codec.check_format(stored_format)
            origin, stamp = codec.decode_origin(origin_data), stamp.decode()
        except codec.DAMAGE as error:
            raise _damaged(game_id, error) from None
        try:
            table = codec.decode_snapshot(origin, stamp, snapshot, checksum)
        except codec.DAMAGE:
            if (rebuilt := self._rebuild(origin, stamp)) is None:
                return self.load_with_receipt(game_id, receipt_id)
            table = rebuilt
        self._remember(table)
        return table, receipt

    def load_mark(self, receipt_id: str) -> bytes | None:
        key = keys.mark(receipt_id)
        receipt: bytes | None = self._client.call(key, "HGET", key, "receipt")
        return receipt

    def entries(self, origin: Origin, after: int, until: int) -> list[Entry]:
        """The entries that made the versions after one, up to another."""
        if until <= after:
            return []
        key = keys.log(origin.id)
        stored = self._client.call(key, "LRANGE", key, after, until - 1)
        if not stored and not self._client.call(key, "EXISTS", keys.game(origin.id)):
            raise game_not_found()
        try:
            if len(stored) != until - after:
                raise ValueError("The log is short.")
            return [codec.decode_entry(origin, entry) for entry in stored]
        except codec.DAMAGE as error:
            raise _damaged(origin.id, error) from None

    def commit(self, changes: Sequence[Change], receipt: tuple[str, str] | None = None) -> bool:
        """Store changes to games of one bucket, and a receipt (id, text) with the first.

        False if another write came first or the receipt exists, and then nothing has changed.
        """
        plan = Plan()
        for change in changes:
            plan.require(keys.game(change.table.origin.id), "stamp", change.table.stamp)
        if receipt:
            self._plan_receipt(plan, changes[0], *receipt)
        for change in changes:
            if change.entries or change.before is None:
                self._plan_change(plan, change)
        if not plan.commit(self._client, self._replicas):
            return False
        for change in changes:
            self._remember(change.table)
        return True

    def confirm(self, table: Table) -> bool:
        """Before repeating an answer, wait for the replicas that the first attempt may have missed.

        False if the game has changed since it was loaded.
        """
        if not self._replicas:
            return True
        plan, key = Plan(), keys.game(table.origin.id)
        plan.require(key, "stamp", table.stamp)
        plan.write("HSET", key, "stamp", table.stamp)
        return plan.commit(self._client, self._replicas)

    def reschedule(self, table: Table) -> None:
        """Put right the job of a game in which nothing was due."""
        plan = Plan()
        plan.require(keys.game(table.origin.id), "stamp", table.stamp)
        plan_job(plan, table)
        plan.commit(self._client)

    def remove(self, game_id: str, table: Table | None) -> bool:
        """Delete a game as it was loaded or, given no table, what an expired one left behind."""
        plan, key = Plan(), keys.game(game_id)
        plan.require(key, "stamp", table.stamp if table else "")
        for part in keys.of_game(game_id):
            plan.write("DEL", part)
        plan.write("ZREM", keys.turns(keys.bucket_of(game_id)), game_id)
        listing.plan_removal(self._client, plan, game_id)
        if table and table.origin.mark:
            plan.expire(keys.mark(table.origin.mark), clock.now() + clock.DAY)
        plan.announce(key)
        self._cache.pop(game_id, None)
        return plan.commit(self._client, self._replicas)

    def adopt(self, game_id: str, fields: list[str], log: list[str], receipts: list[str]) -> bool:
        """Store a game from a backup, with its job and index entries. False if it is there."""
        plan, stored = Plan(), dict(zip(fields[::2], fields[1::2], strict=True))
        plan.require(keys.game(game_id), "stamp", "")
        plan.write("HSET", keys.game(game_id), *fields)
        plan.write_all("RPUSH", keys.log(game_id), log)
        plan.write_all("HSET", keys.receipts(game_id), receipts)
        try:
            codec.check_format(stored["format"])
            origin = codec.decode_origin(stored["origin"])
            table = replay(origin, (codec.decode_entry(origin, entry) for entry in log))
        except codec.DAMAGE:
            logs.write("warning", "Restoring a game that is damaged", game_id=game_id)
        else:
            self._plan_snapshot(plan, table)
            plan_job(plan, table)
            listing.plan_update(plan, None, table)
        return plan.commit(self._client)

    def _plan_receipt(self, plan: Plan, change: Change, receipt_id: str, text: str) -> None:
        if change.before is None:
            plan_mark(plan, receipt_id, text)
            return
        key = keys.receipts(change.table.origin.id)
        plan.require(key, receipt_id, "")
        plan.write("HSET", key, receipt_id, text)
        if not change.entries:
            plan.expire(key, change.table.expires_at)

    def _plan_change(self, plan: Plan, change: Change) -> None:
        before, table, origin = change.before, change.table, change.table.origin
        key, log = keys.game(origin.id), keys.log(origin.id)
        if before is None:
            plan.write("HSET", key, "format", str(codec.FORMAT), "origin", codec.encode(origin))
        plan.write_all("RPUSH", log, [codec.encode_entry(origin, e) for e in change.entries])
        self._plan_snapshot(plan, table)
        if origin.owner or table.play_at is not None or (before and before.play_at is not None):
            plan_job(plan, table)
        if origin.owner:
            listing.plan_update(plan, before, table)
            if origin.owner in self._webhook_owners:
                queue = keys.webhooks(keys.bucket_of(origin.id))
                for message_id, body in messages(change):
                    delivery = Delivery(message_id, origin.owner, codec.encode(body), change.at)
                    plan.schedule(queue, codec.encode(delivery), change.at)
        plan.announce(key)

    def _plan_snapshot(self, plan: Plan, table: Table) -> None:
        game_id = table.origin.id
        # A version could come twice, after a failover or a restore. A random stamp cannot.
        table.stamp = secrets.token_hex(8)
        table.expires_at = None if self._ttl is None else clock.now() + self._ttl
        snapshot, checksum = codec.encode_snapshot(table)
        key = keys.game(game_id)
        plan.write("HSET", key, "stamp", table.stamp, "snapshot", snapshot, "checksum", checksum)
        for part in keys.of_game(game_id):
            plan.expire(part, table.expires_at)

    def _rebuild(self, origin: Origin, stamp: str) -> Table | None:
        """Replace a damaged snapshot with a replay of the log. None if another write came first."""
        log = keys.log(origin.id)
        stored = self._client.call(log, "LRANGE", log, 0, -1)
        try:
            table = replay(origin, (codec.decode_entry(origin, entry) for entry in stored))
        except codec.DAMAGE as error:
            raise _damaged(origin.id, error) from None
        plan = Plan()
        plan.require(keys.game(origin.id), "stamp", stamp)
        self._plan_snapshot(plan, table)
        if not plan.commit(self._client):
            return None
        logs.write("warning", "Rebuilt a damaged snapshot from its log", game_id=origin.id)
        return table

    def _remember(self, table: Table) -> None:
        self._cache[table.origin.id] = table
        self._cache.move_to_end(table.origin.id)
        if len(self._cache) > _CACHE_SIZE:
            self._cache.popitem(last=False)


def plan_mark(plan: Plan, receipt_id: str, text: str) -> None:
    key = keys.mark(receipt_id)
    plan.require(key, "receipt", "")
    plan.write("HSET", key, "receipt", text)
    plan.expire(key, clock.now() + clock.DAY)


def plan_job(plan: Plan, table: Table) -> None:
    origin = table.origin
    due = table.play_at
    if table.expires_at is not None and (origin.owner or due):
        # Redis drops the game's own keys. A job then drops its index entries, and the job itself.
        due = min(due or table.expires_at + 1, table.expires_at + 1)
    queue = keys.turns(keys.bucket_of(origin.id))
    if due is None:
        plan.write("ZREM", queue, origin.id)
    else:
        plan.schedule(queue, origin.id, due)


def _damaged(game_id: str, error: Exception) -> Problem:
    logs.failure("A stored game is damaged beyond repair", error, game_id=game_id)
    return Problem("game_damaged", "This game's stored data is damaged. Restore it from a backup.")
