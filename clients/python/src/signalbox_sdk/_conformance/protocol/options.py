"""Defaults and limits of the rulesets' options, and deals that cannot be."""

from typing import Any

from ..expectations import during, expect, show
from ..games import Games
from .fixtures import ADA, SHORT_GAME, europe, keep_tickets, london, resign

_HOUSE = {
    "trains": 24,
    "starting_cards": 5,
    "tickets_drawn": 1,
    "failed_tunnel": "lose_cards",
    "last_round_trains": 3,
}
_PUBLISHED = {
    "trains": 45,
    "starting_cards": 4,
    "tickets_drawn": 3,
    "failed_tunnel": "keep_cards",
    "last_round_trains": 2,
}
_RANGES = {
    "trains": (10, 45),
    "starting_cards": (0, 8),
    "tickets_drawn": (1, 3),
    "last_round_trains": (0, 5),
}


def london_defaults(games: Games) -> None:
    """London's options are off unless asked for, and the game shows them all."""
    _expect_options(games, london(), {"objectives": False, "powers": False})
    _expect_options(games, london(options={"powers": True}), {"objectives": False, "powers": True})


def europe_presets(games: Games) -> None:
    """Europe plays the house preset by default, and a single value overrides a preset."""
    _expect_options(games, europe(), _HOUSE)
    _expect_options(games, europe(options={"preset": "published"}), _PUBLISHED)
    options = {"preset": "published", "trains": 30}
    _expect_options(games, europe(options=options), _PUBLISHED | {"trains": 30})


def europe_ranges(games: Games) -> None:
    """Each of Europe's numbers takes both ends of its range and nothing beyond them."""
    for name, (lowest, highest) in _RANGES.items():
        for value in (lowest, highest):
            _expect_options(games, europe(options={name: value}), {name: value})
        for value in (lowest - 1, highest + 1):
            _expect_invalid(games, europe(options={name: value}))


def first_seat_moves_on(games: Games) -> None:
    """Europe's `first_seat` takes the first turn, and a rematch passes that to the next seat."""
    _expect_options(games, europe(), {"first_seat": 0})
    _expect_invalid(games, europe(options={"first_seat": 2}))
    table = games.create(europe(options={"first_seat": 1}))
    keep_tickets(table)
    expect("to_act", [1], table.view().get("to_act"))
    resign(table, 0)
    rematch = games.rematch(table, table.token(0)).view()
    expect("the rematch's options", {"first_seat": 0}, rematch.get("options"))


def unknown_options(games: Games) -> None:
    """An unknown option, or a value of the wrong kind, is refused."""
    _expect_invalid(games, london(options={"trains": 24}))
    _expect_invalid(games, london(options={"powers": 1}))
    _expect_invalid(games, europe(options={"preset": "tournament"}))
    _expect_invalid(games, europe(options={"failed_tunnel": "retry"}))
    _expect_invalid(games, europe(options={"trains": 24.5}))


def seat_counts(games: Games) -> None:
    """London takes 1 to 4 seats, and Europe 2 to 5."""
    for body in (london(), london(*[ADA] * 4), europe(), europe(*[ADA] * 5)):
        games.create(body)
    for body in (london() | {"seats": []}, london(*[ADA] * 5), europe(ADA), europe(*[ADA] * 6)):
        _expect_invalid(games, body)


def impossible_deals(games: Games) -> None:
    """A seed has 1 to 128 characters, and a setup can pin only the cards that the game has."""
    games.create(london(seed="x" * 128))
    for body in (
        london(seed=""),
        london(seed="x" * 129),
        london(setup={"pencils": ["blue"] * 4}),
        london(setup=SHORT_GAME | {"decks": [["switch"] * 11] * 4}),
        europe(setup={"train_cards": ["red"] * 13}),
        europe(setup={"tickets": ["berlin-roma"] * 2}),
    ):
        _expect_invalid(games, body)


def _expect_options(games: Games, body: dict[str, Any], options: dict[str, Any]) -> None:
    with during(f"creating {show(body)}"):
        expect("options", options, games.create(body).created.get("game", "options"))


def _expect_invalid(games: Games, body: dict[str, Any]) -> None:
    with during(f"creating {show(body)}"):
        games.try_create(body).refused("invalid_request")
