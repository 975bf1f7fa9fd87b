"""What a load mends: a damaged snapshot, what release 0.1.0 did not keep, an expiry too soon."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from .. import logs
from ..model.entries import Entry, Move
from ..model.log import replay
from ..model.origin import Origin
from ..model.table import Table
from ..pacing import paced
from ..problems import Problem
from . import codec, keys, listing, log_codec, turn_jobs
from .client import Client
from .plan import Plan
from .saving import plan_for, plan_snapshot


def rebuild(client: Client, origin: Origin, stamp: str, ttl: int | None) -> Table | None:
    """Replace a damaged snapshot with a replay of the log. None if another write came first."""
    try:
        table = replay(origin, paced(_whole_log(client, origin)))
    except codec.DAMAGE as error:
        raise damaged(origin.id, error) from None
    table.stamp = stamp
    plan = plan_for(table)
    plan_snapshot(plan, table, ttl)
    if not plan.commit(client):
        return None
    logs.write("warning", "Rebuilt a damaged snapshot from its log", game_id=origin.id)
    return table


def complete_origin(client: Client, origin: Origin, stamp: str) -> Origin:
    """For a game that release 0.1.0 created, tell from its log whether it came with `actions`."""
    with suppress(*codec.DAMAGE):  # The game can go on from its snapshot alone.
        origin = replace(origin, actions_given=_actions_given(origin, _whole_log(client, origin)))
        plan, key = Plan(), keys.game(origin.id)
        plan.require(key, "stamp", stamp)
        plan.write("HSET", key, "origin_extra", codec.encode_origin(origin)[1])
        _try_to_commit(client, plan)
    return origin


def _actions_given(origin: Origin, log: Iterable[Entry]) -> int:
    """No other move is made in the lobby, or by a person in the millisecond of the creation."""
    moves = list(takewhile(lambda entry: isinstance(entry, Move), log))
    if not moves or not all(seat.ready and not seat.open for seat in origin.seats):
        return len(moves)
    instant = [move for move in moves if isinstance(move, Move) and move.at == origin.created_at]
    return len(instant) if any(move.by == "player" for move in instant) else 0


def complete_table(client: Client, table: Table, checksum: int) -> None:
    """For a table that release 0.1.0 wrote last, store and index what it does not keep."""
    try:
        log = _whole_log(client, table.origin)[: table.version]
        if len(log) < table.version:
            raise ValueError("The log is short.")
        if not all(isinstance(entry, Move) and entry.by != "timeout" for entry in log):
            replayed = replay(table.origin, paced(log))
            table.seats, table.former_users = replayed.seats, replayed.former_users
            table.capped_events = replayed.capped_events
    except codec.DAMAGE as error:  # The game can go on from its snapshot alone.
        logs.failure("A game's log cannot be replayed", error, game_id=table.origin.id)
    plan, extra = plan_for(table), codec.encode_snapshot_extra(table, checksum)
    plan.write("HSET", keys.game(table.origin.id), "snapshot_extra", extra)
    listing.plan_update(plan, None, table)
    _try_to_commit(client, plan)


def put_off_expiry(client: Client, table: Table, ttl: int | None) -> Table:
    """For a deadline that an outage has moved, or that release 0.1.0 set."""
    plan, saved = plan_for(table), table.copy()
    plan_snapshot(plan, saved, ttl)
    turn_jobs.plan_update(plan, None, saved)
    return saved if _try_to_commit(client, plan) else table


def damaged(game_id: str, error: Exception) -> Problem:
    logs.failure("A stored game is damaged beyond repair", error, game_id=game_id)
    return Problem("game_damaged", "This game's stored data is damaged. Restore it from a backup.")


def _whole_log(client: Client, origin: Origin) -> list[Entry]:
    key = keys.log(origin.id)
    return log_codec.decode_log(origin, client.call(key, "LRANGE", key, 0, -1))


def _try_to_commit(client: Client, plan: Plan) -> bool:
    try:
        return plan.commit(client)
    except Problem:  # A Redis that takes no writes can still serve the read.
        return False
