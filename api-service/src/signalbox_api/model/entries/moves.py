"""Entries of play."""

from dataclasses import field
from typing import Any

from signalbox_rules import Game

from ...shapes.games import Mover
from ...shapes.parts import PublicAction
from ..table import Table
from .base import SeatEntry, kind, shown


@kind("action")
class Move(SeatEntry):
    """A seat acted."""

    action: dict[str, Any]
    public_action: PublicAction = shown(named="action")
    by: Mover = shown()
    # Not stored: the game that it leads to, so that a `Change` runs the rules only once.
    played: Game | None = field(default=None, compare=False, repr=False)

    def _change(self, table: Table) -> None:
        before, seat, counts = table.game, self.seat, table.decisions
        game = table.game = self.played or before.apply(seat, self.action)
        self.played = None
        table.decisions = (*counts[:seat], counts[seat] + 1, *counts[seat + 1 :])
        new_turn = game.turn_id != before.turn_id
        given = table.version <= table.origin.actions_given
        if (new_turn or seat not in game.to_act) and not given:
            self._count_timeouts(table)
            if table.clock:
                for done in before.to_act if new_turn else (seat,):
                    table.end_turn(done)

    def _count_timeouts(self, table: Table) -> None:
        seat = table.seats[self.seat]
        if self.by == "timeout":
            in_a_row = seat.timeouts_in_a_row + 1
            table.change_seat(self.seat, timeouts=seat.timeouts + 1, timeouts_in_a_row=in_a_row)
        elif self.by == "player" and seat.timeouts_in_a_row:
            table.change_seat(self.seat, timeouts_in_a_row=0)
