"""Maps other than Europe's own."""

import json
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy
import pytest

from europe.helpers import NAMES, claim, random_play
from signalbox_rules import IllegalAction, InvalidInput, Ruleset, to_json
from signalbox_rules.authoring import Saved
from signalbox_rules.europe import define

EXAMPLE = Path(__file__).parents[2] / "examples/own-map/src/signalbox_islands/board.json"


def islands():
    return json.loads(EXAMPLE.read_bytes())


def defined(board, max_seats=3):
    return define(board, id="own-map", name="Own map", max_seats=max_seats)


def reloaded(rules, game):
    stored = json.loads(json.dumps(game.snapshot()))
    return rules.load(Saved(game.seats, game.options, stored["state"], stored.get("extras", {})))


@pytest.mark.parametrize(
    ("part", "index", "change", "field", "words"),
    [
        ("routes", 0, {"cities": ["gulhaven", "tern"]}, "/cities/0", "Did you mean gullhaven"),
        ("routes", 0, {"cities": ["tern", "Tern"]}, "/cities/1", "listed twice"),
        ("routes", 0, {"cities": ["tern"]}, "/cities", "Must have 2 items"),
        ("routes", 0, {"length": 10}, "/length", "from 1 to 9, not 10"),
        ("routes", 0, {"color": "mauve"}, "/color", 'not "mauve"'),
        ("routes", 0, {"locomotives": 5}, "/locomotives", "at most its length, 4"),
        ("routes", 0, {"tunel": True}, "/tunel", "Unknown field"),
        ("routes", 1, {"id": "gullhaven-northlight"}, "/id", "the same id"),
        ("routes", 12, {"cities": ["millbay", "kingsquay"]}, "/cities", "Two routes join these"),
        ("cities", 1, {"id": "Gullhaven"}, "/id", "the same id"),
        ("cities", 1, {"x": 110, "y": 110}, "", 'exactly on "gullhaven"'),
        ("cities", 1, {"x": 1001}, "", "off the map of 1000 by 660"),
        ("cities", 1, {"y": float("nan")}, "/y", "Must be a number"),
        ("cities", 1, {"name": ""}, "/name", "1 to 64 characters"),
        ("tickets", 2, {"cities": ["holm", "paris"]}, "/cities/1", 'no city "paris"'),
        ("cities", 1, {"name": " "}, "/name", "one line of visible text"),
        ("cities", 1, {"name": "Half \ud83d"}, "/name", "one line of visible text"),
        ("cities", 1, {"name": "Two\nlines"}, "/name", "one line of visible text"),
        ("tickets", 2, {"points": 0}, "/points", "from 1 to 100"),
    ],
)
def test_a_faulty_entry_is_named_with_its_cause(part, index, change, field, words):
    board = islands()
    board[part][index] |= change
    with pytest.raises(InvalidInput) as error:
        defined(board)
    assert error.value.pointer == f"/board/{part}/{index}{field}"
    assert f'"{board[part][index]["id"]}": ' in error.value.detail
    assert words in error.value.detail


@pytest.mark.parametrize(
    ("part", "keeps", "words"),
    [
        ("routes", lambda route: "holm" not in route["cities"], '"holm": No route reaches it'),
        ("routes", lambda route: "locomotives" not in route, "No chain of routes joins"),
        ("tickets", lambda ticket: ticket["points"] != 16, "has 12 and 2"),
        ("tickets", lambda ticket: ticket["points"] != 8, "3 seats need 9 regular tickets"),
        ("cities", lambda city: False, "Must have 2 to 500 items"),
    ],
)
def test_a_board_that_lacks_something_is_refused(part, keeps, words):
    board = islands()
    board[part] = list(filter(keeps, board[part]))
    with pytest.raises(InvalidInput, match=words):
        defined(board)


@pytest.mark.parametrize("board", [None, "board.json", [1], {}, islands() | {"routes": [3]}])
def test_what_is_no_board_is_refused(board):
    with pytest.raises(InvalidInput, match=r"^/board"):
        defined(board)


@pytest.mark.parametrize(("field", "text"), [("land", '<path d="M0,0Z"/>'), ("credit", "\0")])
def test_a_text_that_cannot_be_drawn_is_refused(field, text):
    with pytest.raises(InvalidInput, match=f"^/board/{field}"):
        defined(islands() | {field: text})


def test_the_numbers_of_a_definition_are_read_as_any_other_integer():
    rules = define(islands(), id="a", name="A", max_seats=3.0, rules_version=numpy.int64(2))
    assert json.dumps([rules.max_seats, rules.rules_version]) == "[3, 2]"
    with pytest.raises(InvalidInput, match="/max_seats: Must be a whole number from 2 to 5"):
        defined(islands(), "3")


def test_a_prefix_that_is_a_word_of_the_game_names_every_schema():
    ruleset = Ruleset(define(islands(), id="city", name="City", max_seats=3))
    assert {"CityCity", *ruleset.refusal_params().values()} <= ruleset.schemas().keys()


def test_a_board_typed_loosely_is_the_same_board():
    board = islands()
    board["routes"][0] |= {"cities": ["Gullhaven ", "NORTHLIGHT"], "length": 4.0, "color": "Red"}
    board["routes"][9]["cities"].reverse()  # the second track of a double route
    rules = defined(board)
    board["cities"].clear()
    assert rules.board() == defined(islands()).board()
    assert [route["bend"] for route in rules.board()["routes"] if route["twin"]] == [-10, 10]


def invented(random):
    """A ring of cities with some chords, a route of each length, and perhaps no long tickets."""
    cities = [f"c{number}" for number in range(random.randint(6, 9))]
    pairs = list(combinations(cities, 2))
    joined = [*zip(cities, cities[1:] + cities[:1], strict=True), *random.sample(pairs, 4)]
    colors = [*list(NAMES.values())[:-1], "gray", "gray"]
    return {
        "width": 400,
        "height": 400,
        "cities": [
            {"id": c, "name": f"<{c}>", "x": 9 * i, "y": i * i} for i, c in enumerate(cities)
        ],
        "routes": [
            {
                "id": f"r{index}",
                "cities": ends,
                "length": (length := index % 9 + 1),
                "color": random.choice(colors),
                "tunnel": random.random() < 0.3,
                "locomotives": random.choice([0, 0, 0, 1, length]),
            }
            for index, ends in enumerate(joined)
        ],
        "tickets": [
            {"id": f"t{index}", "cities": ends, "points": index + 1, "long": index >= 12}
            for index, ends in enumerate(random.sample(pairs, 12) + pairs[: random.choice([0, 4])])
        ],
    }


@pytest.mark.parametrize("seed", range(6))
def test_any_map_is_played_stored_and_drawn(seed):
    random, seats = Random(seed), 2 + seed % 3
    rules = defined(invented(random), seats)
    start = rules.start(seats, str(seed), {"tickets_drawn": 2}, {})
    for game in list(random_play(start, random))[::-5]:
        assert reloaded(rules, game) == game
        twin = game.determinize(0, seed)
        assert reloaded(rules, twin).view(0) == game.view(0)
        for seat in game.to_act:
            listed = to_json(game.legal_actions(seat))
            route = random.choice(rules.board()["routes"])
            for action in (claim(route["id"], letter * route["length"]) for letter in NAMES):
                try:
                    game.apply(seat, action)
                except IllegalAction:
                    assert action not in listed
                else:
                    assert action in listed
    bots = [rules.bots[("expert", "greedy")[seat % 2]](seed) for seat in range(seats)]
    while game.to_act:
        seat = game.to_act[0]
        game = game.apply(seat, bots[seat].choose(game.view(seat), game.legal_actions(seat)))
    assert game.view()["ending"] != "turn_limit"
    assert "<c0>" in ElementTree.fromstring(rules.picture(game.view(), ["A"] * seats, 0)).itertext()


def test_every_length_has_its_points():
    points = defined(invented(Random(0))).board()["route_points"]
    assert list(points.values()) == [1, 2, 4, 7, 10, 15, 18, 21, 27]
