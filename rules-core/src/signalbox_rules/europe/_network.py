"""What a set of routes joins, and the longest path along it."""

from collections.abc import Iterable, Sequence

from ._board import Route
from ._path_search import longest_sets

# Each network is the bits of cities that are joined to one another.
Networks = tuple[int, ...]
# For each city: a route's bit in a set of routes, the city that it leads to, and the route.
_Exits = dict[str, list[tuple[int, str, Route]]]

_MOST_LOOPS_TO_WALK = 3  # Walking every path is quickest, until the loops multiply them.
# Of equally long paths, the first by its start and then route by route is shown. That holds for
# any network on Europe's map. A larger mesh has thousands, and shows the first that is found.
_MOST_ROUTES_FOR_TIES = 25
_MOST_TIES = 64


def extend(networks: Networks, ends: int) -> Networks:
    """The networks after a route between these ends is added."""
    apart = []
    for network in networks:
        if network & ends:
            ends |= network
        else:
            apart.append(network)
    return (*apart, ends)


def networks_of(routes: Iterable[Route], networks: Networks = ()) -> Networks:
    for route in routes:
        networks = extend(networks, route.ends)
    return networks


def joins(networks: Networks, ends: int) -> bool:
    for network in networks:
        if network & ends:
            return network & ends == ends
    return False


def length_of(routes: Iterable[Route]) -> int:
    return sum([route.length for route in routes])


def longest_path(routes: Sequence[Route]) -> list[Route]:
    """The routes, in order, of a longest path that uses none twice."""
    parts = [[route for route in routes if route.ends & network] for network in networks_of(routes)]
    best: list[Route] = []
    best_rank = (0, 0)  # Of equally long paths, that of the earlier network is shown.
    for most, earliness in sorted(((length_of(p), -i) for i, p in enumerate(parts)), reverse=True):
        if (most, earliness) > best_rank:
            path = _longest_within(parts[-earliness])
            if (rank := (length_of(path), earliness)) > best_rank:
                best, best_rank = path, rank
    return best


def _longest_within(routes: list[Route]) -> list[Route]:
    exits: _Exits = {}
    for index, route in enumerate(routes):
        first, second = route.cities
        exits.setdefault(first, []).append((1 << index, second, route))
        exits.setdefault(second, []).append((1 << index, first, route))
    # A path that cannot grow ends at odd cities, or else is a loop over the whole network.
    odd = [city for city, ways in exits.items() if len(ways) % 2]
    if len(odd) <= 2:
        return _in_order(exits, (odd or [*exits])[0], (1 << len(routes)) - 1)
    if len(routes) - len(exits) + 1 <= _MOST_LOOPS_TO_WALK:
        return _walk(exits, odd)
    ties = []
    for chosen in longest_sets(routes, _MOST_TIES if len(routes) <= _MOST_ROUTES_FOR_TIES else 1):
        start = next(c for c in odd if sum(bool(bit & chosen) for bit, _, _ in exits[c]) % 2)
        ties.append((odd.index(start), _in_order(exits, start, chosen)))
    return min(ties, key=lambda tie: (tie[0], [*map(routes.index, tie[1])]))[1]


def _walk(exits: _Exits, starts: list[str]) -> list[Route]:
    best: list[Route] = []
    best_length = 0
    path: list[Route] = []
    seen: set[tuple[str, int]] = set()

    def walk(city: str, used: int, length: int) -> None:
        nonlocal best, best_length
        if length > best_length:
            best, best_length = path.copy(), length
        for bit, onward, route in exits[city]:
            # The same routes in another order lead on to the same paths.
            if not used & bit and (state := (onward, used | bit)) not in seen:
                seen.add(state)
                path.append(route)
                walk(*state, length + route.length)
                path.pop()

    for city in starts:
        walk(city, 0, 0)
    return best


def _in_order(exits: _Exits, start: str, chosen: int) -> list[Route]:
    """A set of routes that is a path, from one of its ends (Hierholzer's algorithm)."""
    backwards: list[Route] = []

    def leave(city: str) -> None:
        nonlocal chosen
        for bit, onward, route in exits[city]:
            if chosen & bit:
                chosen ^= bit
                leave(onward)
                backwards.append(route)

    leave(start)
    return backwards[::-1]
