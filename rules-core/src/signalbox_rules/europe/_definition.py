"""Europe, as the rest of the library knows it."""

from collections.abc import Sequence
from typing import Any

from .._kernel.bot import Bot, RandomBot
from .._kernel.ruleset import Definition, Outputs
from ._actions import FORMS
from ._deal import SETUP, deal
from ._drawing import board
from ._game import EuropeGame
from ._options import OPTIONS, resolve
from ._refusals import REFUSALS
from ._shapes import Board, ConcealedKeepTickets, Effect, Options, Score, View
from ._snapshot import restore


def _start(seats: int, seed: str, options: dict[str, Any], setup: dict[str, Any]) -> EuropeGame:
    return EuropeGame(deal(seats, seed, resolve(options), setup))


def _restore(seats: int, options: dict[str, Any], state: dict[str, Any]) -> EuropeGame:
    return EuropeGame(restore(seats, options, state))


def _greedy(seed: int | str) -> Bot:
    from ._bots.greedy import GreedyBot

    return GreedyBot(seed)


def _expert(seed: int | str) -> Bot:
    from ._bots.expert import ExpertBot

    return ExpertBot(seed)


def _picture(view: Any, names: Sequence[str], seat: int) -> str:
    from ._picture import picture

    return picture(view, names, seat)


DEFINITION = Definition(
    id=EuropeGame.ruleset,
    name="Ticket to Ride: Europe",
    rules_version=EuropeGame.rules_version,
    min_seats=2,
    max_seats=5,
    options=OPTIONS,
    setup=SETUP,
    actions=FORMS,
    outputs=Outputs(
        board=Board,
        options=Options,
        view=View,
        score=Score,
        effect=Effect,
        concealed_action=ConcealedKeepTickets,
    ),
    refusals=REFUSALS,
    secret_setup=tuple(SETUP.optional),
    start=_start,
    restore=_restore,
    board=board,
    bots={"random": RandomBot, "greedy": _greedy, "expert": _expert},
    picture=_picture,
)
