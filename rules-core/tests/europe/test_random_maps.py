"""What holds on any map, under any rules."""

import os
import subprocess
import sys
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import outside
from europe import plain
from europe.helpers import NAMES, claim, random_play, station
from europe.maps import defined, invented, reloaded
from signalbox_rules import IllegalAction, to_json

TESTS = Path(__file__).parents[1]


def check_pieces(board, game):
    """Cards, trains, stations and double routes, by the rules as they were written."""
    rules, state, view = board["rules"], game.snapshot()["state"], game.view()
    piles = [state["deck"], state["discards"], state["face_up"].replace("-", "")]
    piles += [player["hand"] for player in state["players"]]
    if view["phase"] == "tunnel":
        piles += [state["tunnel"]["cards"], state["tunnel"]["turned"]]
        assert len(state["tunnel"]["turned"]) <= rules.get("tunnel_cards", 3)
    whole = rules.get("deck", dict.fromkeys(NAMES.values(), 12) | {"locomotive": 14})
    assert Counter(map(NAMES.get, "".join(piles))) == whole
    held = [route for route in board["routes"] if route["id"] in view["routes"]]
    for number, seat in enumerate(view["seats"]):
        own = [route for route in held if view["routes"][route["id"]] == number]
        assert 0 <= seat["trains"] == view["options"]["trains"] - sum(r["length"] for r in own)
        built = list(view["stations"].values()).count(number)
        assert 0 <= seat["stations"] == len(rules.get("station_costs", "123")) - built
        assert len({frozenset(route["cities"]) for route in own}) == len(own)
    if game.seats < rules.get("double_route_seats", 4):
        assert len({frozenset(route["cities"]) for route in held}) == len(held)


def tickets_in_play(game):
    state = game.snapshot()["state"]
    held = [t for player in state["players"] for t in player["tickets"] + player["offered"]]
    return sorted(held + state["ticket_pile"])


def check_scores(board, game):
    expected = plain.scores(board, game.snapshot()["state"])
    routes = {route["id"]: route for route in board["routes"]}
    for score, wanted in zip(game.standings()["scores"], expected, strict=True):
        assert {name: score.get(name, 0) for name in wanted} == wanted
        path = [routes[route] for route in score["path"]]
        assert plain.is_path(path) and sum(r["length"] for r in path) == score["longest_path"]


def accepts(game, seat, action):
    try:
        game.apply(seat, action)
    except IllegalAction:
        return False
    return True


@pytest.mark.parametrize("seed", range(32))
def test_nothing_is_lost_and_the_scoring_equals_brute_force(seed):
    random, seats = Random(seed), 2 + seed % 4
    board = invented(random)
    rules = defined(board, seats)
    games = list(random_play(rules.start(seats, str(seed), {}, {}), random))
    for before, game in pairwise(games):
        check_pieces(board, game)
        phase, tickets = before.view()["phase"], tickets_in_play(game)
        may_leave = {
            "opening": not board["rules"].get("opening_returns", False),
            "tickets": not board["rules"].get("draw_returns", True),
        }
        if may_leave.get(phase):
            offered = len(before.view(game.last_event["seat"])["offered_tickets"])
            returned = offered - game.last_event["action"]["count"]
            assert len(set(tickets)) == len(tickets) == len(tickets_in_play(before)) - returned
        else:
            assert tickets == tickets_in_play(before)
    for game in games[:: -len(games) // 3]:
        check_scores(board, game)


@pytest.mark.parametrize("seed", range(8))
def test_any_map_is_judged_stored_and_drawn(seed):
    random, seats = Random(f"judged-{seed}"), 2 + seed % 4
    board = invented(random)
    rules = defined(board, seats)
    games = list(random_play(rules.start(seats, str(seed), {}, {}), random))
    for game in games[::-7] + games[:seats]:
        assert reloaded(rules, game) == game
        twin = game.determinize(0, seed)
        assert reloaded(rules, twin).view(0) == game.view(0)
        assert twin.progress(0) == game.progress(0)
        for seat in game.to_act:
            listed, route = to_json(game.legal_actions(seat)), random.choice(board["routes"])
            tried = [claim(route["id"], letter * route["length"]) for letter in NAMES]
            tried += [station("c1", letter * count) for letter in NAMES for count in range(1, 5)]
            assert [a for a in tried if accepts(game, seat, a)] == [a for a in tried if a in listed]
    bots = [rules.bots[("expert", "greedy")[seat % 2]](seed) for seat in range(seats)]
    while game.to_act:
        seat = game.to_act[0]
        game = game.apply(seat, bots[seat].choose(game.view(seat), game.legal_actions(seat)))
    assert game.view()["ending"] != "turn_limit"
    check_scores(board, game)
    assert "<c0>" in ElementTree.fromstring(rules.picture(game.view(), ["A"] * seats, 0)).itertext()


def with_routes(pairs, lengths):
    """A board of these routes, and a game in which seat 0 holds them all."""
    cities = sorted({city for pair in pairs for city in pair})
    board = {
        "width": 100,
        "height": 100,
        "rules": {"station_costs": []},
        "cities": [{"id": f"c{n}", "name": "C", "x": n, "y": n % 2 * 50} for n in cities],
        "routes": [
            {"id": f"r{i}", "cities": [f"c{a}", f"c{b}"], "length": length, "color": "red"}
            for i, ((a, b), length) in enumerate(zip(pairs, lengths, strict=True))
        ],
    }
    ends = board["routes"][0]["cities"]
    board["tickets"] = [{"id": f"t{n}", "cities": ends, "points": 1} for n in range(6)]
    rules, held = defined(board, 2), {route["id"]: 0 for route in board["routes"]}
    return board, reloaded(rules, rules.start(2, "mesh", {"trains": 45}, {}), routes=held)


@pytest.mark.parametrize("seed", range(40))
def test_the_longest_path_in_a_tangle_equals_brute_force(seed):
    """Two knots and a few routes between them, so that a path cannot simply take both."""
    random = Random(seed)
    pairs = random.sample(list(combinations(range(5), 2)), random.randint(6, 8))
    pairs += random.sample(list(combinations(range(5, 10), 2)), random.randint(5, 7))
    pairs += [(random.randrange(10), 10 + n // 2) for n in range(random.randint(1, 4))]
    pairs = random.sample(pairs := sorted({*pairs, (4, 10), (5, 10)}), len(pairs))
    check_scores(*with_routes(pairs, [random.randint(1, 2) for _ in pairs]))


def grid(width, height):
    cities = [(x, y) for x in range(width) for y in range(height)]
    pairs = combinations(enumerate(cities), 2)
    return [(a, b) for (a, (x, y)), (b, (u, v)) in pairs if abs(x - u) + abs(y - v) == 1]


@pytest.mark.parametrize(
    ("pairs", "longest"),
    [
        # All ten cities are odd. Two are the ends, and the others lose a route in pairs.
        (list(combinations(range(10), 2)), 45 - 4),
        # No two of the fifteen spokes' cities are next to each other, so all but two lose a route.
        ([(hub, 3 + n) for hub in range(3) for n in range(15)], 45 - 13),
        # Each side has three odd cities. Four pairs lose a route, and one pair two, at a corner.
        (grid(5, 5), 40 - 6),
        # A path in a ladder of 15 rungs meets the 26 odd cities twice, but for its ends.
        (grid(2, 15), 43 - 12),
    ],
    ids=["all-to-all", "three-hubs", "grid", "ladder"],
)
def test_a_mesh_that_is_too_large_to_walk_is_scored(pairs, longest):
    board, game = with_routes(pairs, [1] * len(pairs))
    score, routes = game.standings()["scores"][0], {r["id"]: r for r in board["routes"]}
    assert score["longest_path"] == len(score["path"]) == longest
    assert plain.is_path([routes[route] for route in score["path"]])


@pytest.mark.slow
def test_random_maps_pass_the_test_of_every_ruleset(tmp_path):
    source = "from europe.maps import package\nMAPS = package(1, 42)"
    outside.install(tmp_path, "random-maps", "MAPS", source)
    command = ["-m", "pytest", "-qx", "-pno:cacheprovider", "test_every_ruleset.py", "-kinvented"]
    run = subprocess.run(
        [sys.executable, *command],
        cwd=TESTS,
        env=os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{TESTS}"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
