"""The SVG pictures, and the layout of Europe's map."""

import math
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from signalbox_rules import get_ruleset, new_game, ruleset_ids
from signalbox_rules.bots import make_bot
from signalbox_rules.europe import _picture_geometry as geometry

BOARD = get_ruleset("europe").board()
LAYOUT = geometry.Layout(BOARD)
SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["Ada", "Bea"]
DRAWING_TAGS = {"svg", "title", "g", "rect", "circle", "path", "polygon", "text"}


def views(ruleset, options=None):
    """The public view of every position in a game between greedy bots."""
    game = new_game(ruleset, seats=2, seed="picture", options=options)
    bot = make_bot(ruleset, "greedy", seed=1)
    yield game.view(None)
    while game.to_act:
        seat = game.to_act[0]
        game = game.apply(seat, bot.choose(game.view(seat), game.legal_actions(seat)))
        yield game.view(None)


def parsed(ruleset, view, names=NAMES, seat=0):
    return ElementTree.fromstring(get_ruleset(ruleset).picture(view, names, seat).encode())


def words(element):
    return [text.text for text in element.iter(f"{SVG}text")]


def marked(root, attribute):
    return {element.get(attribute): element for element in root.iterfind(f".//*[@{attribute}]")}


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_every_position_is_a_plain_drawing(ruleset):
    for view in [None, *views(ruleset)]:
        root = parsed(ruleset, view)
        assert {element.tag.removeprefix(SVG) for element in root.iter()} <= DRAWING_TAGS
        attributes = {name for element in root.iter() for name in element.attrib}
        assert not [name for name in attributes if name.startswith(("on", "style", "href"))]
        assert set(NAMES) <= set(words(root))


@pytest.mark.parametrize("ruleset", ruleset_ids())
@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.text(st.characters(exclude_categories=()), max_size=64))
@example("</text><script>alert(1)</script>")
@example("\x00\x0b\ud800\ufffe\uffff]]>&#0;")
def test_no_name_changes_the_drawing(ruleset, name):
    def tags(root):
        return [element.tag for element in root.iter()]

    assert tags(parsed(ruleset, None, [name, "Bea"])) == tags(parsed(ruleset, None))


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_names_are_shown_as_typed_and_long_ones_are_shortened(ruleset):
    shown = words(parsed(ruleset, None, ["<b>\"Zoë\" & '東'", "x" * 64]))
    assert "<b>\"Zoë\" & '東'" in shown
    assert len([text for text in shown if text.startswith("xxx") and text.endswith("x…")]) == 1


@pytest.mark.parametrize("ruleset", ruleset_ids())
@pytest.mark.parametrize("name", ["", " ", "\u3164", "\u200b\u00a0", "\ufe0f\u2800", "\t"])
def test_a_name_that_shows_nothing_is_the_players_number(ruleset, name):
    draw = get_ruleset(ruleset).picture
    assert draw(None, ["Ada", name], 1) == draw(None, ["Ada", "Player 2"], 1)
    assert "Player 2" not in draw(None, ["Ada", f"{name}."], 1)


@pytest.mark.parametrize("seat", [0, 1])
def test_london_shows_the_chosen_sheet_with_a_pattern_for_each_line(seat):
    *_, view = views("london", {"powers": True, "objectives": True})
    root, sheet = parsed("london", view, seat=seat), view["sheets"][seat]
    patterns = set()
    for line in sheet["lines"]:
        paths = list(marked(root, "data-line")[line["color"]].iter(f"{SVG}path"))
        assert paths[0].get("d").count("M") == len(line["sections"])
        patterns.add(paths[-1].get("stroke-dasharray"))
    assert len(patterns) == 4
    assert str(sheet["score"]["total"]) in words(root)
    assert root.findtext(f"{SVG}title").endswith(NAMES[seat])


def test_europe_marks_routes_and_stations_with_their_seats_letters():
    *_, view = views("europe")
    view = view | {"stations": {"wien": 1}}
    root = parsed("europe", view)
    letters = {route: words(drawn) for route, drawn in marked(root, "data-route").items()}
    held = {route: ["AB"[seat]] for route, seat in view["routes"].items()}
    assert letters == {route: [] for route in LAYOUT.routes} | held
    assert {city: words(s) for city, s in marked(root, "data-station").items()} == {"wien": ["B"]}


def test_europe_shows_each_length_and_a_symbol_of_its_own_for_each_colour():
    looks = set()
    for route, drawn in marked(parsed("europe", None), "data-route").items():
        cars = drawn.findall(f"{SVG}g[{SVG}rect]")
        assert len(cars) == LAYOUT.routes[route]["length"]
        looks |= {(box.get("fill"), symbol.get("d")) for box, symbol in cars}
    assert len(looks) == len({symbol for _, symbol in looks}) == 10


def car_points(route):
    """Points along the middle of each car. A car is a capsule about them."""
    for car in LAYOUT.cars(route):
        reach, angle = (car.length - geometry.CAR_WIDTH) / 2, math.radians(car.angle)
        for along in (-reach, 0, reach):
            yield car.x + along * math.cos(angle), car.y + along * math.sin(angle)


def name_box(city):
    """Left, top, right and bottom, in a font as wide as Arial Bold."""
    x, baseline, anchor = geometry.name_place(city)
    width = len(city["name"]) * geometry.NAME_SIZE * 0.6
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    return left, baseline - geometry.NAME_SIZE * 0.75, left + width, baseline


def gap(box, other):
    across = max(box[0] - other[2], other[0] - box[2], 0)
    return math.hypot(across, max(box[1] - other[3], other[1] - box[3], 0))


CARS = {name: list(car_points(route)) for name, route in LAYOUT.routes.items()}
NAME_BOXES = {name: name_box(city) for name, city in LAYOUT.cities.items()}


def test_no_two_routes_overlap_and_every_car_is_long_enough():
    overlapping = [
        (a, b)
        for a, b in combinations(CARS, 2)
        if any(math.dist(p, q) < geometry.CAR_WIDTH for p in CARS[a] for q in CARS[b])
    ]
    assert overlapping == []
    assert min(car.length for r in LAYOUT.routes.values() for car in LAYOUT.cars(r)) > 30


def test_every_name_is_on_the_map_and_clear_of_routes_and_other_names():
    for left, top, right, bottom in NAME_BOXES.values():
        assert 0 < left < right < BOARD["width"]
        assert 0 < top < bottom < BOARD["height"]
    covered = [
        (city, route)
        for city, box in NAME_BOXES.items()
        for route, points in CARS.items()
        if any(gap(box, point * 2) < geometry.CAR_WIDTH / 2 for point in points)
    ]
    assert covered == []
    pairs = combinations(NAME_BOXES, 2)
    assert [(a, b) for a, b in pairs if gap(NAME_BOXES[a], NAME_BOXES[b]) < 8] == []
