"""Search for the 45-train position that is slowest to score, and time it.

Simulated annealing looks for the network with the most partial paths, which is the work of the
longest-path search. The seat then gets every ticket that it can hold and the three stations with
the most routes to borrow, and rivals hold every route that touches those.
"""

import argparse
import time
from collections import Counter
from math import exp, log, prod
from random import Random
from typing import Any

from tqdm import trange

from signalbox_rules import get_ruleset, load_game, new_game

TRAINS = 45
SEATS = 5
BOARD = get_ruleset("europe").board()
ROUTES = {route["id"]: route for route in BOARD["routes"]}
ONE_TRACK = [name for name, route in ROUTES.items() if not route["twin"] or name < route["twin"]]


def trains(network: list[str]) -> int:
    return sum(ROUTES[name]["length"] for name in network)


def partial_paths(network: list[str]) -> int:
    """How many pairs of an end city and a set of routes a path from an odd city can have."""
    exits: dict[str, list[tuple[int, str]]] = {}
    for index, name in enumerate(network):
        first, second = ROUTES[name]["cities"]
        exits.setdefault(first, []).append((1 << index, second))
        exits.setdefault(second, []).append((1 << index, first))
    starts = [city for city, ways in exits.items() if len(ways) % 2] or list(exits)[:1]
    states, total = {(city, 0) for city in starts}, 0
    while states:
        total += len(states)
        states = {
            (to, used | bit) for city, used in states for bit, to in exits[city] if not used & bit
        }
    return total


def neighbour(network: list[str], random: Random) -> list[str]:
    """Drop a route or two, then add routes at random until no more fit, loops first."""
    network = random.sample(network, max(0, len(network) - random.randint(1, 2)))
    while True:
        cities = {city for name in network for city in ROUTES[name]["cities"]}
        room = TRAINS - trains(network)
        fitting = [n for n in ONE_TRACK if n not in network and ROUTES[n]["length"] <= room]
        if not fitting:
            return network
        odds = [0.01 + len(cities.intersection(ROUTES[n]["cities"])) ** 2 for n in fitting]
        network += random.choices(fitting, odds)


def hardest_network(random: Random, steps: int) -> tuple[int, list[str]]:
    best = current = (1, neighbour([], random))
    for step in range(steps):
        network = neighbour(current[1], random)
        work, heat = partial_paths(network), 0.25 * (1 - step / steps) + 0.01
        if random.random() < exp(min(0, log(work / current[0]) / heat)):
            current = (work, network)
            best = max(best, current)
    return best


def finished_position(network: list[str]) -> tuple[dict[str, Any], int]:
    """A snapshot in which seat 0 holds the network, and the number of ways to use its stations."""
    others = [name for name in ROUTES if name not in network]
    degrees = Counter(city for name in others for city in ROUTES[name]["cities"])
    stations = dict(degrees.most_common(3))
    lent = sorted(name for name in others if stations.keys() & ROUTES[name]["cities"])
    snapshot = new_game("europe", SEATS, "scoring", {"preset": "published"}).snapshot()
    state = snapshot["state"]
    state |= {"phase": "finished", "turn": 500, "turns_left": 0, "ticket_pile": []}
    # Twins are next to each other in this order, so they go to different rivals.
    state["routes"] = dict.fromkeys(network, 0)
    state["routes"] |= {name: 1 + index % (SEATS - 1) for index, name in enumerate(lent)}
    state["stations"] = dict.fromkeys(stations, 0)
    for player in state["players"]:
        player["offered"] = []
    state["players"][0]["tickets"] = [ticket["id"] for ticket in BOARD["tickets"]]
    return snapshot, prod(degree + 1 for degree in stations.values())


def scoring_ms(snapshot: dict[str, Any]) -> float:
    """The median CPU time of opening the position and getting its result."""
    times = []
    for _ in range(9):
        started = time.process_time()
        assert load_game(snapshot).result
        times.append(1000 * (time.process_time() - started))
    return sorted(times)[len(times) // 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--restarts", type=int, default=3)
    parser.add_argument("--steps", type=int, default=600, help="of annealing, in each restart")
    arguments = parser.parse_args()
    restarts = trange(arguments.restarts, unit="search", disable=None)
    work, network = max(hardest_network(Random(seed), arguments.steps) for seed in restarts)
    snapshot, choices = finished_position(network)
    elapsed = scoring_ms(snapshot)
    print(f"Hardest network: {len(network)} routes, {trains(network)} trains, {work:,} paths")
    print(" ", " ".join(sorted(network)))
    print(f"Stations: {choices:,} ways to borrow, for {len(BOARD['tickets'])} tickets")
    print(f"Scored in {elapsed:.1f} ms of CPU.")


if __name__ == "__main__":
    main()
