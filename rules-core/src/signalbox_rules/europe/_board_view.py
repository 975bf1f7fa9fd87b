"""All that a frontend needs to draw the board."""

from copy import deepcopy

from . import _shapes
from ._board import Board, Route
from ._board_file import RouteEntry
from ._picture_geometry import CAR_WIDTH
from ._shapes import ColorKey, SeatColor

_TRACK_OFFSET = 10  # of each track of a double route, from the line or curve between them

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


def board_view(board: Board) -> _shapes.Board:
    file, lengths = board.file, sorted({route.length for route in board.routes.values()})
    entries = {entry["id"]: entry for entry in file["routes"]}
    return {
        "width": file["width"],
        "height": file["height"],
        "cities": [
            {
                "id": city["id"],
                "name": city["name"],
                "lat": city.get("lat", 0),
                "lon": city.get("lon", 0),
                "x": city["x"],
                "y": city["y"],
                "label": city.get("label", "n"),
            }
            for city in file["cities"]
        ],
        "routes": [_route(route, _bend(route, entries)) for route in board.routes.values()],
        "tickets": [
            {"id": t.id, "cities": list(t.cities), "points": t.points, "long": t.long}
            for t in board.tickets.values()
        ],
        "colors": [key.copy() for key in COLOR_KEYS if key["id"] in board.rules["deck"]],
        "gray": GRAY_KEY.copy(),
        "seat_colors": [color.copy() for color in SEAT_COLORS],
        "route_points": {str(length): board.route_points[length] for length in lengths},
        "credit": file.get("credit", ""),
        "land": file.get("land", ""),
        "rules": deepcopy(board.rules),
    }


def _bend(route: Route, entries: dict[str, RouteEntry]) -> float:
    """Tracks that would cover each other, as with one bend for both, go side by side."""
    own = entries[route.id].get("bend")
    if route.twin is None:
        return own or 0
    offset = -_TRACK_OFFSET if route.id < route.twin else _TRACK_OFFSET
    other = entries[route.twin].get("bend")
    if own is None or other is None:
        return (own or other or 0) + offset
    return own if abs(own - other) >= CAR_WIDTH else (own + other) / 2 + offset


def _route(route: Route, bend: float) -> _shapes.Route:
    return {
        "id": route.id,
        "cities": list(route.cities),
        "length": route.length,
        "color": route.color,
        "tunnel": route.tunnel,
        "locomotives": route.locomotives,
        "points": route.points,
        "twin": route.twin,
        "bend": bend,
    }
