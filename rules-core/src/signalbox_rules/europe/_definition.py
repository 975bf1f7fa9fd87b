"""The ruleset for any map, and Europe's own."""

import json
from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from typing import Annotated, Any

from .._kernel.bot import RandomBot
from .._kernel.definition import Definition, Shapes
from .._kernel.reading import reader
from .._kernel.refusals import camel_case
from .._kernel.schema import Range
from . import _progress_shapes, _shapes, _snapshot
from ._actions import ACTIONS
from ._board import Board
from ._board_file import read_board
from ._board_view import SEAT_COLORS, board_view
from ._bots.expert import ExpertBot
from ._bots.greedy import GreedyBot
from ._deal import check_cards_suffice, check_tickets_suffice, deal, setup_shape
from ._game import EuropeGame
from ._options import options_shape, rematch_options
from ._picture import Picture
from ._refusals import REFUSALS

_MIN_SEATS = 2
_read_max_seats = reader(Annotated[int, Range(_MIN_SEATS, len(SEAT_COLORS))])


def define(
    board: Mapping[str, Any],
    *,
    id: str,
    name: str,
    schema_prefix: str | None = None,
    rules_version: int = 1,
    max_seats: int = len(SEAT_COLORS),
) -> Definition:
    """Europe's rules, bots and picture on this map. Raises InvalidInput if the map is faulty.

    `schema_prefix` starts the names of its JSON Schemas, and is by default the id in camel case.
    """
    max_seats = _read_max_seats(max_seats, "/max_seats")
    held = Board(read_board(board))
    defaults = held.rules["options"]
    check_tickets_suffice(held, max_seats)
    check_cards_suffice(held, max_seats, defaults["starting_cards"], "/board/rules/options")
    definition: Definition = Definition(
        id=id,
        name=name,
        family="europe",
        schema_prefix=schema_prefix or camel_case(id.replace("-", "_")),
        rules_version=rules_version,
        min_seats=_MIN_SEATS,
        max_seats=max_seats,
        actions=ACTIONS,
        examples=_examples(held),
        refusals=REFUSALS,
        shapes=Shapes(
            options_request=options_shape(defaults, max_seats),
            setup=setup_shape(held),
            options=_shapes.Options,
            board=_shapes.Board,
            view=_shapes.View,
            score=_shapes.Score,
            effect=_shapes.Effect,
            private_effect=_shapes.PrivateEffect,
            concealed_action=_shapes.ConcealedKeepTickets,
            progress=_progress_shapes.Progress,
            preview=_progress_shapes.Preview,
        ),
        secret_setup=("train_cards", "tickets", "long_tickets"),
        start=lambda *given: EuropeGame(definition, deal(held, *given)),
        load=lambda saved: EuropeGame(definition, _snapshot.read(held, saved)),
        rematch_options=rematch_options,
        board=partial(board_view, held),
        bots={
            "random": RandomBot,
            "greedy": partial(GreedyBot, held),
            "expert": partial(ExpertBot, held),
        },
        stand_in_bot="greedy",
        picture=Picture(name, board_view(held)).draw,
    )
    return definition


def _examples(board: Board) -> dict[str, dict[str, Any]]:
    route = next(iter(board.routes.values()))
    return {
        "keep_tickets": {"tickets": sorted(board.regular_tickets[: board.rules["opening_keep"]])},
        "claim_route": {"route": route.id, "cards": dict(route.price.payments[0])},
        "build_station": {"city": route.cities[0], "cards": {"blue": 1}},
    }


DEFINITION = define(
    json.loads((files(__package__) / "data" / "board.json").read_bytes()),
    id="europe",
    name="Ticket to Ride: Europe",
)
