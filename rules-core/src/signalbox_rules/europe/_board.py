"""The board: cities, routes and tickets, read once at import."""

import json
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from ._cards import COLORS, Price, price
from ._shapes import RouteColor

ROUTE_POINTS = {1: 1, 2: 2, 3: 4, 4: 7, 6: 15, 8: 21}


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    id: str
    cities: tuple[str, str]
    length: int
    color: RouteColor
    tunnel: bool
    locomotives: int
    points: int
    twin: str | None
    ends: int  # its cities, as bits
    price: Price

    def __str__(self) -> str:
        return "–".join(CITY_NAMES[city] for city in self.cities)


@dataclass(frozen=True, slots=True, eq=False)
class Ticket:
    id: str
    cities: tuple[str, str]
    points: int
    long: bool
    ends: int


def read_data(name: str) -> Any:
    return json.loads((files(__package__) / "data" / f"{name}.json").read_text("utf-8"))


_DATA = read_data("board")

CITY_NAMES: dict[str, str] = {city["id"]: city["name"] for city in _DATA["cities"]}
CITY_BITS = {city: 1 << index for index, city in enumerate(CITY_NAMES)}


def _with_ends(row: dict[str, Any]) -> dict[str, Any]:
    first, second = row["cities"]
    return row | {"cities": (first, second), "ends": CITY_BITS[first] | CITY_BITS[second]}


def _route(row: dict[str, Any]) -> Route:
    tracks = [other["id"] for other in _DATA["routes"] if other["cities"] == row["cities"]]
    colors = COLORS if row["color"] == "gray" else (row["color"],)
    return Route(
        **_with_ends(row),
        points=ROUTE_POINTS[row["length"]],
        twin=next((track for track in tracks if track != row["id"]), None),
        price=price(row["length"], colors, row["locomotives"]),
    )


ROUTES: dict[str, Route] = {row["id"]: _route(row) for row in _DATA["routes"]}
TICKETS: dict[str, Ticket] = {row["id"]: Ticket(**_with_ends(row)) for row in _DATA["tickets"]}
REGULAR_TICKETS = tuple(ticket.id for ticket in TICKETS.values() if not ticket.long)
LONG_TICKETS = tuple(ticket.id for ticket in TICKETS.values() if ticket.long)
ROUTES_AT = {
    city: tuple(route for route in ROUTES.values() if city in route.cities) for city in CITY_NAMES
}
