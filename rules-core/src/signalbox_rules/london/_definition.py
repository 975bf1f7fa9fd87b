"""London as the rest of the library knows it."""

from .._kernel.bot import Bot, RandomBot
from .._kernel.definition import Definition, Shapes
from ._actions import ACTIONS
from ._board_view import board
from ._bots.greedy import GreedyBot
from ._deal import OptionsRequest, Setup
from ._game import LondonGame, load, start
from ._picture import picture
from ._refusals import REFUSALS
from ._shapes import Board, Effect, Options, Score, View


def _expert(seed: int | str) -> Bot:
    from ._bots.expert import ExpertBot

    return ExpertBot(seed)


DEFINITION = Definition(
    id=LondonGame.ruleset,
    name="Next Station: London",
    family="london",
    schema_prefix="London",
    rules_version=LondonGame.rules_version,
    min_seats=1,
    max_seats=4,
    actions=ACTIONS,
    refusals=REFUSALS,
    shapes=Shapes(
        options_request=OptionsRequest,
        setup=Setup,
        options=Options,
        board=Board,
        view=View,
        score=Score,
        effect=Effect,
    ),
    secret_setup=("decks",),
    start=start,
    load=load,
    board=board,
    bots={"random": RandomBot, "greedy": GreedyBot, "expert": _expert},
    stand_in_bot="greedy",
    picture=picture,
)
