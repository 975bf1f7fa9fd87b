"""The cheapest way between two cities: by own routes, free ones, and those that stations borrow."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from ._board import Board, Route

# A way's cost is one integer, whose digits in base 4096 are, from the most important: stations to
# build, trains, borrowed routes, and routes to claim.
_CLAIM, _LOAN, _TRAIN, _STATION = (1 << 12 * digit for digit in range(4))


class Way(NamedTuple):
    routes: list[Route]  # in order
    to_claim: list[Route]
    loans: dict[str, Route]  # by the city of the station


@lru_cache(maxsize=64)
def _exits(board: Board) -> dict[str, list[tuple[Route, str]]]:
    return {
        city: [(route, route.cities[route.cities[0] == city]) for route in routes]
        for city, routes in board.routes_at.items()
    }


class WayFinder:
    """The board as one seat may use it."""

    def __init__(self, board: Board, own: Collection[Route], free: Collection[Route]) -> None:
        self._exits = _exits(board)
        self._costs = {route: route.length * _TRAIN + _CLAIM for route in free}
        self._costs |= dict.fromkeys(own, 0)

    def cheapest(
        self,
        ends: tuple[str, str],
        lends: Mapping[str, Collection[Route]],
        built: Collection[str],
        most_trains: int = _STATION // _TRAIN - 1,
        most_stations: int = 0,
    ) -> Way | None:
        """Dijkstra's search. A station in a city of `lends` borrows one of the routes listed there.

        A station that is not `built` counts towards `most_stations`.
        """
        (start, goal), costs, order = ends, self._costs, count(1)
        too_long = (most_trains + 1) * _TRAIN
        # Each entry has the stations used so far, and the trail: (route, station, earlier trail).
        queue: list[tuple[int, int, str, tuple[str, ...], Any]] = [(0, 0, start, (), None)]
        settled: set[object] = set()
        while queue:
            cost, _, city, used, trail = heappop(queue)
            if city in settled:  # It was reached for less, and with every station to spare.
                continue
            if city == goal:
                return self._way(trail)
            state: object = city
            if used or most_stations:
                # Of the new stations, only one in this very city matters from here on.
                spent = frozenset([site for site in used if site == city or site in built])
                if (state := (city, spent, cost // _STATION)) in settled:
                    continue
            settled.add(state)
            for route, onward in self._exits[city]:
                if onward in settled:
                    continue
                if route in costs:
                    if (total := cost + costs[route]) % _STATION < too_long:
                        heappush(queue, (total, next(order), onward, used, (route, None, trail)))
                    continue
                for site in route.cities if lends else ():
                    if site not in used and route in lends.get(site, ()):
                        total = cost + _LOAN + _STATION * (site not in built)
                        if total // _STATION <= most_stations:
                            step = (route, site, trail)
                            heappush(queue, (total, next(order), onward, (*used, site), step))
        return None

    def _way(self, trail: Any) -> Way:
        steps = []
        while trail:
            *step, trail = trail
            steps.append(step)
        steps.reverse()
        return Way(
            [route for route, _ in steps],
            [route for route, _ in steps if self._costs.get(route)],
            {site: route for route, site in steps if site},
        )
