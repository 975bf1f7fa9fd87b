"""Search for the positions that are slowest to score, on Europe's map and on any other.

A hill climb from several random starts changes a 45-train network, and keeps a change if the
longest path then takes as much CPU time to find. Each of five seats then gets a copy of the slowest
network of any map. Stations are timed apart, at the largest hubs that a map may have.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations, product
from random import Random
from typing import Any

from signalbox_rules import get_ruleset
from signalbox_rules.authoring import Saved
from signalbox_rules.europe import define
from signalbox_rules.europe._network import longest_path

TRAINS, SEATS, STATIONS, NEIGHBOURS, TICKETS = 45, 5, 3, 12, 500

Network = list[tuple[int, int, int]]  # for each route, its two cities and its length


class Link:
    """As much of a route as the search reads."""

    def __init__(self, first: int, second: int, length: int) -> None:
        self.cities, self.length, self.ends = (first, second), length, 1 << first | 1 << second


def cpu_ms(work: Callable[[], object], repeats: int) -> float:
    """The least of so many runs, as noise only adds."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(1000 * (time.process_time() - started))
    return min(times)


def path_ms(network: Network, repeats: int = 2) -> float:
    routes: Any = [Link(*route) for route in network]
    return cpu_ms(partial(longest_path, routes), repeats)


def changed(network: Network, routes: Network, random: Random) -> Network:
    """Drop a route or two, then add routes until no more fit: short ones and loops first."""
    network = network.copy()
    for _ in range(min(len(network), random.randint(1, 2))):
        network.pop(random.randrange(len(network)))
    while True:
        cities = {city for route in network for city in route[:2]}
        room, taken = TRAINS - sum(route[2] for route in network), set(network)
        if not (fitting := [r for r in routes if r[2] <= room and r not in taken]):
            return network
        odds = [(0.05 + (a in cities) + (b in cities)) / length for a, b, length in fitting]
        network.insert(random.randint(0, len(network)), *random.choices(fitting, odds))


def slowest(routes: Network, random: Random, steps: int) -> tuple[float, Network]:
    network, best = changed([], routes, random), 0.0
    for _ in range(steps):
        tried = changed(network, routes, random)
        if (elapsed := path_ms(tried)) > 0.97 * best:
            network, best = tried, elapsed
    return path_ms(network, 9), network


def europe() -> Network:
    board = get_ruleset("europe").board()
    number = {city["id"]: index for index, city in enumerate(board["cities"])}
    rows = {(*map(number.get, route["cities"]), route["length"]) for route in board["routes"]}
    return sorted(rows)  # type: ignore[arg-type]


def game_ms(networks: list[Network], stations: dict[int, int], tickets: list[Any]) -> float:
    """Scoring a game in which each seat holds its network and a fifth of the tickets."""
    routes = [(seat, *route) for seat, network in enumerate(networks) for route in network]
    cities = sorted({city for route in routes for city in route[1:3]})
    board = {
        "width": 500,
        "height": 500,
        "rules": {} if stations else {"station_costs": []},
        "cities": [{"id": f"{city}", "name": "City", "x": city, "y": 0} for city in cities],
        "routes": [
            {"id": f"{index:03}", "cities": [f"{a}", f"{b}"], "length": length, "color": "red"}
            for index, (_, a, b, length) in enumerate(routes)
        ],
        "tickets": [
            {"id": f"{index}", "cities": [f"{a}", f"{b}"], "points": 1 + index % 20}
            for index, (a, b) in enumerate(tickets)
        ],
    }
    rules = define(board, id="slowest", name="Slowest")
    start = rules.start(SEATS, "slowest", {"trains": TRAINS}, {})
    state = start.snapshot()["state"] | {"phase": "turn", "turn": 1, "ticket_pile": []}
    state["routes"] = {f"{index:03}": route[0] for index, route in enumerate(routes)}
    state["stations"] = {f"{city}": seat for city, seat in stations.items()}
    for seat, player in enumerate(state["players"]):
        player |= {"offered": [], "tickets": [f"{n}" for n in range(seat, len(tickets), SEATS)]}
    return cpu_ms(rules.load(Saved(SEATS, start.options, state, {})).standings, 9)


def meshes_ms(network: Network) -> float:
    copies = [[(a + 50 * n, b + 50 * n, w) for a, b, w in network] for n in range(SEATS)]
    return game_ms(copies, {}, [network[0][:2]] * 3 * SEATS)


def hubs_ms(random: Random) -> float:
    """Each seat has its stations at the next seat's hubs, and tickets between all their spokes."""
    networks, stations, tickets = [], {}, []
    for seat in range(SEATS):
        hubs = range(50 * seat, 50 * seat + STATIONS)
        spokes = range(hubs.stop, hubs.stop + NEIGHBOURS)
        networks.append([(hub, spoke, 1) for hub, spoke in product(hubs, spokes)])
        stations |= dict.fromkeys(hubs, (seat + 1) % SEATS)
        tickets.append(random.sample(list(combinations([*hubs, *spokes], 2)), TICKETS // SEATS))
    dealt = zip(tickets[-1], *tickets[:-1], strict=True)
    return game_ms(networks, stations, [ticket for each in dealt for ticket in each])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=300, help="of each climb")
    steps = parser.parse_args().steps
    elapsed, network = max(slowest(europe(), Random(seed), steps) for seed in range(3))
    print(f"Europe: the slowest longest path has {len(network)} routes, and takes {elapsed:.1f} ms")
    meshes = [[(a, b, 1) for a, b in combinations(range(n), 2)] for n in (10, 12, 15, 18, 24, 32)]
    elapsed, network = max(slowest(mesh, Random(len(mesh)), steps) for mesh in meshes)
    cities = len({city for route in network for city in route[:2]})
    print(f"Any map: the slowest has {len(network)} routes in {cities} cities: {elapsed:.1f} ms")
    print(f"Five seats with that network are scored in {meshes_ms(network):.1f} ms")
    print(f"Five seats with their stations at the largest hubs, in {hubs_ms(Random(0)):.1f} ms")


if __name__ == "__main__":
    main()
