"""The board: cities, routes and tickets, read once at import."""

import json
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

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

    def __str__(self) -> str:
        return "–".join(CITY_NAMES[city] for city in self.cities)


@dataclass(frozen=True, slots=True, eq=False)
class Ticket:
    id: str
    cities: tuple[str, str]
    points: int
    long: bool


def read_data(name: str) -> Any:
    return json.loads((files(__package__) / "data" / f"{name}.json").read_text("utf-8"))


def _read_routes(rows: list[dict[str, Any]]) -> dict[str, Route]:
    tracks: dict[tuple[str, str], list[str]] = {}
    for row in rows:
        tracks.setdefault(tuple(row["cities"]), []).append(row["id"])
    routes = {}
    for row in rows:
        cities = tuple(row["cities"])
        twin = next((other for other in tracks[cities] if other != row["id"]), None)
        derived = {"cities": cities, "points": ROUTE_POINTS[row["length"]], "twin": twin}
        routes[row["id"]] = Route(**row | derived)
    return routes


_DATA = read_data("board")

CITY_NAMES: dict[str, str] = {city["id"]: city["name"] for city in _DATA["cities"]}
ROUTES = _read_routes(_DATA["routes"])
TICKETS: dict[str, Ticket] = {
    row["id"]: Ticket(**row | {"cities": tuple(row["cities"])}) for row in _DATA["tickets"]
}
REGULAR_TICKETS = tuple(ticket.id for ticket in TICKETS.values() if not ticket.long)
LONG_TICKETS = tuple(ticket.id for ticket in TICKETS.values() if ticket.long)
ROUTES_AT = {
    city: tuple(route for route in ROUTES.values() if city in route.cities) for city in CITY_NAMES
}
