"""The ruleset for any map, and Europe's own."""

from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any

from .._kernel.bot import RandomBot
from .._kernel.definition import Definition, Shapes
from .._kernel.errors import InvalidInput, printable
from .._kernel.reading import reader
from .._kernel.refusals import camel_case
from .._kernel.schema import Range
from . import _progress_shapes, _shapes, _snapshot
from ._actions import ACTIONS
from ._board import Board
from ._board_file import open_board, read_board
from ._board_view import SEAT_COLORS, board_view
from ._bots.beginner import BeginnerBot
from ._bots.expert import ExpertBot, SkilledBot
from ._bots.greedy import GreedyBot
from ._deal import check_cards_suffice, check_tickets_suffice, deal, setup_shape
from ._from_view import from_view
from ._game import EuropeGame
from ._options import options_shape, rematch_options
from ._picture import Picture
from ._refusals import REFUSALS

_MIN_SEATS = 2
_LARGE_MAP_ROUTES = 150
_read_max_seats = reader(Annotated[int, Range(_MIN_SEATS, len(SEAT_COLORS))])


def define(
    board: Mapping[str, Any] | str | Path | Traversable,
    *,
    id: str,
    name: str,
    schema_prefix: str | None = None,
    rules_version: int = 1,
    max_seats: int = len(SEAT_COLORS),
) -> Definition:
    """Europe's rules, bots and picture on this map. Raises InvalidInput if the map is faulty.

    `board` is a JSON file, or what one would hold.
    `schema_prefix` starts the names of its JSON Schemas, and is by default the id in camel case.
    """
    max_seats = _read_max_seats(max_seats, "/max_seats")
    held = _checked(Path(board) if isinstance(board, str) else board, max_seats)
    picture, is_large = Picture(name, board_view(held)), len(held.routes) > _LARGE_MAP_ROUTES
    if is_large:  # The first drawing is slow, and a server must not do it for a request.
        picture.draw(None, (), 0)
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
            options_request=options_shape(held.rules["options"], max_seats),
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
        from_view=lambda *given: EuropeGame(definition, from_view(held, *given)),
        rematch_options=rematch_options,
        board=partial(board_view, held),
        bots={
            "random": RandomBot,
            "beginner": partial(BeginnerBot, held),
            "greedy": partial(GreedyBot, held),
            "skilled": partial(SkilledBot, held),
            "expert": partial(ExpertBot, held),
        },
        bot_descriptions={
            "random": "Plays by chance. It is for tests, and is no opponent.",
            "beginner": "Sticks to its first tickets and short routes. A fair first opponent.",
            "greedy": "Builds straight toward its tickets, and draws more.",
            "skilled": "Plans all of its trains, and leaves you alone.",
            "expert": "Plans, blocks and hurries you. Hard to beat.",
        },
        stand_in_bot="greedy",
        quick_bots=("random",) if is_large else ("random", "beginner", "greedy"),
        picture=picture.draw,
    )
    return definition


def _checked(given: Any, seats: int) -> Board:
    is_file = isinstance(given, Traversable)
    try:
        board = Board(read_board(open_board(given) if is_file else given))
        check_tickets_suffice(board, seats)
        cards = board.rules["options"]["starting_cards"]
        check_cards_suffice(board, seats, cards, "/board/rules/options")
    except InvalidInput as error:
        if not is_file:
            raise
        raise InvalidInput(error.pointer, f"{printable(str(given))}: {error.detail}") from None
    return board


def _examples(board: Board) -> dict[str, dict[str, Any]]:
    route = next(iter(board.routes.values()))
    return {
        "keep_tickets": {"tickets": sorted(board.regular_tickets[: board.rules["opening_keep"]])},
        "claim_route": {"route": route.id, "cards": dict(route.price.payments[0])},
        "build_station": {"city": route.cities[0], "cards": {"blue": 1}},
    }


DEFINITION = define(
    files(__package__) / "data" / "board.json",
    id="europe",
    name="Ticket to Ride: Europe",
)
