"""The CPU time of a random solo London game through the library, against a bare loop.

The bare loop shuffles, lists moves from bit masks and picks one. It checks nothing, makes no
objects and keeps no score, so it is about the least that pure Python can spend on a game.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from itertools import combinations
from random import Random

from signalbox_rules import get_ruleset, new_game

Way = tuple[int, int, int, int, int]  # its bit, its end's bit, what it blocks, start, end

BOARD = get_ruleset("london").board()
STATIONS = BOARD["stations"]
IDS = [station["id"] for station in STATIONS]
SECTIONS = [[IDS.index(name) for name in section["stations"]] for section in BOARD["sections"]]
DEPARTURES = [i for i, station in enumerate(STATIONS) if station["departure"]]
SYMBOLS = ("circle", "triangle", "square", "pentagon", "joker")
SWITCH = 10  # cards 0 to 4 are underground, and 5 to 9 are their street twins


def _cross(one: list[int], two: list[int]) -> bool:
    a, b, c, d = (complex(STATIONS[i]["x"], STATIONS[i]["y"]) for i in (*one, *two))
    return all(
        ((left - origin) * way.conjugate()).imag * ((right - origin) * way.conjugate()).imag < 0
        for origin, way, left, right in ((a, b - a, c, d), (c, d - c, a, b))
    )


def _ways() -> list[list[list[Way]]]:
    """By symbol and station, the sections that lead from the station to the symbol."""
    blocks = [1 << i for i in range(len(SECTIONS))]
    for i, j in combinations(range(len(SECTIONS)), 2):
        if _cross(SECTIONS[i], SECTIONS[j]):
            blocks[i] |= 1 << j
            blocks[j] |= 1 << i
    ways: list[list[list[Way]]] = [[[] for _ in STATIONS] for _ in SYMBOLS]
    for i, section in enumerate(SECTIONS):
        for start, end in (section, section[::-1]):
            for symbol, by_station in zip(SYMBOLS, ways, strict=True):
                if symbol == "joker" or STATIONS[end]["symbol"] in (symbol, "central"):
                    by_station[start].append((1 << i, 1 << end, blocks[i], start, end))
    return ways


WAYS = _ways()


def bare_game(rng: Random) -> None:
    blocked = 0
    for home in DEPARTURES:
        deck = list(range(SWITCH + 1))
        rng.shuffle(deck)
        stations, ends, reached = [home], [home], 1 << home
        starts, undergrounds_left = ends, 5
        for card in deck:
            if card == SWITCH:
                starts = stations
                continue
            ways = WAYS[card % 5]
            moves: list[Way | None] = [
                way
                for start in starts
                for way in ways[start]
                if not (way[0] & blocked or way[1] & reached)
            ]
            moves.append(None)
            if way := rng.choice(moves):
                _, end_bit, blocks, start, end = way
                if start in ends and len(stations) > 1:
                    ends.remove(start)
                ends.append(end)
                stations.append(end)
                blocked |= blocks
                reached |= end_bit
            starts = ends
            undergrounds_left -= card < 5
            if not undergrounds_left:
                break


def library_game(rng: Random) -> None:
    game = new_game("london", seats=1, seed=str(rng.getrandbits(64)))
    while game.to_act:
        game = game.apply(0, rng.choice(game.legal_actions(0)))
    assert game.result


def microseconds(play: Callable[[Random], None], rng: Random, games: int) -> float:
    started = time.process_time()
    for _ in range(games):
        play(rng)
    return (time.process_time() - started) / games * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="how often the two take turns")
    parser.add_argument("--games", type=int, default=250, help="games for each in a round")
    arguments = parser.parse_args()
    if min(arguments.rounds, arguments.games) < 1:
        parser.error("--rounds and --games must be at least 1.")
    rng = Random(0)
    pairs = [
        [microseconds(play, rng, arguments.games) for play in (library_game, bare_game)]
        for _ in range(arguments.rounds)
    ]
    library, bare = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(library / bare for library, bare in pairs)
    print(f"A random solo London game: {library:.0f} µs of CPU, and {bare:.0f} µs as a bare loop.")
    print(f"Ratio {ratio:.2f}, the median of {arguments.rounds} rounds.")


if __name__ == "__main__":
    main()
