"""The board as one seat sees it, and the cheapest ways across it."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from math import inf

from ..._kernel.bot import Bot
from .._board import Board, Route
from .._cards import CARDS
from .._network import networks_of
from .._rules import is_open
from .._shapes import View

# From each city: the cost of a step, the city that it reaches, and its route.
Exits = dict[str, list[tuple[float, str, Route]]]

_TICKETS_FOR_THE_BONUS = 4


class EuropeBot(Bot):
    """A bot that knows the board, which a view does not hold."""

    def __init__(self, board: Board, seed: int | str = 0) -> None:
        super().__init__(seed)
        self._board = board


class Outlook:
    """A seat's view, in the board's own terms."""

    def __init__(self, board: Board, view: View) -> None:
        if "seat" not in view:
            raise ValueError("A bot needs its seat's view, not the public one.")
        self.board, self.view = board, view
        self.seat = seat = view["seat"]
        self.hand = {card: view["hand"].get(card, 0) for card in CARDS}
        self.trains = view["seats"][seat]["trains"]
        self.stations = view["seats"][seat]["stations"]
        self.tickets = [board.tickets[ticket["id"]] for ticket in view["tickets"]]
        self.unjoined = [board.tickets[t["id"]] for t in view["tickets"] if not t["joined"]]
        holders, seats = view["routes"], len(view["seats"])
        self.own = [route for route in board.routes.values() if holders.get(route.id) == seat]
        self.networks = networks_of(self.own)
        self.free = [
            route
            for route in board.routes.values()
            if route.length <= self.trains and is_open(route, holders, seat, seats)
        ]
        self.station_cities = sorted(c for c, holder in view["stations"].items() if holder == seat)
        self.is_last_turn = view["turns_left"] is not None
        # What one more completed ticket is worth toward the bonus for the most.
        self.ticket_bonus = board.rules["most_tickets_points"] / _TICKETS_FOR_THE_BONUS


def exits_of(board: Board, routes: Iterable[Route], cost: Callable[[Route], float]) -> Exits:
    exits: Exits = {city: [] for city in board.cities}
    for route in routes:
        first, second = route.cities
        step = cost(route)
        exits[first].append((step, second, route))
        exits[second].append((step, first, route))
    return exits


def cheapest_way(exits: Exits, cities: tuple[str, str], paid: set[Route]) -> list[Route] | None:
    """The routes still to pay for on the cheapest way between two cities. None if it is cut."""
    start, goal = cities
    costs = {start: 0.0}
    came_by: dict[str, tuple[str, Route]] = {}
    frontier = [(0.0, start)]
    while frontier:
        cost, city = heappop(frontier)
        if city == goal:
            way = []
            while city != start:
                city, route = came_by[city]
                way.append(route)
            return [route for route in way if route not in paid]
        if cost == costs[city]:
            for step, onward, route in exits[city]:
                total = cost if route in paid else cost + step
                if total < costs.get(onward, inf):
                    costs[onward], came_by[onward] = total, (city, route)
                    heappush(frontier, (total, onward))
    return None
