"""The interface of a game in play."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypedDict

from .actions import Action
from .errors import InvalidInput, quote
from .reading import whole
from .refusals import game_over, not_your_turn
from .shuffle import read_seed

SNAPSHOT_FORMAT = 1
_GUESS = "guess"  # a seed


class Event(TypedDict):
    """An action as everyone may see it, and what it caused. Each effect has a `type`."""

    seat: int
    action: dict[str, Any]
    effects: list[Any]


class Standings(TypedDict):
    """A result with each seat's rank. Seats that tie share one, as in 1, 1, 3."""

    winners: list[int]
    scores: list[Any]
    ranks: list[int]


class Game(ABC):
    """One position. It never changes: `apply` returns the next one.

    Views, results, events and snapshots are plain JSON data, made anew for each caller. Games with
    equal snapshots are equal.
    """

    __slots__ = ()

    @property
    @abstractmethod
    def ruleset(self) -> str:
        """The id of the ruleset."""

    @property
    @abstractmethod
    def rules_version(self) -> int:
        """The version of the rules by which this game is judged."""

    @property
    @abstractmethod
    def seats(self) -> int:
        """How many seats play."""

    @property
    @abstractmethod
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act now, in order. Empty once the game has ended."""

    @property
    @abstractmethod
    def turn_id(self) -> int:
        """Grows whenever a turn opens, and stays the same for the actions within a turn."""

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

    def shared_view(self, seat: int | None = None) -> Mapping[str, Any]:
        """Equal to `view`, but never to be changed: a ruleset may reuse its parts, to save time."""
        return self.view(seat)

    @property
    def result(self) -> Mapping[str, Any] | None:
        """`winners` and each seat's entry in `scores`. None until the end."""
        if self.to_act:
            return None
        standings = self.standings()
        return {"winners": standings["winners"], "scores": standings["scores"]}

    def standings(self) -> Standings:
        """The result and the ranks if the game ended now. They show secrets, such as tickets."""
        scores = self._final_scores()
        keys = [self._rank_key(score) for score in scores]
        ranks = list(map(sorted(keys, reverse=True).index, keys))
        winners = [seat for seat, ahead in enumerate(ranks) if not ahead]
        return {"winners": winners, "scores": scores, "ranks": [ahead + 1 for ahead in ranks]}

    def progress(self, seat: int) -> Mapping[str, Any]:
        """What the seat may know of how it stands: its `score`, and what the ruleset adds."""
        return self._progress(self._read_seat(seat))

    def preview(self, seat: int, action: Action | Mapping[str, Any]) -> Mapping[str, Any]:
        """The `points` that an action would add to the seat's total, and what the ruleset adds.

        It raises as `apply` does, but judges a seat that is not to act as if its turn had come.
        """
        return self._preview(self._read_seat(seat), action)

    def private_effects(self, seat: int) -> list[Any]:
        """What the last action showed to this seat alone."""
        return self._private_effects(self._read_seat(seat))

    def showed_hidden(self, seat: int) -> bool:
        """Whether the last action turned up anything for this seat, such as the top of a deck.

        If not, the action could be taken back and the seat would know no more than before.
        """
        seat = self._read_seat(seat)
        return self.last_event is not None and self._showed_hidden(seat)

    def determinize(self, seat: int, seed: str | int) -> Self:
        """A game that this seat cannot tell from this one, with all that it cannot see dealt anew.

        It depends on the seed and on what the seat knows, and on nothing else.
        """
        return self._determinize(self._read_seat(seat), read_seed(seed))

    def snapshot(self) -> dict[str, Any]:
        """The whole position, secrets included, for `load_game`."""
        snapshot = {
            "format": SNAPSHOT_FORMAT,
            "ruleset": self.ruleset,
            "rules_version": self.rules_version,
            "seats": self.seats,
            "options": self.options,
            "state": self._state(),
        }
        if extras := self._extras():
            snapshot["extras"] = extras
        return snapshot

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or self.snapshot() == other.snapshot()

    def __hash__(self) -> int:
        return hash(json.dumps(self.snapshot(), sort_keys=True))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @abstractmethod
    def _state(self) -> dict[str, Any]:
        """The ruleset's part of a snapshot. No integer in it is wider than 53 bits."""

    def _extras(self) -> dict[str, Any]:
        """More of a snapshot, which play does not need and an older release may pass over."""
        return {}

    @abstractmethod
    def _final_scores(self) -> list[Any]:
        """Each seat's entry in `result["scores"]` if the game ended now."""

    def _rank_key(self, score: Any) -> tuple[int, ...]:
        """The total, then the tie-breaks. Higher is better."""
        return (score["total"],)

    # These two defaults look at a determinized game, so that they cannot tell a secret.

    def _progress(self, seat: int) -> Mapping[str, Any]:
        known = self._determinize(seat, _GUESS) if self.to_act else self
        return {"score": known._final_scores()[seat]}

    def _preview(self, seat: int, action: Action | Mapping[str, Any]) -> Mapping[str, Any]:
        """It cannot make a seat's turn come, so it refuses a seat that is not to act."""
        before = self._determinize(seat, _GUESS)
        after = before.apply(seat, action)
        was, now = (game._final_scores()[seat]["total"] for game in (before, after))
        return {"points": now - was}

    def _private_effects(self, seat: int) -> list[Any]:
        return []

    def _showed_hidden(self, seat: int) -> bool:
        return True  # A ruleset that does not say may have.

    @abstractmethod
    def _determinize(self, seat: int, seed: str) -> Self:
        """`determinize`, with its arguments read."""

    def _read_seat(self, seat: object) -> int:
        number = seat if type(seat) is int else whole(seat)
        if number is None or not 0 <= number < self.seats:
            detail = f"Must be a seat from 0 to {self.seats - 1}, not {quote(seat)}."
            raise InvalidInput("/seat", detail)
        return number

    def _acting_seat(self, seat: object) -> int:
        """The seat's number, if it is to act."""
        number = self._read_seat(seat)
        if number not in self.to_act:
            raise not_your_turn(list(self.to_act)) if self.to_act else game_over()
        return number
