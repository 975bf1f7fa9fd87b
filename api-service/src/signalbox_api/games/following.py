"""Following games: the past, the event log, and waiting for a change."""

import random
import time
from collections.abc import Iterator
from functools import partial

from ..model.log import replay, to_event
from ..model.table import Table
from ..pacing import paced
from ..problems import invalid
from ..shapes.events import Event
from ..store.tables import Tables
from ..store.watchers import Watch

EVENTS_PER_PAGE = 1000
_QUIET_SECONDS = (10, 15)
_SPELLS_BETWEEN_READS = 4

Events = list[Event]


def table_at(tables: Tables, table: Table, version: int) -> Table:
    if version > table.version:
        raise invalid("/version", f"Must be from 0 to {table.version}, the game's version.")
    if version == table.version:
        return table
    past = replay(table.origin, paced(tables.entries(table.origin, 0, version)))
    past.expires_at, past.stamp = table.expires_at, table.stamp
    return past


def events_after(tables: Tables, table: Table, after: int, limit: int = EVENTS_PER_PAGE) -> Events:
    entries = tables.entries(table.origin, after, min(table.version, after + limit))
    return [to_event(entry, version) for version, entry in enumerate(entries, after + 1)]


def wait_for_change(
    tables: Tables, watch: Watch, game_id: str, after: int, seconds: float
) -> Table:
    """The table as soon as its version is above `after`, or as it is when the time is up."""
    give_up_at = time.monotonic() + seconds
    while True:
        woken = watch.wait(max(0, give_up_at - time.monotonic()))
        table = watch.share("table", lambda: tables.load(game_id))
        if table.version > after or watch.ended or not woken:
            return table
        del table  # Thousands of clients may be waiting here.


def follow(
    tables: Tables, watch: Watch, game_id: str, after: int
) -> Iterator[tuple[Table, Events] | None]:
    """Each new run of events with the table that it leads to, until the game ends.

    None comes after each quiet spell.
    """
    while True:
        # After some quiet spells the game is read anyway: nothing announces its expiry.
        for _ in range(_SPELLS_BETWEEN_READS):
            # Spells differ, so that clients who came at once do not stall the worker at once.
            if watch.wait(random.uniform(*_QUIET_SECONDS)):
                break
            yield None
        if watch.ended:
            return
        latest = watch.share("table", lambda: tables.load(game_id))
        if latest.version > after:
            table, events = watch.share(
                (after, latest.version), partial(catch_up, tables, latest, after)
            )
            after = table.version
            yield table, events
            del table, events
        if after < latest.version:
            watch.wake()
        elif latest.status == "finished":
            return
        del latest


def catch_up(tables: Tables, table: Table, after: int) -> tuple[Table, Events]:
    """A page of events, and the table that they lead to."""
    events = events_after(tables, table, after)
    return table_at(tables, table, min(table.version, after + EVENTS_PER_PAGE)), events
