"""What a ruleset's folder gives to the rest of the library, as its `DEFINITION`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .actions import ActionForms
from .bot import Bot
from .game import Game
from .shapes import Fields


@dataclass(frozen=True, kw_only=True)
class Outputs:
    """The TypedDicts of all that a ruleset shows."""

    board: Any
    options: Any
    view: Any  # a seat's own fields are NotRequired
    score: Any  # one entry of `result["scores"]`
    effect: Any  # a union, told apart by `type`
    # Actions whose public form differs from what was posted, as a union. None if there are none.
    concealed_action: Any = None


@dataclass(frozen=True, kw_only=True)
class Definition:
    id: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int
    options: Fields
    setup: Fields
    actions: ActionForms
    outputs: Outputs
    refusals: Mapping[str, str]  # code -> meaning, in the order in which they are checked
    secret_setup: Sequence[str]  # the fields of `setup` that tell their author hidden cards
    # (seats, seed, options, setup), already read by their shapes. Faults that a shape cannot see
    # raise InvalidInput with a pointer under /options or /setup.
    start: Callable[[int, str, dict[str, Any], dict[str, Any]], Game]
    # (seats, options, state) from a snapshot.
    restore: Callable[[int, dict[str, Any], dict[str, Any]], Game]
    board: Callable[[], Mapping[str, Any]]
    # Each maker imports its bot when called, so that only the user of a bot needs its extras.
    bots: Mapping[str, Callable[[int | str], Bot]]
    # (public view or None before the start, the seats' names, the seat to show) -> SVG.
    picture: Callable[[Any, Sequence[str], int], str]
