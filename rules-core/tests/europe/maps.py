"""Maps for tests: the example, and random ones with random rules."""

import json
from itertools import combinations
from pathlib import Path
from random import Random

from signalbox_rules.authoring import Saved
from signalbox_rules.europe import define

EXAMPLE = Path(__file__).parents[2] / "examples/own-map/src/signalbox_islands/board.json"
COLORS = ["white", "pink", "red", "orange", "yellow", "green", "blue", "black"]


def islands(**rules):
    """The example's board, with these rules if any are given."""
    return json.loads(EXAMPLE.read_bytes()) | ({"rules": rules} if rules else {})


def defined(board, max_seats=3, id="own-map"):
    return define(board, id=id, name="Own map", max_seats=max_seats)


def reloaded(rules, game, **changes):
    stored = json.loads(json.dumps(game.snapshot()))
    state = stored["state"] | changes
    return rules.load(Saved(game.seats, game.options, state, stored.get("extras", {})))


def random_rules(random):
    offered = random.randint(2, 5)
    colors = random.sample(COLORS, random.randint(5, 8))
    rules = {
        "station_costs": [random.randint(1, 4) for _ in range(random.randint(0, 3))],
        "unbuilt_station_points": random.randint(0, 6),
        "longest_path_points": random.choice([0, 7]),
        "most_tickets_points": random.choice([0, 15]),
        "tunnel_cards": random.randint(1, 6),
        "opening_tickets": offered,
        "opening_keep": random.randint(1, offered),
        "opening_returns": random.random() < 0.6,
        "draw_returns": random.random() < 0.4,
        "double_route_seats": random.randint(2, 6),
        "deck": {color: random.randint(8, 14) for color in colors}
        | {"locomotive": random.randint(9, 20)},
        "route_points": {str(length): random.randint(0, 30) for length in range(1, 6)},
        "options": {
            "preset": random.choice(["house", "published"]),
            "trains": random.randint(10, 25),
            "tickets_drawn": random.randint(1, 5),
        },
    }
    rules = {name: value for name, value in rules.items() if random.random() < 0.8}
    if "opening_tickets" not in rules:
        rules.pop("opening_keep", None)
    return rules


def invented(random):
    """A ring of cities with chords, a route of each length, random rules, and tickets for 5."""
    cities = [f"c{number}" for number in range(random.randint(8, 11))]
    pairs, rules = list(combinations(cities, 2)), random_rules(random)
    ring = zip(cities, cities[1:] + cities[:1], strict=True)
    joined = [*ring, *random.sample(pairs, random.randint(4, 14))]
    colors = [*(color for color in COLORS if color in rules.get("deck", COLORS)), "gray", "gray"]
    tunnels, ferries = random.choice([0, 0.3]), random.choice([0, 0.3])
    return {
        "width": 1000,
        "height": 1000,
        "rules": rules,
        "cities": [
            {"id": c, "name": f"<{c}>", "x": 90 * i, "y": 9 * i * i} for i, c in enumerate(cities)
        ],
        "routes": [
            {
                "id": f"r{index}",
                "cities": ends,
                "length": (length := index + 1 if index < 9 else random.randint(1, 2)),
                "color": random.choice(colors),
                "tunnel": random.random() < tunnels,
                "locomotives": random.choice([1, length]) if random.random() < ferries else 0,
            }
            for index, ends in enumerate(joined)
        ],
        "tickets": [
            {"id": f"t{index}", "cities": ends, "points": index % 9 + 1, "long": index >= 28}
            for index, ends in enumerate(random.sample(pairs, 28) + pairs[: random.choice([0, 5])])
        ],
    }


def package(*seeds):
    """What an entry point would name, for these random maps."""
    return [defined(invented(Random(seed)), 3, f"invented-{seed}") for seed in seeds]
