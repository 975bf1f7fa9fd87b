"""The interface of a game in play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypedDict

from .actions import Action
from .errors import IllegalAction, InvalidInput, quote

SNAPSHOT_FORMAT = 1


class Event(TypedDict):
    """An action as everyone may see it, and what it caused. Each effect has a `type`."""

    seat: int
    action: dict[str, Any]
    effects: list[Any]


class Game(ABC):
    """One position. It never changes: `apply` returns the next one.

    Views, results, events and snapshots are plain JSON data, made anew for each caller.
    """

    __slots__ = ()

    ruleset: ClassVar[str]
    rules_version: ClassVar[int]

    if TYPE_CHECKING:  # At run time a ruleset may use a slot for these, which is faster.

        @property
        def seats(self) -> int:
            """How many seats play."""

        @property
        def to_act(self) -> tuple[int, ...]:
            """The seats that may act now, in order. Empty once the game has ended."""

        @property
        def turn_id(self) -> int:
            """Grows whenever a turn opens, and stays the same for the moves within a turn."""

    @property
    @abstractmethod
    def options(self) -> dict[str, Any]:
        """Every option, with defaults filled in."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """Each seat's running score, which is public. At the end, the totals."""

    @property
    @abstractmethod
    def result(self) -> Mapping[str, Any] | None:
        """`winners` and each seat's entry in `scores`. None until the end."""

    @property
    @abstractmethod
    def last_event(self) -> Event | None:
        """The action that led here, less its secrets, with its effects."""

    @abstractmethod
    def legal_actions(self, seat: int) -> Sequence[Action]:
        """All that `apply` would accept from this seat, in a stable order."""

    @abstractmethod
    def apply(self, seat: int, action: Action | Mapping[str, Any]) -> Self:
        """The game after this action. Raises IllegalAction, or InvalidInput if it is malformed."""

    @abstractmethod
    def view(self, seat: int | None = None) -> Mapping[str, Any]:
        """What a seat may see or, for None, what everyone may."""

    def snapshot(self) -> dict[str, Any]:
        """The whole position, secrets included, for `load_game`."""
        return {
            "format": SNAPSHOT_FORMAT,
            "ruleset": self.ruleset,
            "rules_version": self.rules_version,
            "seats": self.seats,
            "options": self.options,
            "state": self._state(),
        }

    @abstractmethod
    def _state(self) -> dict[str, Any]:
        """The ruleset's part of a snapshot. No integer in it is wider than 53 bits."""

    def _check_seat(self, seat: object) -> None:
        if type(seat) is not int or not 0 <= seat < self.seats:
            detail = f"Must be a seat from 0 to {self.seats - 1}, not {quote(seat)}."
            raise InvalidInput("/seat", detail)

    def _refuse_turn(self, seat: int) -> NoReturn:
        """Raise the right error for a seat that is not among `to_act`."""
        self._check_seat(seat)
        if not self.to_act:
            raise IllegalAction("game_over", "The game is over.")
        waiting = " and ".join(f"seat {other}" for other in self.to_act)
        raise IllegalAction("not_your_turn", f"It is not your turn: the game waits for {waiting}.")
