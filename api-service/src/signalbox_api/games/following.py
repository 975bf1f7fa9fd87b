"""Waiting for a game to change, once or again and again."""

import random
import time
from collections.abc import Iterator
from typing import NamedTuple

from ..model.table import Table
from ..shapes.events import Event
from ..store.tables import Tables
from ..store.watchers import Watch
from .access import Caller, Viewer, identify
from .history import EVENTS_PER_PAGE, events_between, events_of, table_at

_QUIET_SECONDS = (10, 15)
_KEEP_ALIVES_BETWEEN_READS = 4


class News(NamedTuple):
    """A run of events as one viewer sees them, and the table that they lead to."""

    table: Table
    viewer: Viewer
    events: list[Event]


def wait_for_change(watch: Watch, after: int, seconds: float) -> Table:
    """The table as soon as its version is above `after`, or as it is when the time is up."""
    give_up_at = time.monotonic() + seconds
    while True:
        woken = watch.wait(max(0, give_up_at - time.monotonic()))
        table = watch.table(reread=watch.ended or not woken)
        if table.version > after or watch.ended or not woken:
            return table


def follow(tables: Tables, watch: Watch, caller: Caller, after: int) -> Iterator[News | None]:
    """The news until the game ends, and None after each quiet spell.

    Raises a Problem once the caller may no longer see the game.
    """
    while True:
        for _ in range(_KEEP_ALIVES_BETWEEN_READS):
            # Spells differ, so that clients who came at once do not stall the worker at once.
            if woken := watch.wait(random.uniform(*_QUIET_SECONDS)):
                break
            yield None
        if watch.ended:
            return
        table = watch.table(reread=not woken)  # Nothing announces that a game has expired.
        if table.version > after:
            viewer = identify(table, caller)
            if steps := watch.steps_between(after, table.version):
                news = News(table, viewer, events_of(steps, viewer.seat))
            else:
                news = watch.share(
                    (after, table.stamp, viewer), catch_up, tables, table, viewer, after
                )
            after = news.table.version
            yield news
            del news, steps  # Thousands of clients may be waiting here.
        if after < table.version:
            watch.wake()
        elif table.status == "finished":
            return


def catch_up(tables: Tables, table: Table, viewer: Viewer, after: int) -> News:
    """The news since a version, up to a page of it."""
    until = min(table.version, after + EVENTS_PER_PAGE)
    events = events_between(tables, table, viewer.seat, after, until)
    return News(table_at(tables, table, until), viewer, events)
