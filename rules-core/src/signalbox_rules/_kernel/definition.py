"""All that the library needs to know of one version of a ruleset."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from .actions import Actions
from .bot import Bot
from .game import Game
from .reading import reader, whole
from .refusals import Refusals


@dataclass(frozen=True, kw_only=True)
class Shapes:
    """The TypedDicts of all that a ruleset takes and shows."""

    options_request: Any  # every field is optional
    setup: Any  # every field is optional
    options: Any
    board: Any
    view: Any  # a seat's own fields are NotRequired
    score: Any  # one entry of `result["scores"]`, with its `total`
    effect: Any  # a union, told apart by `type`
    private_effect: Any = None  # likewise, if there are any
    concealed_action: Any = None  # the actions whose public form differs from what was posted
    progress: Any = None  # if `_progress` gives more than `score`
    preview: Any = None  # if `_preview` gives more than `points`


class Saved(NamedTuple):
    """A snapshot whose seats and options have been read. The rest is for the ruleset to check."""

    seats: int
    options: dict[str, Any]
    state: Any
    extras: Any


@dataclass(frozen=True, kw_only=True, eq=False)
class Definition:
    id: str
    name: str
    family: str  # tells a frontend how to draw it
    schema_prefix: str
    rules_version: int
    min_seats: int
    max_seats: int
    actions: Actions
    refusals: Refusals
    shapes: Shapes
    secret_setup: Sequence[str] = ()  # the fields of `setup` that tell their author hidden cards
    # (seats, seed, options, setup), already read by their shapes. Faults that a shape cannot see
    # raise InvalidInput with a pointer under /options or /setup.
    start: Callable[[int, str, Any, Any], Game]
    load: Callable[[Saved], Game]
    # (a game's options, its seats) -> the options of its rematch, as when another seat starts.
    rematch_options: Callable[[Mapping[str, Any], int], Mapping[str, Any]] = lambda same, _: same
    board: Callable[[], Mapping[str, Any]]
    # (a seat's view, the seat, a seed) -> a game that shows the seat that view.
    from_view: Callable[[Any, int, str], Game] | None = None
    # Weakest first, each as (seed) -> a bot. A maker may import its bot when it is called, so that
    # only that bot's user needs extras.
    bots: Mapping[str, Callable[[int | str], Bot]]
    bot_descriptions: Mapping[str, str] = field(default_factory=dict)  # a line each, for players
    stand_in_bot: str  # plays for a seat that has left or run out of time, so it should be quick
    # Those that choose within milliseconds, so a server need not run them in another process.
    quick_bots: Sequence[str] | None = None  # by default, the stand-in
    # (public view or None before the start, the seats' names, the seat to show) -> SVG.
    picture: Callable[[Any, Sequence[str], int], str]
    # By action type, fields to show in place of the action's own example, as on another map.
    examples: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for number in ("rules_version", "min_seats", "max_seats"):
            object.__setattr__(self, number, whole(getattr(self, number)) or 0)
        needs = {
            "id must be up to 40 lower-case letters, digits, - and _, starting with a letter": (
                re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", self.id)
            ),
            "name must be a text": isinstance(self.name, str) and self.name.strip(),
            "schema_prefix must be letters and digits, starting with a capital": (
                re.fullmatch(r"[A-Z][A-Za-z0-9]*", self.schema_prefix)
            ),
            "rules_version must be a whole number from 1": self.rules_version >= 1,
            "min_seats must be from 1 to max_seats": 1 <= self.min_seats <= self.max_seats,
            "stand_in_bot must be one of its bots": self.stand_in_bot in self.bots,
        }
        for need, met in needs.items():
            if not met:
                raise ValueError(f"The ruleset {self.id!r} is faulty: its {need}.")

    @cached_property
    def read_options(self) -> Callable[..., dict[str, Any]]:
        return reader(self.shapes.options_request)

    @cached_property
    def read_setup(self) -> Callable[..., dict[str, Any]]:
        return reader(self.shapes.setup)
