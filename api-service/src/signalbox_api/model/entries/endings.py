"""Entries that take a seat out of the game, end it, or follow its end."""

from ...shapes.games import ForfeitReason
from ..seat import Seat
from ..table import Table
from .base import Entry, SeatEntry, kind, shown


@kind("seat_left")
class SeatLeft(SeatEntry):
    """A seat was given up."""

    bot: str | None = shown("The bot that took over. Null if the seat opened.")

    def _change(self, table: Table) -> None:
        if table.started:
            _note_order(table, self.seat, together=(self.seat,))
            table.change_seat(self.seat, bot=self.bot, token=None, other_tokens=(), left=True)
        else:
            table.reseat(self.seat, Seat())


@kind("seat_forfeited")
class SeatForfeited(SeatEntry):
    """A seat is out of the game."""

    reason: ForfeitReason = shown()
    together: tuple[int, ...]  # all the seats that forfeit now, in the order of their entries
    stand_in: str

    def _change(self, table: Table) -> None:
        others = [seat for number, seat in enumerate(table.seats) if number not in self.together]
        playing = [seat for seat in others if not seat.forfeited]
        goes_on = len(playing) > 1 and not all(seat.bot for seat in playing)
        seat, timed_out = table.seats[self.seat], self.reason == "timed_out"
        _note_order(table, self.seat, self.together)
        table.change_seat(
            self.seat,
            forfeited=self.reason,
            bot=self.stand_in if goes_on else seat.bot,
            timeouts=seat.timeouts + timed_out,
        )
        if timed_out and table.clock and table.settings["clock"]:
            table.clock = table.clock.with_time_left(self.seat, 0, self.at)
        if not goes_on and self.seat == self.together[-1]:
            table.end("forfeit")


def _note_order(table: Table, number: int, together: tuple[int, ...]) -> None:
    """A seat's rank follows from the first time that it leaves or forfeits."""
    if not table.seats[number].out:
        earlier = sum(seat.out for n, seat in enumerate(table.seats) if n not in together)
        table.change_seat(number, out_before=earlier)


@kind("seat_forgotten")
class SeatForgotten(SeatEntry):
    """Names and external ids were erased from this seat, in earlier events too."""

    former: bool = shown("Only someone who had the seat earlier was erased.")

    def _change(self, table: Table) -> None:
        # The names have already gone from the origin and the log. This takes the seat away.
        table.erasures += 1
        if self.former:
            return
        if table.status == "waiting" and not table.seats[self.seat].bot:
            table.reseat(self.seat, Seat())
        else:
            table.change_seat(self.seat, token=None, other_tokens=(), forgotten=True)


@kind("game_aborted")
class GameAborted(Entry):
    """The host ended the game without ranks, or a rematch was not answered in time."""

    def _change(self, table: Table) -> None:
        table.end("aborted")


@kind("rematch_offered", repeatable=True)
class RematchOffered(Entry):
    """The first request for a rematch."""

    rematch_id: str = shown()

    def _change(self, table: Table) -> None:
        table.rematch_ids += (self.rematch_id,)
