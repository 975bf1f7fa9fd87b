"""Entries by which the host changes the clocks."""

from ..table import Table
from .base import Entry, SeatEntry, kind, shown


@kind("clock_paused", repeatable=True)
class ClockPaused(Entry):
    """The host stopped the clocks."""

    def _change(self, table: Table) -> None:
        table.clock = table.clock and table.clock._replace(paused=True)


@kind("clock_resumed")
class ClockResumed(Entry):
    """The host started the clocks again."""

    def _change(self, table: Table) -> None:
        table.clock = table.clock and table.clock._replace(paused=False)


@kind("time_added", repeatable=True)
class TimeAdded(SeatEntry):
    """The host gave a seat more time."""

    seconds: int = shown()

    def _change(self, table: Table) -> None:
        if table.clock:
            table.clock = table.clock.with_more_time(self.seat, 1000 * self.seconds, self.at)
