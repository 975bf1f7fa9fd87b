"""The kinds of log entry, and what each does to a table."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from signalbox_rules import Game

from ..shapes.games import ForfeitReason, Mover
from .clock import Outage
from .seat import Seat
from .table import Table

HOST = -1  # the host's place in `Table.capped_events`


@dataclass(kw_only=True)
class Entry:
    type: ClassVar[str]
    public: ClassVar[tuple[str, ...]] = ()  # the fields that its event shows; others are secret

    seat: int | None = None
    # `Change.add` fills in these three.
    at: int = 0
    effects: list[Any] = field(default_factory=list)
    outages: tuple[Outage, ...] = ()  # between the entry before and this one

    @property
    def capped_for(self) -> int | None:
        """Whose allowance it uses. None for what cannot be repeated without such an entry."""
        return None

    def apply(self, table: Table) -> None:
        """Make the table's next version, in place."""
        if table.clock:
            table.outages = self.outages
            table.clock, table.outages = table.current_clock, ()
        if table.clock and self.at < table.changed_at:
            table.clock = table.clock.set_back(table.changed_at, self.at)
        table.version += 1
        table.changed_at = self.at
        if (payer := self.capped_for) is not None:
            counts = list(table.capped_events or (0,) * (len(table.seats) + 1))
            counts[payer] += 1
            table.capped_events = tuple(counts)
        self._change(table)
        table.settle()

    def _change(self, table: Table) -> None:
        raise NotImplementedError


@dataclass(kw_only=True)
class SeatEntry(Entry):
    seat: int = field()


class _CappedForSeat(SeatEntry):
    @property
    def capped_for(self) -> int:
        return self.seat


class _CappedForHost(Entry):
    @property
    def capped_for(self) -> int:
        return HOST


@dataclass(kw_only=True)
class Move(SeatEntry):
    type = "action"

    by: Mover
    action: dict[str, Any]
    public_action: dict[str, Any]
    # The game that it leads to, while a `Change` applies it, so that the rules run only once.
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
            for done in before.to_act if new_turn else (seat,):
                self._end_turn(table, done)

    def _count_timeouts(self, table: Table) -> None:
        seat = table.seats[self.seat]
        if self.by == "timeout":
            in_a_row = seat.timeouts_in_a_row + 1
            table.change_seat(self.seat, timeouts=seat.timeouts + 1, timeouts_in_a_row=in_a_row)
        elif self.by == "player" and seat.timeouts_in_a_row:
            table.change_seat(self.seat, timeouts_in_a_row=0)

    def _end_turn(self, table: Table, seat: int) -> None:
        clock, origin = table.clock, table.origin
        if clock and origin.turn_seconds:
            table.clock = clock.with_time_left(seat, 1000 * origin.turn_seconds, self.at)
        elif clock and origin.bank and not table.seats[seat].bot:
            table.clock = clock.with_more_time(seat, 1000 * origin.bank.increment_seconds, self.at)


@dataclass(kw_only=True)
class SeatJoined(_CappedForSeat):
    type, public = "seat_joined", ("name",)

    name: str | None  # None once forgotten
    token: str
    external_id: str | None

    def _change(self, table: Table) -> None:
        guest = Seat(name=self.name, token=self.token, external_id=self.external_id, joined=True)
        table.reseat(self.seat, guest)


@dataclass(kw_only=True)
class SeatLeft(SeatEntry):
    type, public = "seat_left", ("bot",)

    bot: str | None

    def _change(self, table: Table) -> None:
        if table.started:
            table.change_seat(self.seat, bot=self.bot, token=None, other_tokens=(), left=True)
        else:
            table.reseat(self.seat, Seat())


class SeatReady(SeatEntry):
    type = "seat_ready"

    def _change(self, table: Table) -> None:
        table.change_seat(self.seat, ready=True)


@dataclass(kw_only=True)
class BotSeated(SeatEntry):
    type, public = "bot_seated", ("bot",)

    bot: str

    def _change(self, table: Table) -> None:
        table.reseat(self.seat, Seat(bot=self.bot))


@dataclass(kw_only=True)
class SeatRenamed(_CappedForSeat):
    type, public = "seat_renamed", ("name",)

    name: str | None  # None once forgotten

    def _change(self, table: Table) -> None:
        table.change_seat(self.seat, name=self.name)


@dataclass(kw_only=True)
class SeatForgotten(SeatEntry):
    """The names have gone from the origin and the earlier entries. This takes the seat away."""

    type, public = "seat_forgotten", ("former",)

    former: bool  # only people who sat here earlier were forgotten

    def _change(self, table: Table) -> None:
        table.erasures += 1
        if self.former:
            return
        if table.status == "waiting" and not table.seats[self.seat].bot:
            table.reseat(self.seat, Seat())
        else:
            table.change_seat(self.seat, token=None, other_tokens=(), forgotten=True)


@dataclass(kw_only=True)
class SeatForfeited(SeatEntry):
    type, public = "seat_forfeited", ("reason",)

    reason: ForfeitReason
    together: tuple[int, ...]  # all the seats that forfeit now, in the order of their entries
    stand_in: str

    def _change(self, table: Table) -> None:
        others = [seat for number, seat in enumerate(table.seats) if number not in self.together]
        playing = [seat for seat in others if not seat.forfeited]
        goes_on = len(playing) > 1 and not all(seat.bot for seat in playing)
        seat, timed_out = table.seats[self.seat], self.reason == "timed_out"
        table.change_seat(
            self.seat,
            forfeited=self.reason,
            forfeits_before=len(others) - len(playing),
            bot=self.stand_in if goes_on else seat.bot,
            timeouts=seat.timeouts + timed_out,
        )
        if timed_out and table.clock and table.origin.bank:
            table.clock = table.clock.with_time_left(self.seat, 0, self.at)
        if not goes_on and self.seat == self.together[-1]:
            table.end("forfeit")


class GameAborted(Entry):
    type = "game_aborted"

    def _change(self, table: Table) -> None:
        table.end("aborted")


class ClockPaused(_CappedForHost):
    type = "clock_paused"

    def _change(self, table: Table) -> None:
        table.clock = table.clock and table.clock._replace(paused=True)


class ClockResumed(Entry):
    type = "clock_resumed"

    def _change(self, table: Table) -> None:
        table.clock = table.clock and table.clock._replace(paused=False)


@dataclass(kw_only=True)
class TimeAdded(SeatEntry, _CappedForHost):
    type, public = "time_added", ("seconds",)

    seconds: int

    def _change(self, table: Table) -> None:
        if table.clock:
            table.clock = table.clock.with_more_time(self.seat, 1000 * self.seconds, self.at)


@dataclass(kw_only=True)
class TokenReplaced(_CappedForSeat):
    type = "token_replaced"

    token: str

    def _change(self, table: Table) -> None:
        count = table.seats[self.seat].tokens_replaced + 1
        table.change_seat(self.seat, token=self.token, other_tokens=(), tokens_replaced=count)


@dataclass(kw_only=True)
class TokenAdded(_CappedForSeat):
    type = "token_added"

    token: str

    def _change(self, table: Table) -> None:
        others = (*table.seats[self.seat].other_tokens, self.token)
        table.change_seat(self.seat, other_tokens=others)


@dataclass(kw_only=True)
class InviteReplaced(_CappedForHost):
    type = "invite_replaced"

    invite: str

    def _change(self, table: Table) -> None:
        table.invite = self.invite


@dataclass(kw_only=True)
class RematchOffered(Entry):
    type, public = "rematch_offered", ("rematch_id",)

    rematch_id: str

    @property
    def capped_for(self) -> int:
        return HOST if self.seat is None else self.seat

    def _change(self, table: Table) -> None:
        table.rematch_id = self.rematch_id
