"""A table: a game of the rules library, and the people, clock and outcome around it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from signalbox_rules import Game

from ..shapes.games import GameSettings, OutcomeReason, Result, Status
from .clock import Clock, Outage
from .origin import Holder, Origin
from .outcome import Outcome, rank_seats
from .seat import Seat

_SHORTEST_OFFER_MS = 300_000


@dataclass(slots=True)
class Table:
    """Loaded tables are shared between requests: a log entry is only ever applied to a copy."""

    origin: Origin
    game: Game
    seats: tuple[Seat, ...]
    decisions: tuple[int, ...]
    changed_at: int
    host: str  # the digest of the host's token
    invite: str | None
    started: bool = False
    version: int = 0
    clock: Clock | None = None
    outcome: Outcome | None = None
    rematch_ids: tuple[str, ...] = ()  # of every offer, oldest first
    former_users: tuple[str, ...] = ()  # the external ids of those who left before the start
    charges: dict[str, int] = field(default_factory=dict)  # repeatable entries, by `charged_to`
    erasures: int = 0  # how often the origin and the log have been rewritten, to forget someone
    # These do not follow from the log.
    reminded: tuple[int, ...] = ()  # the seats that have been told in this turn that time is low
    restored_at: int = 0  # when it last came from a backup
    expires_at: int | None = None  # not stored: it follows from the setting
    stamp: str = ""  # names the write that stored the table; empty until then
    outages: tuple[Outage, ...] = ()  # since the last entry; the next one will hold them

    @classmethod
    def initial(cls, origin: Origin, game: Game) -> "Table":
        """The table at version 0."""
        decisions = (0,) * len(origin.seats)
        table = cls(
            origin, game, origin.seats, decisions, origin.created_at, origin.host, origin.invite
        )
        if time := table.starting_time:
            table.clock = Clock((time,) * len(origin.seats))
        table.settle()
        return table

    def copy(self) -> "Table":
        return Table(*_values_of(self))  # `replace` is several times slower.

    @property
    def settings(self) -> GameSettings:
        return self.origin.settings

    @property
    def starting_time(self) -> int:
        """What each seat's clock holds at first. 0 in a game without one."""
        bank = self.settings["clock"]
        return 1000 * (bank["initial_seconds"] if bank else self.settings["turn_seconds"] or 0)

    @property
    def rematch_id(self) -> str | None:
        return self.rematch_ids[-1] if self.rematch_ids else None

    @property
    def status(self) -> Status:
        return "finished" if self.outcome else "playing" if self.started else "waiting"

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act if self.started and not self.outcome else ()

    @property
    def current_clock(self) -> Clock | None:
        """The clock, with what the seats are owed for the outages since the last entry."""
        clock = self.clock
        for outage in self.outages:
            clock = clock and clock.after_outage(*outage)
        return clock

    @property
    def deadline(self) -> int | None:
        clock = self.current_clock
        return clock.deadline if clock else None

    @property
    def reminders(self) -> dict[int, int]:
        """When each person who is to act is to be told that their time is low."""
        seconds = self.settings["remind_seconds"]
        if not seconds or not (clock := self.current_clock):
            return {}
        waiting = (n for n in clock.running if n not in self.reminded and not self.seats[n].bot)
        return {seat: clock.times[seat] - 1000 * seconds for seat in waiting}

    @property
    def lapses_at(self) -> int | None:
        """When a rematch is called off, so that no clock starts for an offerer who has gone."""
        if self.status != "waiting" or not (self.origin.rematch_of and self.clock):
            return None
        return self.origin.created_at + max(_SHORTEST_OFFER_MS, self.starting_time)

    @property
    def due_at(self) -> int | None:
        """When time alone next calls for something: a reminder, a deadline or a lapse."""
        if reminders := self.reminders:
            return min(*reminders.values(), self.deadline or 0)
        return self.deadline or self.lapses_at

    @property
    def result(self) -> Result | None:
        return self.outcome and {"winners": self.outcome.winners, "scores": self.outcome.scores}

    @property
    def scores(self) -> Sequence[int]:
        """The running scores or, at the end, the totals."""
        outcome = self.outcome
        return [score["total"] for score in outcome.scores] if outcome else self.game.scores

    def change_seat(self, seat: int, **changes: Any) -> None:
        self._put_seat(seat, self.seats[seat]._replace(**changes))

    def reseat(self, seat: int, newcomer: Seat) -> None:
        """Before the start, put someone else in a seat, or nobody."""
        user = self.seats[seat].external_id
        if user is not None and user not in self.former_users:
            self.former_users += (user,)
        self._put_seat(seat, newcomer)

    def replace_token(self, holder: Holder, token: str) -> None:
        if holder == "host":
            self.host = token
        else:
            self.change_seat(holder, token=token, other_tokens=())

    def end_turn(self, seat: int) -> None:
        """Give a seat the time for its next turn."""
        clock, bank, now = self.clock, self.settings["clock"], self.changed_at
        if clock and not bank:
            self.clock = clock.with_time_left(seat, self.starting_time, now)
        elif clock and bank and not self.seats[seat].bot:
            self.clock = clock.with_more_time(seat, 1000 * bank["increment_seconds"], now)
        if seat in self.reminded:
            self.reminded = tuple(other for other in self.reminded if other != seat)

    def end(self, reason: OutcomeReason) -> None:
        if self.outcome is None:  # In a replay, the entry has brought the outcome with it.
            standings = self.game.standings()
            ranks = None if reason == "aborted" else rank_seats(self.seats, standings["ranks"])
            self.outcome = Outcome(reason, ranks, standings["scores"])

    def settle(self) -> None:
        """After any change: start or end the game if that is due, and run the right seats' time."""
        if self.outcome is None:
            self.started = self.started or all(seat.ready and not seat.open for seat in self.seats)
            if self.started and not self.game.to_act:
                self.end("completed")
        if self.clock:
            timed = self.to_act
            if self.settings["clock"]:  # A bot must not lose because the service is slow.
                timed = tuple(seat for seat in timed if not self.seats[seat].bot)
            self.clock = self.clock.run_for(timed, self.changed_at)

    def _put_seat(self, seat: int, sitter: Seat) -> None:
        self.seats = (*self.seats[:seat], sitter, *self.seats[seat + 1 :])


_values_of = attrgetter(*(each.name for each in fields(Table)))
