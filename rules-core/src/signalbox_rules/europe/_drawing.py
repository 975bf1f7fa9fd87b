"""All that a frontend needs to draw the board."""

from functools import cache
from typing import Any

from ._board import ROUTE_POINTS, ROUTES, TICKETS, read_data
from ._shapes import Board, ColorKey, SeatColor

CREDIT = "City coordinates are from GeoNames (geonames.org), under CC BY 4.0."

COLOR_KEYS: tuple[ColorKey, ...] = (
    {"id": "white", "hex": "#f7f4ea", "symbol": "ring", "glyph": "○"},
    {"id": "pink", "hex": "#ee8fc4", "symbol": "heart", "glyph": "♥"},
    {"id": "red", "hex": "#c9302c", "symbol": "triangle", "glyph": "▲"},
    {"id": "orange", "hex": "#f08a24", "symbol": "diamond", "glyph": "◆"},
    {"id": "yellow", "hex": "#f5d63d", "symbol": "star", "glyph": "★"},
    {"id": "green", "hex": "#2b7d46", "symbol": "cross", "glyph": "✚"},
    {"id": "blue", "hex": "#2468c4", "symbol": "dot", "glyph": "●"},
    {"id": "black", "hex": "#26262b", "symbol": "square", "glyph": "■"},
    {"id": "locomotive", "hex": "#7a52b8", "symbol": "asterisk", "glyph": "✱"},
)
GRAY_KEY: ColorKey = {"id": "gray", "hex": "#b4b2ab", "symbol": "dash", "glyph": "–"}

# Named unlike any card, so that "the red route" can only mean one thing.
SEAT_COLORS: tuple[SeatColor, ...] = (
    {"id": "crimson", "hex": "#a4133c", "mark": "A"},
    {"id": "navy", "hex": "#173f8a", "mark": "B"},
    {"id": "teal", "hex": "#00766c", "mark": "C"},
    {"id": "ochre", "hex": "#946200", "mark": "D"},
    {"id": "violet", "hex": "#7b2cbf", "mark": "E"},
)


@cache
def _sources() -> tuple[Any, Any]:
    return read_data("board")["cities"], read_data("layout")


def board() -> Board:
    cities, layout = _sources()
    return {
        "width": layout["width"],
        "height": layout["height"],
        "cities": [city | layout["cities"][city["id"]] for city in cities],
        "routes": [
            {
                "id": route.id,
                "cities": list(route.cities),
                "length": route.length,
                "color": route.color,
                "tunnel": route.tunnel,
                "locomotives": route.locomotives,
                "points": route.points,
                "twin": route.twin,
                "bend": layout["bends"].get(route.id, 0),
            }
            for route in ROUTES.values()
        ],
        "tickets": [
            {"id": t.id, "cities": list(t.cities), "points": t.points, "long": t.long}
            for t in TICKETS.values()
        ],
        "colors": [key.copy() for key in COLOR_KEYS],
        "gray": GRAY_KEY.copy(),
        "seat_colors": [color.copy() for color in SEAT_COLORS],
        "route_points": {str(length): points for length, points in ROUTE_POINTS.items()},
        "credit": CREDIT,
    }
