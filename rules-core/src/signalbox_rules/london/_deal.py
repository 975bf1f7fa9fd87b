"""What is fixed before the first move: pencils, decks, objectives and powers."""

from dataclasses import dataclass
from typing import Any

from .._kernel.errors import InvalidInput, quote
from .._kernel.shapes import Boolean, Choice, Fields, ListOf
from .._kernel.shuffle import shuffle
from ._actions import POWERS
from ._board import COLORS
from ._cards import CARDS, ROUNDS, Deck
from ._scoring import OBJECTIVES
from ._shapes import Color, Objective, Power

_OBJECTIVE_IDS = tuple(OBJECTIVES)
_OBJECTIVES_IN_PLAY = 2

# Where the seats sit among the four places that the pencils travel round.
_PLACES = {1: (0,), 2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}

OPTIONS = Fields(
    optional={
        "objectives": Boolean(about="Play with two shared objectives. Off by default."),
        "powers": Boolean(about="Give each pencil a power. Off by default."),
    }
)

SETUP = Fields(
    optional={
        "pencils": ListOf(
            Choice(COLORS), 4, 4, unique=True, about="Seat 0's colours for rounds 1 to 4."
        ),
        "decks": ListOf(
            ListOf(Choice(CARDS), len(CARDS), len(CARDS), unique=True),
            ROUNDS,
            ROUNDS,
            about="The 11 cards of each round, top first.",
        ),
        "objectives": ListOf(
            Choice(_OBJECTIVE_IDS),
            _OBJECTIVES_IN_PLAY,
            _OBJECTIVES_IN_PLAY,
            unique=True,
            about="The objectives in play. Needs the option `objectives`.",
        ),
        "powers": Fields(
            {color: Choice(POWERS) for color in COLORS},
            about="A different power for each pencil. Needs the option `powers`.",
        ),
    }
)


@dataclass(slots=True, eq=False)
class Deal:
    pencils: list[tuple[Color, ...]]  # by seat, then by round
    decks: list[Deck]
    objectives: tuple[Objective, ...]  # empty with the option off
    powers: dict[Color, Power]  # empty with the option off

    @property
    def options(self) -> dict[str, Any]:
        return {"objectives": bool(self.objectives), "powers": bool(self.powers)}


def pass_round(pencils: list[Color], seats: int) -> list[tuple[Color, ...]]:
    """Each seat's colours by round, given seat 0's."""
    return [tuple(pencils[-place:] + pencils[:-place]) for place in _PLACES[seats]]


def deal_game(seats: int, seed: str, options: dict[str, Any], setup: dict[str, Any]) -> Deal:
    """Shuffle whatever `setup` does not pin."""
    _check_setup(options, setup)
    pencils = setup.get("pencils") or shuffle(COLORS, seed, "pencils")
    decks = setup.get("decks") or [shuffle(CARDS, seed, f"round/{r + 1}") for r in range(ROUNDS)]
    objectives: list[Objective] = []
    powers: dict[Color, Power] = {}
    if options.get("objectives"):
        objectives = setup.get("objectives") or shuffle(_OBJECTIVE_IDS, seed, "objectives")
    if options.get("powers"):
        powers = setup.get("powers") or dict(
            zip(COLORS, shuffle(POWERS, seed, "powers"), strict=True)
        )
    in_play = tuple(objectives[:_OBJECTIVES_IN_PLAY])
    return Deal(pass_round(pencils, seats), list(map(tuple, decks)), in_play, powers)


def _check_setup(options: dict[str, Any], setup: dict[str, Any]) -> None:
    for name in OPTIONS.optional:
        if name in setup and not options.get(name):
            detail = f'The {name} are pinned but not in play: turn the option "{name}" on.'
            raise InvalidInput(f"/setup/{name}", detail)
    holders: dict[Power, Color] = {}
    for color, power in setup.get("powers", {}).items():
        if holders.setdefault(power, color) != color:
            detail = f"{quote(power)} is already the {holders[power]} pencil's power."
            raise InvalidInput(f"/setup/powers/{color}", detail)
