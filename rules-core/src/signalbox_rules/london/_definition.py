"""London as the rest of the library knows it."""

from collections.abc import Sequence
from importlib import import_module

from .._kernel.bot import Bot, RandomBot
from .._kernel.ruleset import Definition, Outputs
from ._actions import FORMS
from ._deal import OPTIONS, SETUP
from ._game import LondonGame, restore, start
from ._greedy import GreedyBot
from ._printed import board
from ._refusals import REFUSALS
from ._shapes import Board, Effect, Options, Score, View


def _expert(seed: int | str) -> Bot:
    from ._expert.bot import ExpertBot

    return ExpertBot(seed)


def _picture(view: View | None, names: Sequence[str], seat: int) -> str:
    drawn: str = import_module("._picture", __package__).picture(view, names, seat)
    return drawn


DEFINITION = Definition(
    id=LondonGame.ruleset,
    name="Next Station: London",
    rules_version=LondonGame.rules_version,
    min_seats=1,
    max_seats=4,
    options=OPTIONS,
    setup=SETUP,
    actions=FORMS,
    outputs=Outputs(board=Board, options=Options, view=View, score=Score, effect=Effect),
    refusals=REFUSALS,
    secret_setup=("decks",),
    start=start,
    restore=restore,
    board=board,
    bots={"random": RandomBot, "greedy": GreedyBot, "expert": _expert},
    picture=_picture,
)
