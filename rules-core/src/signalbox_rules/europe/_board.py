"""A map as the engine uses it. A game holds its board, and nothing here names a city."""

from dataclasses import dataclass
from functools import cached_property

from ._actions import BuildStation, ClaimRoute
from ._board_file import BoardFile, RouteEntry, twins_in
from ._cards import COLORS, Payment, Price, price, spread, to_payment
from ._map_rules import points_by_length, rules_of
from ._menu import Menu
from ._shapes import RouteColor


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    id: str
    name: str
    cities: tuple[str, str]
    length: int
    color: RouteColor
    tunnel: bool
    locomotives: int
    points: int
    twin: str | None
    both_tracks_seats: int  # the fewest seats with which it and its twin can both be claimed
    ends: int  # its cities, as bits
    price: Price


@dataclass(frozen=True, slots=True, eq=False)
class Ticket:
    id: str
    cities: tuple[str, str]
    points: int
    long: bool
    ends: int


class Board:
    """Cities, routes and tickets by id, in the order of a file that has been checked."""

    def __init__(self, file: BoardFile) -> None:
        self.file = file
        self.rules = rules_of(file.get("rules", {}))
        self.route_points = points_by_length(file.get("rules", {}))
        self.deck = spread(to_payment(self.rules["deck"]))
        self.station_prices = [price(cost, COLORS) for cost in self.rules["station_costs"]]
        self.cities = {city["id"]: city["name"] for city in file["cities"]}
        self.city_numbers = {city: number for number, city in enumerate(self.cities)}
        twins = twins_in(file)
        self.routes = {row["id"]: self._route(row, twins.get(row["id"])) for row in file["routes"]}
        self.double_routes = [route for route in self.routes.values() if route.twin]
        self.routes_at = {
            city: tuple(route for route in self.routes.values() if city in route.cities)
            for city in self.cities
        }
        self.tickets = {
            row["id"]: Ticket(
                id=row["id"],
                cities=(row["cities"][0], row["cities"][1]),
                points=row["points"],
                long=row.get("long", False),
                ends=self._ends(row["cities"]),
            )
            for row in file["tickets"]
        }
        self.regular_tickets = tuple(t.id for t in self.tickets.values() if not t.long)
        self.long_tickets = tuple(t.id for t in self.tickets.values() if t.long)
        self.opening_offer = self.rules["opening_tickets"] + bool(self.long_tickets)
        # Built now, as on a very large map it would hold up the first game.
        self.claims = Menu(
            {route.id: route.price for route in self.routes.values()},
            lambda route, cards: ClaimRoute._unchecked(route=route, cards=cards),
        )

    def station_price(self, stations_left: int) -> Price:
        return self.station_prices[-stations_left]

    def _ends(self, cities: list[str]) -> int:
        return sum(1 << self.city_numbers[city] for city in cities)

    def _route(self, row: RouteEntry, twin: str | None) -> Route:
        (first, second), length, color = row["cities"], row["length"], row["color"]
        locomotives = row.get("locomotives", 0)
        return Route(
            id=row["id"],
            name=f"{self.cities[first]}–{self.cities[second]}",
            cities=(first, second),
            length=length,
            color=color,
            tunnel=row.get("tunnel", False),
            locomotives=locomotives,
            points=self.route_points[length],
            twin=twin,
            both_tracks_seats=self.rules["double_route_seats"],
            ends=self._ends(row["cities"]),
            price=price(length, COLORS if color == "gray" else (color,), locomotives),
        )

    @cached_property
    def stations(self) -> dict[Price, Menu[list[BuildStation]]]:
        """By price. An item is the building of a station in each city, with the same cards."""

        def everywhere(_: str, cards: Payment) -> list[BuildStation]:
            return [BuildStation._unchecked(city=city, cards=cards) for city in self.cities]

        return {cost: Menu({"station": cost}, everywhere) for cost in self.station_prices}
