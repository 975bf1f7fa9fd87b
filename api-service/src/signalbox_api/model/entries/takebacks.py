"""The entry that undoes moves. They stay in the log, so past versions stay as they were."""

from collections.abc import Iterable, Iterator
from typing import Any

from signalbox_rules import load_game

from ..table import Table
from .base import Entry, SeatEntry, kind, shown
from .moves import Move


@kind("taken_back", repeatable=True)
class TakenBack(SeatEntry):
    """A seat took back its last action, and what bots did after it."""

    undone: tuple[int, ...] = shown("The versions of the `action` events that no longer stand.")
    game: dict[str, Any]  # a snapshot, as a table does not hold its earlier games
    time_left: int | None  # the seat's, if there is a clock

    def _change(self, table: Table) -> None:
        before, game = table.game, load_game(self.game)
        table.game = game
        goes_on = game.to_act if game.turn_id == before.turn_id else ()
        stopped = [seat for seat in before.to_act if seat not in goes_on]
        # A move that one of these has on its way was chosen for a position that has gone.
        table.decisions = tuple(
            count + (seat == self.seat or seat in stopped)
            for seat, count in enumerate(table.decisions)
        )
        table.change_seat(self.seat, takebacks=table.seats[self.seat].takebacks + 1)
        for seat in () if table.settings["clock"] else stopped:
            table.end_turn(seat)  # Its next turn is a whole one.
        if table.clock and self.time_left is not None:
            table.clock = table.clock.with_time_left(self.seat, self.time_left, self.at)


def standing_moves(newest_first: Iterable[Entry], version: int) -> Iterator[tuple[int, Move]]:
    """Of the entries from this version back, each move that stands, with its version."""
    undone: set[int] = set()
    for age, entry in enumerate(newest_first):
        if isinstance(entry, TakenBack):
            undone.update(entry.undone)
        elif isinstance(entry, Move) and version - age not in undone:
            yield version - age, entry
