"""London as the rest of the library knows it."""

from .._kernel.bot import Bot, RandomBot
from .._kernel.definition import Definition, Shapes
from ._actions import ACTIONS
from ._board_view import board
from ._bots.beginner import BeginnerBot
from ._bots.greedy import GreedyBot
from ._bots.skilled import SkilledBot
from ._deal import OptionsRequest, Setup
from ._from_view import from_view
from ._game import LondonGame, load, start
from ._picture import picture
from ._refusals import REFUSALS
from ._shapes import Board, Effect, Options, Preview, Progress, Score, View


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
        progress=Progress,
        preview=Preview,
    ),
    secret_setup=("decks",),
    start=start,
    load=load,
    board=board,
    from_view=from_view,
    bots={
        "random": RandomBot,
        "beginner": BeginnerBot,
        "greedy": GreedyBot,
        "skilled": SkilledBot,
        "expert": _expert,
    },
    bot_descriptions={
        "random": "Plays by chance. It is for tests, and is no opponent.",
        "beginner": "Heads for tourist sites and new districts. A fair first opponent.",
        "greedy": "Takes the most points that each card gives.",
        "skilled": "Thinks of the next card, and keeps room to grow.",
        "expert": "Plays for the final score. Hard to beat.",
    },
    stand_in_bot="greedy",
    quick_bots=("random", "beginner", "greedy"),
    picture=picture,
)
