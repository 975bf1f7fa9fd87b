"""All that a frontend needs to draw the board."""

from . import _shapes
from ._board import ROUTE_POINTS, Board, Route
from ._board_file import RouteEntry
from ._cards import STATION_PRICES
from ._deal import PRESETS
from ._position import TUNNEL_CARDS
from ._rules import FEWEST_FIRST_TICKETS, SEATS_FOR_BOTH_TRACKS
from ._scoring import LONGEST_PATH_POINTS, STATION_POINTS
from ._shapes import ColorKey, SeatColor

_TRACK_OFFSET = 10  # of each track of a double route, unless the map bends it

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
        "routes": [_route(board.routes[entry["id"]], entry) for entry in file["routes"]],
        "tickets": [
            {"id": t.id, "cities": list(t.cities), "points": t.points, "long": t.long}
            for t in board.tickets.values()
        ],
        "colors": [key.copy() for key in COLOR_KEYS],
        "gray": GRAY_KEY.copy(),
        "seat_colors": [color.copy() for color in SEAT_COLORS],
        "route_points": {str(length): ROUTE_POINTS[length] for length in lengths},
        "credit": file.get("credit", ""),
        "land": file.get("land", ""),
        "rules": {
            "station_costs": [cost.size for cost in STATION_PRICES],
            "unbuilt_station_points": STATION_POINTS,
            "longest_path_points": LONGEST_PATH_POINTS,
            "tunnel_cards": TUNNEL_CARDS,
            "opening_keep": FEWEST_FIRST_TICKETS,
            "double_route_seats": SEATS_FOR_BOTH_TRACKS,
            "presets": {name: options.copy() for name, options in PRESETS.items()},
        },
    }


def _route(route: Route, entry: RouteEntry) -> _shapes.Route:
    side = 0 if route.twin is None else -1 if route.id < route.twin else 1
    return {
        "id": route.id,
        "cities": list(route.cities),
        "length": route.length,
        "color": route.color,
        "tunnel": route.tunnel,
        "locomotives": route.locomotives,
        "points": route.points,
        "twin": route.twin,
        "bend": entry.get("bend", side * _TRACK_OFFSET),
    }
