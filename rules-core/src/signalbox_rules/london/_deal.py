"""What is fixed before the first action: pencils, decks, objectives and powers."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, TypedDict

from .._kernel.errors import InvalidInput, quote
from .._kernel.schema import EveryKey, Size
from .._kernel.shuffle import shuffle
from ._actions import POWERS
from ._board import COLORS
from ._cards import CARDS, ROUNDS, Deck, Turn, flipped_in_all
from ._scoring import OBJECTIVES
from ._shapes import Card, Color, Objective, Power

_OBJECTIVE_IDS = tuple(OBJECTIVES)
_OBJECTIVES_IN_PLAY = 2

# Where the seats sit among the four places that the pencils travel round.
_PLACES = {1: (0,), 2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


class OptionsRequest(TypedDict, total=False):
    objectives: Annotated[bool, "Play with two shared objectives. Off by default."]
    powers: Annotated[bool, "Give each pencil a power. Off by default."]


class Setup(TypedDict, total=False):
    pencils: Annotated[list[Color], Size(4, 4, unique=True), "Seat 0's colours for rounds 1 to 4."]
    decks: Annotated[
        list[Annotated[list[Card], Size(len(CARDS), len(CARDS), unique=True)]],
        Size(ROUNDS, ROUNDS),
        "The 11 cards of each round, top first.",
    ]
    objectives: Annotated[
        list[Objective],
        Size(_OBJECTIVES_IN_PLAY, _OBJECTIVES_IN_PLAY, unique=True),
        "The objectives in play. Needs the option `objectives`.",
    ]
    powers: Annotated[
        dict[Color, Power],
        EveryKey(),
        "A different power for each pencil. Needs the option `powers`.",
    ]


@dataclass(slots=True, eq=False)
class Deal:
    everyone: tuple[int, ...]  # the seats, all of which are to act when a turn opens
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


def deal(seats: int, seed: str, options: OptionsRequest, setup: Setup) -> Deal:
    """Shuffle whatever `setup` does not pin."""
    if setup:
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
    return Deal(
        tuple(range(seats)), pass_round(pencils, seats), list(map(tuple, decks)), in_play, powers
    )


def redeal(dealt: Deal, turn: Turn, seed: str) -> Deal:
    """The deal with every card that has not been flipped shuffled anew."""
    decks = []
    for round_, deck in enumerate(dealt.decks, 1):
        if round_ < turn.round:
            flipped = flipped_in_all(deck)
        else:
            flipped = turn.end if round_ == turn.round else 0
        unseen = [card for card in CARDS if card in deck[flipped:]]
        decks.append((*deck[:flipped], *shuffle(unseen, seed, f"round/{round_}")))
    return replace(dealt, decks=decks)


def _check_setup(options: OptionsRequest, setup: Setup) -> None:
    for name in ("objectives", "powers"):
        if name in setup and not options.get(name):
            detail = f'The {name} are pinned but not in play: turn the option "{name}" on.'
            raise InvalidInput(f"/setup/{name}", detail)
    holders: dict[Power, Color] = {}
    for color, power in setup.get("powers", {}).items():
        if holders.setdefault(power, color) != color:
            detail = f"{quote(power)} is already the {holders[power]} pencil's power."
            raise InvalidInput(f"/setup/powers/{color}", detail)
