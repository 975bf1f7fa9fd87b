"""The interface of a bot, and the one bot that suits every ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from .actions import Action
from .reading import whole


class Bot(ABC):
    """A player that gets a seat's view and nothing else. The same seed repeats its choices."""

    def __init__(self, seed: int | str = 0) -> None:
        number = whole(seed)
        self._random = Random(seed if number is None else number)

    @abstractmethod
    def _values(self, view: Any, actions: Sequence[Any]) -> Sequence[float]:
        """A finite value for each action. Higher is better."""

    def rank(
        self, view: Mapping[str, Any], actions: Sequence[Action]
    ) -> list[tuple[Action, float]]:
        """The actions with their values, best first. The seed breaks ties."""
        if not actions:
            return []
        ranked = list(zip(actions, map(float, self._values(view, actions)), strict=True))
        self._random.shuffle(ranked)
        return sorted(ranked, key=lambda entry: -entry[1])

    def choose(self, view: Mapping[str, Any], actions: Sequence[Action]) -> Action:
        """The best of the seat's legal actions."""
        if not actions:
            raise ValueError("There is no action to choose from: the seat is not to act.")
        return actions[0] if len(actions) == 1 else self.rank(view, actions)[0][0]


class RandomBot(Bot):
    """Finds every legal action as good as any other."""

    def _values(self, view: Any, actions: Sequence[Any]) -> Sequence[float]:
        return [0.0] * len(actions)
