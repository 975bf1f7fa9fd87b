"""The CPU time of a random 2-seat `published` game in the library, against the last release.

The two take turns at the same games, which must end alike. Each round has new games.
"""

import argparse
import importlib.util
import statistics
import sys
import time
from pathlib import Path
from random import Random
from types import ModuleType

import signalbox_rules

sys.path.append(str(Path(__file__).parents[2] / "tests-integration"))
release = importlib.import_module("harness.release")


def released_library() -> ModuleType:
    path = release.source() / "rules-core/src/signalbox_rules/__init__.py"
    spec = importlib.util.spec_from_file_location("released_rules", path)
    assert spec and spec.loader
    sys.modules[spec.name] = library = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(library)
    return library


def play(library: ModuleType, seeds: range) -> tuple[float, list[object]]:
    """The microseconds for each action, and the results."""
    results, actions, started = [], 0, time.process_time()
    for seed in seeds:
        random = Random(seed)
        game = library.new_game("europe", 2, str(seed), {"preset": "published"})
        while game.to_act:
            seat = game.to_act[0]
            game = game.apply(seat, random.choice(game.legal_actions(seat)))
            actions += 1
        results.append(game.result)
    return (time.process_time() - started) / actions * 1e6, results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30, help="how often the two take turns")
    parser.add_argument("--games", type=int, default=10, help="games for each in a round")
    arguments = parser.parse_args()
    if min(arguments.rounds, arguments.games) < 1:
        parser.error("--rounds and --games must be at least 1.")
    released, pairs = released_library(), []
    for first in range(0, arguments.rounds * arguments.games, arguments.games):
        seeds = range(first, first + arguments.games)
        (now, results), (before, expected) = play(signalbox_rules, seeds), play(released, seeds)
        if results != expected:
            sys.exit(f"A game with a seed in {seeds} ended otherwise than in the last release.")
        pairs.append((now, before))
    now, before = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(now / before for now, before in pairs)
    print(f"A random Europe game: {now:.1f} µs of CPU an action, and {before:.1f} µs released.")
    print(f"Ratio {ratio:.3f}, the median of {arguments.rounds} rounds.")


if __name__ == "__main__":
    main()
