"""The numbers that a map may print in place of Europe's."""

from typing import Annotated, Any, Literal, TypedDict, cast, get_args

from .._kernel.schema import Json, Range, Size
from ._cards import CARDS, COLORS, LOCOMOTIVE
from ._options import PRESETS, MapOptions, filled_in
from ._shapes import Card, RouteColor, Rules

LONGEST_ROUTE = 9
MOST_OF_A_CARD = 50

_OTHER_NAMES = {"grey": "gray", "purple": "pink"}


def _color(colors: Any) -> Any:
    """The shape of one of these colours, under our name for it or another usual one."""
    others = [name for name, color in _OTHER_NAMES.items() if color in get_args(colors)]
    written: Any = Literal[colors, *others]
    return Json(written, lambda name: _OTHER_NAMES.get(name, name), str)


WrittenColor = Annotated[RouteColor, _color(RouteColor)]
_WrittenCard = Annotated[Card, _color(Card)]
_Points = Annotated[int, Range(0, 100)]
# A key of JSON is text, and in Python a length is as likely to be a number.
_Length = Annotated[str, Json(Any, str, str)]


class RulesEntry(TypedDict, total=False):
    station_costs: Annotated[list[Annotated[int, Range(1, LONGEST_ROUTE)]], Size(0, 3)]
    unbuilt_station_points: _Points
    longest_path_points: _Points
    most_tickets_points: _Points
    tunnel_cards: Annotated[int, Range(1, 6)]
    opening_tickets: Annotated[int, Range(1, 7)]
    opening_keep: Annotated[int, Range(1, 8)]
    opening_returns: bool
    draw_returns: bool
    double_route_seats: Annotated[int, Range(2, 6)]
    deck: dict[_WrittenCard, Annotated[int, Range(0, MOST_OF_A_CARD)]]
    route_points: dict[_Length, _Points]
    options: MapOptions


EUROPE: RulesEntry = {
    "station_costs": [1, 2, 3],
    "unbuilt_station_points": 4,
    "longest_path_points": 10,
    "most_tickets_points": 0,
    "tunnel_cards": 3,
    "opening_tickets": 3,
    "opening_keep": 2,
    "opening_returns": False,
    "draw_returns": True,
    "double_route_seats": 4,
    "deck": {**dict.fromkeys(COLORS, 12), LOCOMOTIVE: 14},
    "route_points": {"1": 1, "2": 2, "3": 4, "4": 7, "5": 10, "6": 15, "7": 18, "8": 21, "9": 27},
    "options": {},
}


def rules_of(written: RulesEntry) -> Rules:
    """A map's whole rules: Europe's, wherever it says nothing."""
    rules: Any = EUROPE | written
    deck, options = rules["deck"], rules["options"]
    del rules["route_points"]  # Routes carry their points.
    return cast(
        Rules,
        rules
        | {
            "unbuilt_station_points": rules["unbuilt_station_points"] * any(rules["station_costs"]),
            "deck": {card: deck[card] for card in CARDS if deck.get(card)},
            "options": filled_in(options),
            "presets": {name: filled_in(options | {"preset": name}) for name in PRESETS},
        },
    )


def points_by_length(written: RulesEntry) -> dict[int, int]:
    table = EUROPE["route_points"] | written.get("route_points", {})
    return {int(length): points for length, points in table.items()}
