"""Where a route's track and cars lie on the map, and where a city's name goes."""

import math
from typing import NamedTuple

from .._kernel import svg
from .._kernel.svg import Point
from ._shapes import Board, City, Route

CAR_WIDTH = 16
NAME_SIZE = 19
_CITY_ROOM = 21  # kept free of cars round a city's centre
_LONGEST_CAR = 44
_CAR_GAP = 5


class Car(NamedTuple):
    x: float
    y: float
    angle: float  # in degrees, never upside down
    length: float


class Track(NamedTuple):
    """A quadratic curve."""

    start: Point
    control: Point
    end: Point

    def at(self, t: float) -> Point:
        x, y = (
            (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end
            for start, control, end in zip(*self, strict=True)
        )
        return x, y

    def path(self) -> str:
        return f"M{svg.points(self.start)}Q{svg.points(self.control, self.end)}"


class Layout:
    def __init__(self, board: Board) -> None:
        self.cities = {city["id"]: city for city in board["cities"]}
        self.routes = {route["id"]: route for route in board["routes"]}

    def track(self, route: Route) -> Track:
        """A positive `bend` is to the right, going from the route's first city to its second."""
        a, b = (self.cities[city] for city in route["cities"])
        dx, dy = b["x"] - a["x"], b["y"] - a["y"]
        span = math.hypot(dx, dy)

        def beside(t: float, offset: float) -> Point:
            return a["x"] + t * dx - offset * dy / span, a["y"] + t * dy + offset * dx / span

        # The two tracks of a double route stay side by side all the way.
        shift = (route["bend"] - self.routes[route["twin"]]["bend"]) / 2 if route["twin"] else 0
        return Track(beside(0, shift), beside(0.5, 2 * route["bend"] - shift), beside(1, shift))

    def cars(self, route: Route) -> list[Car]:
        curve = self.track(route)
        span = sum(math.dist(curve.at(i / 8), curve.at((i + 1) / 8)) for i in range(8))
        room = (span - 2 * _CITY_ROOM) / route["length"]
        pitch = min(max(room, 2 * _CAR_GAP), _LONGEST_CAR + _CAR_GAP)
        result = []
        for index in range(route["length"]):
            t = 0.5 + (index - (route["length"] - 1) / 2) * pitch / span
            (x0, y0), (x1, y1) = curve.at(t - 0.01), curve.at(t + 0.01)
            angle = (math.degrees(math.atan2(y1 - y0, x1 - x0)) + 90) % 180 - 90
            result.append(Car(*curve.at(t), angle, pitch - _CAR_GAP))
        return result


def name_place(city: City) -> tuple[float, float, str]:
    """The x, baseline and `text-anchor` of a city's name."""
    side = city["label"]
    across, down = ("e" in side) - ("w" in side), ("s" in side) - ("n" in side)
    gap = 12 if across and down else 17
    anchor = ("end", "middle", "start")[across + 1]
    return city["x"] + across * gap, city["y"] + down * (gap + 9) + 7, anchor
