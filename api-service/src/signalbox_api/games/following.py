"""Waiting for a game to change, once or again and again."""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from ..ascii_json import to_ascii
from ..model.events import Event
from ..model.table import Table
from ..store.tables import Tables
from ..store.watchers import Watch
from .access import Caller, Viewer, identify
from .history import events_between, events_of

_TRUSTED_SECONDS = 45  # A quiet game is read now and then, as nothing announces its expiry.
_MOST_EVENTS, _MOST_EVENT_BYTES = 50, 8000  # in one message, where the game needs room too


class News(NamedTuple):
    """A run of events as one viewer sees them, and the table as it is now."""

    table: Table
    viewer: Viewer
    events: list[Event]

    @property
    def version(self) -> int:
        """Where the events end. More are to come at once if that is before the table's version."""
        return self.events[-1]["version"] if self.events else self.table.version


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
                news = News(table, viewer, _first_few(events_of(steps, viewer.seat)))
            else:
                news = watch.share(
                    (after, table.stamp, viewer), catch_up, tables, table, viewer, after
                )
            after = news.version
            yield news
            del news, steps  # Thousands of clients may be waiting here.
        elif table.origin.unlogged_tokens:  # Such a token revokes others with no event.
            identify(table, caller)
        if after < table.version:
            watch.wake()
        elif table.status == "finished":
            return


def catch_up(tables: Tables, table: Table, viewer: Viewer, after: int) -> News:
    """The news since a version, as far as it fits in one message."""
    events = events_between(tables, table, viewer.seat, after, after + _MOST_EVENTS)
    return News(table, viewer, _first_few(events))


def _first_few(events: list[Event]) -> list[Event]:
    while len(events) > 1 and len(to_ascii(orjson.dumps(events))) > _MOST_EVENT_BYTES:
        events = events[: len(events) * 3 // 4]
    return events
