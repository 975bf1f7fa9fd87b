"""Migrates a store, bucket by bucket.

Each game changes in one write, which requires its old stamp. So the work can be killed at any
moment, and doing it twice harms nothing. A bucket that is done says so, and a later start reads
only that. Processes that start together share the buckets by short leases.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import gevent
from gevent.event import Event

from ... import logs
from ...pacing import paced
from ...problems import Problem
from .. import codec, deletions, keys, listing, outbox
from ..client import Client
from ..plan import Plan
from ..rewriting import plan_rewrite
from ..saving import plan_game
from ..session import Session, layout, session
from .old_games import OLD_FIELDS, Fields, open_game
from .old_webhooks import complete_webhook, old_queue, queued_webhooks

T = TypeVar("T")

_BATCH = 50
_LEASE_MS = 5000
_PAUSE_SECONDS = 0.25
_PATIENCE_SECONDS = 2


@dataclass
class Report:
    migrated: int = 0
    left: int = 0  # games that could not be, each named in the log


class Startup:
    """Migrates in the background, for as long as it takes, and holds work back until then."""

    def __init__(self, client: Client, check: Callable[[], None]) -> None:
        self._client = client
        self._check = check  # It comes first, as soon as Redis answers, and may refuse the start.
        self._done = Event()
        self._trouble: Problem | None = None

    def run(self) -> None:
        while not self._done.is_set():
            try:
                self._trouble = None
                self._check()
                migrate(self._client)
                self._done.set()
            except Problem as problem:  # Redis is away, which the client has logged.
                self._trouble = problem
                gevent.sleep(_PAUSE_SECONDS)

    def require(self) -> None:
        """Raises `store_unavailable` unless the migration is done, or ends in a moment."""
        if not (self._done.is_set() or self._done.wait(_PATIENCE_SECONDS)):
            detail = "The stored games are being migrated. Repeat the request in a moment."
            raise Problem("store_unavailable", self._trouble.detail if self._trouble else detail)


def migrate(client: Client, again: bool = False) -> Report:
    """Returns when every bucket is done. `again` also goes through those that were done before."""
    report, pending = Report(), _pending(client)
    if pending and not count_keys(client):
        client.call_each([("HSET", keys.store(b), "format", codec.FORMAT) for b in pending])
    once_more = [bucket for bucket in keys.BUCKETS if again and bucket not in pending]
    while pending := _pending(client):
        leased = (b for b in pending if client.call(_lease(b), *_take_lease(b), "NX"))
        if bucket := next(leased, None):
            _Bucket(client, bucket, report).migrate()
        else:
            time.sleep(_PAUSE_SECONDS)
    for bucket in once_more:
        _Bucket(client, bucket, report).migrate()
    return report


def count_keys(client: Client) -> int:
    return sum(client.call(key, "DBSIZE") for key in client.one_key_per_server(keys.PROBES))


def _pending(client: Client) -> list[str]:
    formats = client.call_each([("HGET", keys.store(bucket), "format") for bucket in keys.BUCKETS])
    return [b for b, at in zip(keys.BUCKETS, formats, strict=True) if int(at or 0) < codec.FORMAT]


def _lease(bucket: str) -> str:
    return keys.in_bucket(bucket, "migrating")


def _take_lease(bucket: str) -> tuple[str | int, ...]:
    return "SET", _lease(bucket), 1, "PX", _LEASE_MS


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _BATCH)), [])


class _Bucket:
    _server: Session

    def __init__(self, client: Client, bucket: str, report: Report) -> None:
        self._client = client
        self._bucket = bucket
        self._report = report

    def migrate(self) -> None:
        """All on one connection, so that a server which says "done" has had every write."""
        bucket, mark, before = self._bucket, keys.store(self._bucket), self._report.migrated
        with session(self._client, mark) as self._server:
            if int(self._server.call("HGET", mark, "format") or 0) > codec.FORMAT:
                return
            self._move_webhooks()
            prefix = keys.in_bucket(bucket, "")
            for batch in _batches(self._server.scan(f"{prefix}[go]*")):
                self._server.call(*_take_lease(bucket))
                names = {key.removeprefix(prefix).partition(":")[::2] for key in batch}
                self._migrate_games([name for kind, name in names if kind == "game"])
                for game_id in (name for kind, name in names if kind == "outbox"):
                    self._complete_webhooks(game_id)
            self._drop_turns()
            plan_rewrite(plan := Plan(), bucket)  # Earlier releases never did.
            Plan.commit_each(self._server, [plan])
            layout(self._client, [mark])  # It raises if keys have been leaving this server.
            self._server.call_each(
                [("HSET", mark, "format", codec.FORMAT), ("DEL", _lease(bucket))]
            )
        if games := self._report.migrated - before:
            done = len(keys.BUCKETS) - len(_pending(self._client))
            progress = f"{100 * done // len(keys.BUCKETS)}%"
            logs.write("info", "Migrating the stored games", done=progress, games=games)

    def _read(self, ids: Sequence[str]) -> list[tuple[Fields, list[bytes]]]:
        reads = [(("HGETALL", keys.game(id)), ("LRANGE", keys.log(id), 0, -1)) for id in ids]
        found = self._server.call_each([command for pair in reads for command in pair])
        return [
            (dict(zip(fields[::2], fields[1::2], strict=True)) if fields else {}, log or [])
            for fields, log in zip(found[::2], found[1::2], strict=True)
        ]

    def _migrate_games(self, ids: list[str]) -> None:
        formats = self._server.call_each([("HGET", keys.game(id), "format") for id in ids])
        today = b"%d" % codec.FORMAT
        ids = [id for id, stored in zip(ids, formats, strict=True) if stored != today]
        plans = {}
        for game_id, (fields, log) in paced(zip(ids, self._read(ids), strict=True)):
            try:
                if fields and fields[b"format"] != today:
                    plans[game_id] = _plan_migration(game_id, fields, log)
            except Exception as error:  # One game must not stop the rest, whatever is in it.
                self._leave(game_id, fields, error)
        results = Plan.commit_each(self._server, list(plans.values()))
        for game_id, stored in zip(plans, results, strict=True):
            self._report.migrated += bool(stored)
            if stored is None:
                self._leave(game_id, {}, TypeError())

    def _leave(self, game_id: str, fields: Fields, error: Exception) -> None:
        self._report.left += 1
        cause = error.detail if isinstance(error, Problem) else "Its stored data is damaged."
        logs.write("error", "A game is left unmigrated", game_id=game_id, cause=cause)
        if fields.get(b"format", b"1") in (b"1", b"2"):  # It must last until it can be mended.
            self._server.call_each([("PERSIST", key) for key in keys.of_game(game_id)])

    def _move_webhooks(self) -> None:
        for batch in _batches(queued_webhooks(self._server, self._bucket)):
            plans = [Plan() for _ in batch]
            for plan, (_, delivery) in zip(plans, batch, strict=True):
                # One that is in the outbox already may have had a name erased from it.
                plan.require(keys.outbox(delivery.game_id), delivery.id, "")
                outbox.plan_keep(plan, delivery)
            Plan.commit_each(self._server, plans)
            self._server.call("ZREM", old_queue(self._bucket), *(member for member, _ in batch))

    def _complete_webhooks(self, game_id: str) -> None:
        key, table, plans = keys.outbox(game_id), None, []
        with suppress(Problem, *codec.DAMAGE):
            table = open_game(*self._read([game_id])[0])[0]
        for text in self._server.call("HVALS", key) or ():
            with suppress(*codec.DAMAGE):
                delivery = outbox.Delivery.decode(text)
                if (whole := complete_webhook(delivery, table)) != delivery:
                    plans.append(plan := Plan())
                    plan.require(key, delivery.id, text.decode())
                    plan.write("HSET", key, delivery.id, codec.encode(whole))
        Plan.commit_each(self._server, plans)

    def _drop_turns(self) -> None:
        """The old queue of jobs and expiry. Games that have expired leave their index entries."""
        turns = keys.in_bucket(self._bucket, "turns")
        while due := self._server.call("ZRANGE", turns, 0, 10 * _BATCH):
            ids = [game_id.decode(errors="replace") for game_id in due]
            there = self._server.call_each([("EXISTS", keys.game(id)) for id in ids])
            gone = {id: Plan() for id, found in zip(ids, there, strict=True) if not found}
            for game_id, removal in gone.items():
                listing.plan_removal(self._client, removal, game_id)
                removal.require(keys.game(game_id), "stamp", "")
            Plan.commit_each(self._server, list(gone.values()))
            self._server.call("ZREM", turns, *due)


def _plan_migration(game_id: str, fields: Fields, log: list[bytes]) -> Plan:
    table, new_log = open_game(fields, log)
    if table.origin.id != game_id:
        raise ValueError("The origin is another game's.")
    plan = Plan()
    plan.require(keys.game(game_id), "stamp", fields[b"stamp"].decode())
    plan.write("HDEL", keys.game(game_id), *OLD_FIELDS)
    for place, (old, new) in enumerate(zip(log, new_log, strict=True)):
        if new != old:
            plan.write("LSET", keys.log(game_id), str(place), new.decode())
    for key in keys.of_game(game_id):
        plan.write("PERSIST", key)
    plan_game(plan, table)
    if table.erasures:
        deletions.plan_note(plan, game_id, str(table.erasures))
    return plan
