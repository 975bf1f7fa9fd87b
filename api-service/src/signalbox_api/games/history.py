"""A game's events and past versions, made by replaying its log."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import replace

from ..model.entries import Entry, Move, standing_moves
from ..model.events import Event, to_event
from ..model.log import advance, replay
from ..model.table import Table
from ..pacing import paced
from ..problems import invalid
from ..store.tables import Tables

EVENTS_PER_PAGE = 1000
_CHECKPOINT_EVERY = 8
_MOST_CHECKPOINTS = 1000

Step = tuple[Entry, Table]  # an entry, and the table that it led to

# Some of the steps of recent replays, so that the next one starts near its goal.
_checkpoints: OrderedDict[tuple[str, int, int], Step] = OrderedDict()


def table_at(tables: Tables, table: Table, version: int) -> Table:
    if version > table.version:
        raise invalid("/version", f"Must be from 0 to {table.version}, the game's version.")
    if version == table.version:
        return table
    past = (
        _steps(tables, table, version - 1, version)[0][1] if version else replay(table.origin, ())
    )
    return replace(past, expires_at=table.expires_at, stamp=table.stamp)


def moves_that_stand(tables: Tables, table: Table) -> list[tuple[int, Move]]:
    """In order, each move that has not been taken back, with its version."""
    log = tables.entries(table.origin, 0, table.version)
    return list(standing_moves(reversed(log), table.version))[::-1]


def events_between(
    tables: Tables, table: Table, seat: int | None, after: int, until: int
) -> list[Event]:
    """Those that made the versions after one, up to another, as a seat or anyone sees them."""
    until = min(until, table.version)
    if seat is not None:  # The log does not hold private effects.
        return events_of(_steps(tables, table, after, until), seat)
    entries = tables.entries(table.origin, after, until)
    return [to_event(entry, version) for version, entry in enumerate(entries, after + 1)]


def events_of(steps: Iterable[Step], seat: int | None) -> list[Event]:
    events = []
    for entry, table in paced(steps):
        event = to_event(entry, table.version)
        if seat is not None:
            moved = isinstance(entry, Move)
            event["private_effects"] = table.game.private_effects(seat) if moved else []
        events.append(event)
    return events


def _steps(tables: Tables, table: Table, after: int, until: int) -> list[Step]:
    if until <= after:
        return []
    past, entries = _start(tables, table, after, until)
    steps = []
    for entry in paced(entries):
        past = advance(past, entry)
        if past.version > after:
            steps.append((entry, past))
        if past.version % _CHECKPOINT_EVERY == 0:
            _checkpoints[_key(table, past.version)] = entry, past
            if len(_checkpoints) > _MOST_CHECKPOINTS:
                _checkpoints.popitem(last=False)
    return steps


def _start(tables: Tables, table: Table, after: int, until: int) -> tuple[Table, list[Entry]]:
    """The latest known table that is not past `after`, and the entries that follow it."""
    for version in range(after - after % _CHECKPOINT_EVERY, 0, -_CHECKPOINT_EVERY):
        if checkpoint := _checkpoints.get(_key(table, version)):
            _checkpoints.move_to_end(_key(table, version))
            stored, *entries = tables.entries(table.origin, version - 1, until)
            if stored == checkpoint[0]:  # After a failover or a restore, the log may be another.
                return checkpoint[1], entries
            break
    return replay(table.origin, ()), tables.entries(table.origin, 0, until)


def _key(table: Table, version: int) -> tuple[str, int, int]:
    return table.origin.id, table.erasures, version  # To forget someone rewrites the past.
