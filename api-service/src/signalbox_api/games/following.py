"""Waiting for a game to change, once or again and again."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.events import Event
from ..model.table import Table
from ..store.tables import Tables
from ..store.watchers import Watch
from .access import Caller, Viewer, identify
from .history import EVENTS_PER_PAGE, events_between, events_of, table_at

_TRUSTED_SECONDS = 45  # A quiet game is read now and then, as nothing announces its expiry.


class News(NamedTuple):
    """A run of events as one viewer sees them, and the table that they lead to."""

    table: Table
    viewer: Viewer
    events: list[Event]


def wait_for_change(watch: Watch, after: int) -> Table:
    """The table as soon as its version is above `after`, or as it is when the time is up."""
    while True:
        over = not watch.wait() or watch.ended
        table = watch.table(0 if over else _TRUSTED_SECONDS)
        if over or table.version > after:
            return table


def follow(tables: Tables, watch: Watch, caller: Caller, after: int) -> Iterator[News | None]:
    """The news until the game ends, and None whenever the watch's time is up.

    Raises a Problem once the caller may no longer see the game.
    """
    while True:
        if not watch.wait():
            yield None
        if watch.ended:
            return
        table = watch.table(_TRUSTED_SECONDS)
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
