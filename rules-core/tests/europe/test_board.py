import re
from collections import Counter

from europe.helpers import BOARD, CITIES, LONG, NAMES, REGULAR, ROUTES
from signalbox_rules import new_game


def test_the_board_is_complete():
    routes = list(ROUTES.values())
    assert (len(CITIES), len(routes), len(REGULAR), len(LONG)) == (47, 101, 40, 6)
    kinds = Counter(kind for r in routes for kind in ("twin", "tunnel", "locomotives") if r[kind])
    assert kinds == {"twin": 22, "tunnel": 18, "locomotives": 13}
    assert {city for route in routes for city in route["cities"]} == set(CITIES)


def test_twins_name_each_other():
    for route in ROUTES.values():
        if route["twin"]:
            twin = ROUTES[route["twin"]]
            assert (twin["twin"], twin["cities"]) == (route["id"], route["cities"])


def test_route_points():
    assert BOARD["route_points"] == {"1": 1, "2": 2, "3": 4, "4": 7, "6": 15, "8": 21}


def test_every_colour_can_be_told_apart_without_seeing_it():
    keys = [*BOARD["colors"], BOARD["gray"]]
    assert [key["id"] for key in keys] == [*NAMES.values(), "gray"]
    for field in ("hex", "symbol", "glyph"):
        assert len({key[field] for key in keys}) == len(keys)
    assert all(re.fullmatch("#[0-9a-f]{6}", key["hex"]) for key in keys + BOARD["seat_colors"])
    assert len({color["mark"] for color in BOARD["seat_colors"]}) == 5


def test_a_view_names_the_boards_seat_colours():
    seats = new_game("europe", 5).view()["seats"]
    assert [seat["color"] for seat in seats] == [color["id"] for color in BOARD["seat_colors"]]


def test_every_city_lies_on_the_map_and_its_source_is_credited():
    for city in BOARD["cities"]:
        assert 0 < city["x"] < BOARD["width"]
        assert 0 < city["y"] < BOARD["height"]
    assert "GeoNames" in BOARD["credit"]
