"""How a random game is chosen and played. A policy knows the board, and asks a port the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar, Self

from ..referee import Json, Match

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve")
_MOST_MOVES = 4000
_NEAR_MISSES = 0.2  # Their share of the moves.
_OUT_OF_TURN = 0.02


class Policy(ABC):
    """Plays one game in one style. Each style steers toward a corner of the rules."""

    ruleset: ClassVar[str]
    styles: ClassVar[tuple[str, ...]]

    def __init__(self, seed: str, style: str, small: bool) -> None:
        self.dice = Random(seed)
        self.style = style
        self._arguments = seed, style, small
        seats, extras = self._deal(small)
        people = [{"name": name} for name in NAMES[:seats]]
        self.game: Json = {"ruleset": self.ruleset, "seats": people, "seed": seed, **extras}

    def again(self) -> Self:
        """The same game from its start."""
        return type(self)(*self._arguments)

    def moves(self, match: Match) -> Iterator[Json]:
        """Each move must be applied to the match before the next is asked for."""
        for _ in range(_MOST_MOVES):
            to_act = match.any_view()["to_act"]
            if not to_act:
                break
            seat = self.dice.choice(to_act)
            view = match.view(seat)
            action = self.choose(view["state"], view["legal_actions"])
            roll = self.dice.random()
            if roll < _OUT_OF_TURN:
                seat = self.dice.randrange(match.seats)
            elif roll < _NEAR_MISSES:
                action = self.near_miss(view["state"], action)
            yield {"seat": seat, "action": action}
        yield {"seat": 0, "action": {"type": "pass"}}

    def by_weight(self, options: list[Any], weights: list[float]) -> Any:
        return self.dice.choices(options, weights)[0]

    @abstractmethod
    def _deal(self, small: bool) -> tuple[int, Json]:
        """The number of seats, and the game's `options` and `setup`."""

    @abstractmethod
    def choose(self, state: Json, legal: list[Json]) -> Json: ...

    @abstractmethod
    def near_miss(self, state: Json, good: Json) -> Json:
        """An action that is illegal, malformed, or legal by a hair."""


def in_order(actions: list[Json]) -> list[Json]:
    """A port may list its actions in any order, and a seeded game must not depend on it."""
    return sorted(actions, key=_order)


def _order(action: Json) -> str:
    fields = sorted(action.items())
    return str([sorted(v.items()) if type(v) is dict else v for _, v in fields if v is not None])
