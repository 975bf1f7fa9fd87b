"""The map as an SVG, above the seats, the face-up cards and a key."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from .._kernel import svg
from .._kernel.svg import INK, MUTED, PAPER, Markup, group, tag, text
from ._board_view import COLOR_KEYS, GRAY_KEY, SEAT_COLORS
from ._picture_geometry import CAR_WIDTH, NAME_SIZE, Layout, name_place
from ._shapes import Board, City, ColorKey, Route, View

_WIDTH = 1600  # Any map is scaled to it, as five seats and the key need that room.
_KEYS: dict[str, ColorKey] = {key["id"]: key for key in (*COLOR_KEYS, GRAY_KEY)}
_DARK_COLORS = {"red", "green", "blue", "black", "locomotive"}

# Outlines and not characters, because an image viewer may have no font with these symbols.
_SYMBOLS = {
    "ring": "M-5,0a5,5 0 1 0 10,0a5,5 0 1 0-10,0ZM-3,0a3,3 0 1 1 6,0a3,3 0 1 1-6,0Z",
    "heart": "M0,5C-9,-1-3.5,-7.5 0,-2.5C3.5,-7.5 9,-1 0,5Z",
    "triangle": "M0,-5 5.5,4.5H-5.5Z",
    "diamond": "M0,-5.5 5,0 0,5.5-5,0Z",
    "star": "M0,-6 1.6,-1.9 6,-1.6 2.6,1.2 3.7,5.4 0,3-3.7,5.4-2.6,1.2-6,-1.6-1.6,-1.9Z",
    "cross": "M-1.7,-5H1.7V-1.7H5V1.7H1.7V5H-1.7V1.7H-5V-1.7H-1.7Z",
    "dot": "M-4.5,0a4.5,4.5 0 1 0 9,0a4.5,4.5 0 1 0-9,0Z",
    "square": "M-4,-4H4V4H-4Z",
    "asterisk": "M-1,-6H1V6H-1ZM4.7,-3.9l1,1.8-10.4,6-1,-1.8ZM-4.7,-3.9l10.4,6-1,1.8-10.4,-6Z",
    "dash": "M-4,-1H4V1H-4Z",
}


class Picture:
    """Draws one map. What is the same in every game is drawn once."""

    def __init__(self, title: str, board: Board) -> None:
        self._title, self._board, self._layout = title, board, Layout(board)

    def draw(self, view: View | None, names: Sequence[str], seat: int) -> str:
        """All seats share one map, so `seat` makes no difference."""
        scale = _WIDTH / self._board["width"]
        below = scale * self._board["height"]
        return svg.document(
            self._title,
            _WIDTH,
            below + 170,
            group(*self._map(view), transform=f"scale({scale:g})"),
            group(*_seats(view, names), transform=svg.placed(28, below + 46)),
            group(
                *_supply(view), *_key(self._board["routes"]), transform=svg.placed(28, below + 124)
            ),
            *_credit(self._board["credit"], below + 160),
        )

    def _map(self, view: View | None) -> Iterator[Markup]:
        layout, (land, routes, cities) = self._layout, self._empty_map
        holders, closed = (view["routes"], view["closed_routes"]) if view else ({}, [])
        yield land
        yield from (
            routes[route] for route in routes if route not in holders and route not in closed
        )
        yield group(*(routes[route] for route in closed), opacity=0.25)
        for route, holder in holders.items():
            yield _claimed_route(layout, layout.routes[route], holder)
        yield cities
        for city, holder in view["stations"].items() if view else ():
            yield _station(layout.cities[city], holder)

    @cached_property
    def _empty_map(self) -> tuple[Markup, dict[str, Markup], Markup]:
        routes = {route["id"]: _free_route(self._layout, route) for route in self._board["routes"]}
        return _land(self._board), routes, _cities(self._board["cities"])


def _land(board: Board) -> Markup:
    width, height = board["width"], board["height"]
    coast = board["land"] or f"M0,0H{width}V{height}H0Z"
    sea = tag("rect", width=width, height=height, fill="#cfe3ea")
    land = tag("path", d=coast, fill="#f5eedb", fill_rule="evenodd", stroke="#a9c6d0")
    return tag("svg", sea, land, width=width, height=height)


def _tile(color: str, width: float, height: float, transform: str, scale: float = 1) -> Markup:
    """A car or a card, with its colour's symbol."""
    key = _KEYS[color]
    box = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
    ink = "#fff" if color in _DARK_COLORS else INK
    return group(
        tag("rect", **box, rx=3, fill=key["hex"], stroke="#55514a"),
        tag("path", d=_SYMBOLS[key["symbol"]], fill=ink, transform=svg.placed(0, 0, scale=scale)),
        transform=transform,
    )


def _teeth(length: float, transform: str) -> Markup:
    """The edge of a tunnel, along one car."""
    path = f"M{svg.points((-length / 2, 0), (length / 2, 0))}"
    teeth = tag("path", d=path, stroke="#55514a", stroke_width=24, stroke_dasharray=length / 9)
    return group(teeth, transform=transform)


def _free_route(layout: Layout, route: Route) -> Markup:
    line = layout.track(route).path()
    parts = [tag("path", d=line, fill="none", stroke="#8d887c", stroke_width=2)]
    for index, car in enumerate(layout.cars(route)):
        place = svg.placed(car.x, car.y, car.angle)
        if route["tunnel"]:
            parts.append(_teeth(car.length, place))
        color = "locomotive" if index < route["locomotives"] else route["color"]
        parts.append(_tile(color, car.length, CAR_WIDTH, place))
    return group(*parts, data_route=route["id"])


def _claimed_route(layout: Layout, route: Route, seat: int) -> Markup:
    curve = layout.track(route)
    # Staggered, so that the marks of a double route do not cover each other.
    along = 0.5 if route["twin"] is None else 0.38 if route["id"] < route["twin"] else 0.62
    return group(
        tag("path", d=curve.path(), stroke="#fff", stroke_width=21),
        tag("path", d=curve.path(), stroke=SEAT_COLORS[seat]["hex"], stroke_width=16),
        tag("path", d=curve.path(), stroke="#fff", stroke_width=2.5, stroke_dasharray="9 7"),
        _roundel(seat, *curve.at(along)),
        fill="none",
        data_route=route["id"],
    )


def _marked(seat: int, outline: str, x: float, y: float) -> Markup:
    color = SEAT_COLORS[seat]
    return group(
        tag("path", d=outline, fill=color["hex"], stroke="#fff", stroke_width=2.5),
        text(color["mark"], 0, 6, 17, fill="#fff", font_weight="bold", text_anchor="middle"),
        transform=svg.placed(x, y),
    )


def _roundel(seat: int, x: float, y: float) -> Markup:
    return _marked(seat, "M-14,0a14,14 0 1 0 28,0a14,14 0 1 0-28,0Z", x, y)


def _station(city: City, seat: int) -> Markup:
    house = _marked(seat, "M0,-21 16,-7V14H-16V-7Z", city["x"], city["y"])
    return group(house, data_station=city["id"])


def _cities(cities: list[City]) -> Markup:
    dots, names = [], []
    for city in cities:
        dots.append(tag("circle", cx=city["x"], cy=city["y"], r=11))
        x, y, anchor = name_place(city)
        names.append(text(city["name"], x, y, NAME_SIZE, text_anchor=anchor))
    return group(
        group(*dots, fill="#fff", stroke=INK, stroke_width=4),
        # A halo drawn apart, as not every viewer knows `paint-order`.
        group(*names, stroke=PAPER, stroke_width=4, stroke_linejoin="round"),
        *names,
        font_weight="bold",
    )


def _seats(view: View | None, names: Sequence[str]) -> Iterator[Markup]:
    for seat, name in enumerate(names):
        x = 312 * seat
        yield _roundel(seat, x + 14, -7)
        yield svg.name_in(name, x + 38, 0, 22, 250)
        if view:
            facts = view["seats"][seat]
            words = f"Score {facts['score']} · trains {facts['trains']} · cards {facts['cards']}"
            yield text(words, x + 38, 26, 16, fill=MUTED)
            if view["turn_seat"] == seat:
                yield tag("rect", x=x + 38, y=35, width=250, height=4, rx=2)


def _supply(view: View | None) -> Iterator[Markup]:
    yield text(_progress(view), 0, 7, 20, font_weight="bold")
    for slot, card in enumerate(view["face_up"] if view else []):
        if card:
            yield _tile(card, 52, 36, svg.placed(300 + 60 * slot, 0), scale=2)


def _progress(view: View | None) -> str:
    if view is None:
        return "Waiting for players"
    if view["phase"] == "opening":
        return "Choosing tickets"
    if view["phase"] == "finished":
        return "Finished"
    return f"Turn {view['turn']}" + ("" if view["turns_left"] is None else ", last round")


def _key(routes: list[Route]) -> Iterator[Markup]:
    """Only what the map has."""
    if any(route["tunnel"] for route in routes):
        yield _teeth(40, svg.placed(828, 0))
        yield _tile("gray", 40, CAR_WIDTH, svg.placed(828, 0))
        yield text("Tunnel", 866, 6, 17)
    if any(route["locomotives"] for route in routes):
        yield _tile("locomotive", 40, CAR_WIDTH, svg.placed(990, 0))
        yield text("Ferry: needs a locomotive", 1020, 6, 17)
    if any(route["color"] == "gray" for route in routes):
        yield _tile("gray", 40, CAR_WIDTH, svg.placed(1300, 0))
        yield text("Any one colour", 1330, 6, 17)


def _credit(line: str, y: float) -> Iterator[Markup]:
    if line:
        yield text(line, _WIDTH - 20, y, 13, fill=MUTED, text_anchor="end")
