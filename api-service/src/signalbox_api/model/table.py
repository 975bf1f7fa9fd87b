"""A table: a game of the rules library, and the people, tokens and clock around it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from signalbox_rules import Game, new_game

Status = Literal["waiting", "playing", "finished"]


@dataclass(frozen=True, slots=True)
class Seat:
    name: str | None = None
    bot: str | None = None
    token: str | None = None  # its digest
    external_id: str | None = None
    joined: bool = False
    ready: bool = True  # False while a rematch waits for the seat
    tokens_replaced: int = 0

    @property
    def open(self) -> bool:
        return self.bot is None and self.token is None


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """What was fixed at creation. With the log, it is enough to rebuild the table."""

    id: str
    ruleset: str
    rules_version: int
    options: dict[str, Any]
    seed: str
    seed_given: bool
    setup: dict[str, Any] | None
    seats: tuple[Seat, ...]
    turn_seconds: int | None
    hints: bool
    owner: str | None  # the name of the API key
    host: str  # the digest of the host's token
    invite: str | None  # a digest
    mark: str | None  # the id of the create's receipt
    created_at: int

    def deal(self) -> Game:
        return new_game(self.ruleset, len(self.seats), self.seed, self.options, self.setup)


@dataclass(slots=True)
class Table:
    """Loaded tables are shared between requests: only a `Change` alters one, on its own copy."""

    origin: Origin
    game: Game
    seats: tuple[Seat, ...]
    decisions: tuple[int, ...]
    changed_at: int
    invite: str | None
    started: bool = False
    version: int = 0
    deadline: int | None = None
    rematch_id: str | None = None
    expires_at: int | None = None
    stamp: str = ""  # names the write that stored it; empty until then

    @classmethod
    def lay(cls, origin: Origin, game: Game) -> "Table":
        """The table at version 0."""
        decisions = (0,) * len(origin.seats)
        table = cls(origin, game, origin.seats, decisions, origin.created_at, origin.invite)
        table.start_if_ready()
        return table

    def copy(self) -> "Table":
        return Table(*[getattr(self, name) for name in self.__slots__])

    @property
    def status(self) -> Status:
        if not self.started:
            return "waiting"
        return "playing" if self.game.to_act else "finished"

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act if self.started else ()

    @property
    def play_at(self) -> int | None:
        """When the service must next move for a seat: at once for a bot, else at the deadline."""
        for seat in self.to_act:
            if self.seats[seat].bot:
                return self.changed_at
        return self.deadline

    def change_seat(self, seat: int, **changes: Any) -> None:
        self.put_seat(seat, replace(self.seats[seat], **changes))

    def put_seat(self, seat: int, sitter: Seat) -> None:
        self.seats = (*self.seats[:seat], sitter, *self.seats[seat + 1 :])

    def start_if_ready(self) -> None:
        if not self.started and all(seat.ready and not seat.open for seat in self.seats):
            self.started = True
            self.open_turn()

    def open_turn(self) -> None:
        seconds = self.origin.turn_seconds
        self.deadline = self.changed_at + 1000 * seconds if seconds and self.to_act else None
