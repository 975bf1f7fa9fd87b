"""The interface of a bot, and the one bot that suits every ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from .actions import Action, Actions
from .reading import whole

Choice = TypeVar("Choice", bound=Action | Mapping[str, Any])


class Bot(ABC):
    """A player that gets a seat's view and nothing else. The same seed repeats its choices.

    It takes the legal actions typed or as JSON, and answers with the objects that it was given.
    """

    _actions: Actions | None = None  # its ruleset's, from `make_bot`

    def __init__(self, seed: int | str = 0) -> None:
        number = whole(seed)
        self._random = Random(seed if number is None else number)

    @abstractmethod
    def _values(self, view: Any, actions: Sequence[Any]) -> Sequence[float]:
        """A finite value for each action. Higher is better."""

    def rank(
        self, view: Mapping[str, Any], actions: Sequence[Choice]
    ) -> list[tuple[Choice, float]]:
        """The actions with their values, best first. The seed breaks ties."""
        if not actions:
            return []
        values = self._values(view, self._read(actions))
        ranked = list(zip(actions, map(float, values), strict=True))
        self._random.shuffle(ranked)
        return sorted(ranked, key=lambda entry: -entry[1])

    def choose(self, view: Mapping[str, Any], actions: Sequence[Choice]) -> Choice:
        """The best of the seat's legal actions."""
        if not actions:
            raise ValueError("There is no action to choose from: the seat is not to act.")
        if len(actions) > 1:
            return self.rank(view, actions)[0][0]
        self._read(actions)  # There is nothing to think about, but it must be an action.
        return actions[0]

    def _read(self, actions: Sequence[Any]) -> Sequence[Any]:
        """The typed actions. Raises InvalidInput for anything that is no action of the ruleset."""
        known = self._actions
        if known is None or known.kinds.issuperset(map(type, actions)):
            return actions
        return [known.read(action, f"/actions/{place}") for place, action in enumerate(actions)]


class RandomBot(Bot):
    """Finds every legal action as good as any other."""

    def _values(self, view: Any, actions: Sequence[Any]) -> Sequence[float]:
        return [0.0] * len(actions)
