"""Ways across the board for tickets: by free routes, and by rivals' routes with stations."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from random import Random

from .._board import Board, Route, Ticket
from .._network import length_of
from .outlook import Exits, Outlook, cheapest_way, exits_of

# Each attempt weighs the routes differently. The variations are the same at every move, so that
# a good plan is found again and the bot keeps to it.
ATTEMPTS = 10
SHORTEST = 1  # the attempt that only saves trains
_NEW_STATION_COSTS = (9.0, 14.0, 5.0)


@lru_cache
def _variations(board: Board) -> list[dict[Route, float]]:
    random, routes = Random(0), board.routes.values()
    return [
        {route: 1 + (attempt > SHORTEST) * (random.random() - 0.5) for route in routes}
        for attempt in range(ATTEMPTS)
    ]


class Ways:
    def __init__(self, outlook: Outlook, rival_routes: Sequence[Route]) -> None:
        self._outlook, self._variations = outlook, _variations(outlook.board)
        self._built = set(outlook.station_cities)
        self._loans = {
            route: cities
            for route in rival_routes
            if (cities := [city for city in route.cities if self._can_borrow_at(city)])
        }
        self._exits: dict[int, Exits] = {}
        self.merits = {route: self._merit(route) for route in outlook.free}

    def _can_borrow_at(self, city: str) -> bool:
        if city in self._outlook.view["stations"]:
            return city in self._built
        return self._outlook.stations > 0

    def _merit(self, route: Route) -> float:
        """A rough worth of a free route on its own: its points, less the cards it takes."""
        held = max(map(self._outlook.hand.__getitem__, route.price.colors))
        cards = route.length + route.tunnel + route.locomotives / 2
        return route.points - 1.6 * cards + 0.7 * min(route.length, held)

    def find(self, ticket: Ticket, needed: Sequence[Route], attempt: int) -> list[Route] | None:
        """What the ticket adds to the routes needed already. None if it is out of reach."""
        outlook = self._outlook
        if attempt not in self._exits:
            routes = [*outlook.own, *outlook.free, *self._loans]
            self._exits[attempt] = exits_of(outlook.board, routes, lambda r: self._cost(r, attempt))
        way = cheapest_way(self._exits[attempt], ticket.cities, {*outlook.own, *needed})
        if way is None or length_of(self.to_claim([*needed, *way])) > outlook.trains:
            return None
        return None if self.sites([*needed, *way]) is None else way

    def _cost(self, route: Route, attempt: int) -> float:
        if route in self._loans:
            is_new = self._built.isdisjoint(route.cities)
            return _NEW_STATION_COSTS[attempt % len(_NEW_STATION_COSTS)] if is_new else 0.5
        if attempt % 2 == SHORTEST:
            cost = route.length + 0.6 + 0.4 * route.tunnel
        else:  # Save turns, and earn points on the way.
            cost = max(0.3, 2.2 - self.merits.get(route, 0) / 2)
        return cost * self._variations[attempt][route]

    def to_claim(self, needed: Sequence[Route]) -> tuple[Route, ...]:
        return tuple([route for route in needed if route not in self._loans])

    def sites(self, needed: Sequence[Route]) -> tuple[str, ...] | None:
        """Where to build so that each rival's route has a station of its own. None if nowhere."""
        loans = [self._loans[route] for route in needed if route in self._loans]
        if len(loans) > self._outlook.stations + len(self._built):
            return None
        choices = [
            tuple([city for city in cities if city not in self._built])
            for cities in product(*loans)
            if len(set(cities)) == len(cities)
        ]
        return min((c for c in choices if len(c) <= self._outlook.stations), key=len, default=None)
