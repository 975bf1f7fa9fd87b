"""Board files: what is read, and what is refused."""

import json
import math
from itertools import combinations

import numpy
import pytest

from europe.maps import EXAMPLE, defined, islands
from signalbox_rules import InvalidInput, Ruleset
from signalbox_rules.europe import _picture_geometry as geometry
from signalbox_rules.europe import define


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
        ("cities", 1, {"name": "\u3164"}, "/name", "one line of visible text"),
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


def test_grey_and_purple_are_gray_and_pink():
    board = islands()
    for route in board["routes"]:
        route["color"] = {"gray": "Grey", "pink": "purple"}.get(route["color"], route["color"])
    assert defined(board).board() == defined(islands()).board()


@pytest.mark.parametrize(
    ("bends", "drawn"),
    [((30, 30), [20, 40]), ((30, None), [20, 40]), ((0, 0), [-10, 10]), ((40, -5), [40, -5])],
)
def test_the_tracks_of_a_double_route_never_cover_each_other(bends, drawn):
    board = islands()
    board["routes"][8]["bend"], board["routes"][9]["bend"] = bends
    shown = defined(board).board()
    assert [route["bend"] for route in shown["routes"][8:10]] == drawn
    one, other = map(geometry.Layout(shown).cars, shown["routes"][8:10])
    assert min(math.dist(a[:2], b[:2]) for a in one for b in other) >= geometry.CAR_WIDTH


def scaled(factor, height_factor):
    board = islands()
    for city in board["cities"]:
        city |= {"x": city["x"] * factor, "y": city["y"] * height_factor}
    return board


def test_cities_in_a_corner_are_refused_with_the_way_to_scale_them():
    with pytest.raises(
        InvalidInput, match=r"/cities: .* multiply each x by 1000 and each y by 660"
    ):
        defined(scaled(1 / 1000, 1 / 660))
    board = scaled(0.05, 0.05)
    with pytest.raises(InvalidInput, match=r"x to \(x - 5.5\) \* 23.3 \+ 50, and y to \(y - 3.5\)"):
        defined(board)
    for city in board["cities"]:
        city |= {"x": (city["x"] - 5.5) * 23.3 + 50, "y": (city["y"] - 3.5) * 23.3 + 33}
    defined(board)
    defined(scaled(1, 0.01))  # A map may be a line.


@pytest.mark.parametrize(
    ("width", "shown"), [("3600", '"3600"'), (36_000, "36000"), ([3600], "[3600]"), (True, "true")]
)
def test_a_wrong_value_is_quoted_as_it_was_written(width, shown):
    with pytest.raises(InvalidInput) as error:
        defined(islands() | {"width": width})
    assert error.value.detail == f"Must be a number from 100 to 10000, not {shown}."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_board_may_be_a_file(tmp_path, encoding):
    (path := tmp_path / "mine.json").write_text(EXAMPLE.read_text("utf-8"), encoding)
    assert defined(path).board() == defined(str(path)).board() == defined(islands()).board()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "It cannot be read: No such file"),
        ('{"width": 1,\n}', "It cannot be read as JSON: .* line [12]"),
        ('{"routes": [{"id": "a", "length": 1, "length": 2}]}', '"length" of "a" is given twice'),
        (json.dumps(islands() | {"routes": [{"id": "a"}]}), 'Route "a": The field "cities"'),
        (json.dumps(islands(opening_tickets=7)), "3 seats need 21 regular tickets"),
    ],
)
def test_a_fault_in_a_file_names_the_file(tmp_path, text, cause):
    if text:
        (tmp_path / "mine.json").write_text(text)
    with pytest.raises(InvalidInput, match=rf"^/board.*mine\.json: .*{cause}"):
        defined(tmp_path / "mine.json")


def test_a_hub_that_stations_would_be_slow_to_score_is_refused():
    board = islands(station_costs=[1])
    board["cities"].append({"id": "hub", "name": "Hub", "x": 500, "y": 200})
    pairs = [pair for pair in combinations([c["id"] for c in board["cities"]], 2) if "hub" in pair]
    board["routes"] += [{"id": a, "cities": [a, b], "length": 1, "color": "red"} for a, b in pairs]
    with pytest.raises(InvalidInput, match='"hub": Routes lead from it to 13 cities'):
        defined(board)
    defined(board | {"rules": {"station_costs": []}})
    defined(board | {"routes": board["routes"][:-1]})


def test_no_planning_bot_counts_as_quick_on_a_large_map():
    board = islands()
    assert "greedy" in Ruleset(defined(board)).quick_bots
    for n in range(150):
        board["cities"].append({"id": f"c{n}", "name": "Halt", "x": 5 + 6 * n, "y": 650})
        ends = [city["id"] for city in board["cities"][-2:]]
        board["routes"].append({"id": f"r{n}", "cities": ends, "length": 1, "color": "red"})
    assert Ruleset(defined(board)).quick_bots == ("random",)
