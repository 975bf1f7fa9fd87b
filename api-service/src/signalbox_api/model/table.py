"""A table: a game of the rules library, and the people, clock and outcome around it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from signalbox_rules import Game

from ..shapes.games import OutcomeReason, Result, Status
from .clock import Clock, Outage
from .origin import Origin
from .outcome import Outcome, rank_seats
from .seat import Seat

_LONGEST_GRACE_SECONDS = 30


@dataclass(slots=True)
class Table:
    """Loaded tables are shared between requests: a log entry is only ever applied to a copy."""

    origin: Origin
    game: Game
    seats: tuple[Seat, ...]
    decisions: tuple[int, ...]
    changed_at: int
    invite: str | None
    started: bool = False
    version: int = 0
    clock: Clock | None = None
    outcome: Outcome | None = None
    rematch_id: str | None = None
    former_users: tuple[str, ...] = ()  # the external ids of those who left before the start
    capped_events: tuple[int, ...] = ()  # a count for each seat and, last, the host's
    erasures: int = 0  # how often the origin and the log have been rewritten, to forget someone
    # The store sets these three. They do not follow from the log.
    expires_at: int | None = None
    stamp: str = ""  # names the write that stored the table; empty until then
    outages: tuple[Outage, ...] = ()  # since the last entry; the next one will hold them

    @classmethod
    def initial(cls, origin: Origin, game: Game) -> "Table":
        """The table at version 0."""
        decisions = (0,) * len(origin.seats)
        table = cls(origin, game, origin.seats, decisions, origin.created_at, origin.invite)
        if seconds := origin.bank.initial_seconds if origin.bank else origin.turn_seconds:
            table.clock = Clock((1000 * seconds,) * len(origin.seats))
        table.settle()
        return table

    def copy(self) -> "Table":
        return replace(self)

    @property
    def status(self) -> Status:
        return "finished" if self.outcome else "playing" if self.started else "waiting"

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act if self.started and not self.outcome else ()

    @property
    def current_clock(self) -> Clock | None:
        """The clock, with what the seats are owed for the outages since the last entry."""
        clock, seconds = self.clock, self.origin.turn_seconds
        for outage in self.outages:
            grace = seconds and 1000 * min(seconds, _LONGEST_GRACE_SECONDS)
            clock = clock and clock.after_outage(outage, grace)
        return clock

    @property
    def deadline(self) -> int | None:
        clock = self.current_clock
        return clock.deadline if clock else None

    @property
    def winners(self) -> list[int]:
        """The seats ranked first, and all seats if aborted: 0.1.0's clients need at least one."""
        ranks = self.outcome and self.outcome.ranks
        return [seat for seat in range(len(self.seats)) if not ranks or ranks[seat] == 1]

    @property
    def result(self) -> Result | None:
        if self.outcome is None:
            return None
        scored = self.game.result or self.game.standings()
        return {"winners": self.winners, "scores": scored["scores"]}

    def scores(self, result: Result | None) -> Sequence[int]:
        """The running scores or, given the result, its totals."""
        return [score["total"] for score in result["scores"]] if result else self.game.scores

    def change_seat(self, seat: int, **changes: Any) -> None:
        self._put_seat(seat, self.seats[seat]._replace(**changes))

    def reseat(self, seat: int, newcomer: Seat) -> None:
        """Before the start, put someone else in a seat, or nobody."""
        user = self.seats[seat].external_id
        if user is not None and user not in self.former_users:
            self.former_users += (user,)
        self._put_seat(seat, newcomer)

    def end(self, reason: OutcomeReason) -> None:
        aborted = reason == "aborted"
        ranks = None if aborted else rank_seats(self.seats, self.game.standings()["ranks"])
        self.outcome = Outcome(reason, ranks)

    def settle(self) -> None:
        """After any change: start or end the game if that is due, and run the right seats' time."""
        if self.outcome is None:
            self.started = self.started or all(seat.ready and not seat.open for seat in self.seats)
            if self.started and not self.game.to_act:
                self.end("completed")
        if self.clock:
            timed = self.to_act
            if self.origin.bank:  # A bot must not lose because the service is slow.
                timed = tuple(seat for seat in timed if not self.seats[seat].bot)
            self.clock = self.clock.run_for(timed, self.changed_at)

    def _put_seat(self, seat: int, sitter: Seat) -> None:
        self.seats = (*self.seats[:seat], sitter, *self.seats[seat + 1 :])
