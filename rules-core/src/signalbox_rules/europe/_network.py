"""What a set of routes joins, and the longest path along it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ._board import Route

# Each network is the bits of cities that are joined to one another.
Networks = tuple[int, ...]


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
    exits: dict[str, list[tuple[int, str, Route]]] = defaultdict(list)
    for index, route in enumerate(routes):
        first, second = route.cities
        exits[first].append((1 << index, second, route))
        exits[second].append((1 << index, first, route))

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

    # A path that cannot grow ends where an odd number of routes meet, or else is a loop over
    # the whole network, which may start anywhere.
    odd = [city for city, ways in exits.items() if len(ways) % 2]
    for city in odd or [routes[0].cities[0]]:
        walk(city, 0, 0)
    return best
