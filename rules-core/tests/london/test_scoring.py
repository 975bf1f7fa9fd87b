import pytest

from london import plain
from london.helpers import EXTRAS, JOKERS, dealt, pass_game, pass_round, play, sheet
from signalbox_rules import new_game
from signalbox_rules.london._board import STATIONS
from signalbox_rules.london._scoring import Tally, breakdown, rated


def test_a_line_scores_districts_times_most_stations_plus_the_thames():
    game = play(dealt(*JOKERS, "street_triangle"), "D3-D2", "D3-D7", "D7-E7")
    expected = {"districts": 2, "max_stations": 2, "thames_crossings": 1, "points": 6}
    assert sheet(game)["score"]["lines"] == [{"color": "green", **expected}]
    assert game.scores == (6,)


def test_a_line_with_no_section_has_no_stations():
    game = dealt(*JOKERS, objectives=["eight_interchanges", "all_districts"])
    game = pass_game(play(game, "D3-G3", "G3-H4"))  # to where the pink line would start
    score = game.result["scores"][0]
    assert score["lines"][1] == {
        "color": "pink",
        "districts": 0,
        "max_stations": 0,
        "thames_crossings": 0,
        "points": 0,
    }
    assert score["interchange_points"] == 0
    assert [objective["progress"] for objective in score["objectives"]] == [0, 2]
    assert sheet(game)["lines"][1]["stations"] == []


def test_an_interchange_grows_with_each_line():
    game, seen = dealt(*JOKERS), []
    for moves in (["D3-E4", "E4-F4"], ["H4-G4", "G4-F4"], ["C6-C5", "C5-E5"], ["F8-F5", "F5-F4"]):
        game = play(game, *moves)
        if moves[-1] == "C5-E5":
            game = play(game, "E5-F4")
        score = sheet(game)["score"]
        seen.append((score["interchange_points"], score["tourist_points"]))
        game = pass_round(game)
    assert seen == [(0, 1), (2, 2), (5, 4), (9, 6)]
    assert score["interchanges"] == {"two_lines": 0, "three_lines": 0, "four_lines": 1}


def test_tourist_visits_stop_counting_at_ten():
    points = [breakdown(Tally(tourist_visits=n), [])["tourist_points"] for n in range(13)]
    assert points == [0, 1, 2, 4, 6, 8, 11, 14, 17, 21, 25, 25, 25]


def test_the_rulebooks_example():
    tally = Tally(line_points=20 + 16 + 29 + 22, tourist_visits=7, on_two=2**9 - 1)
    assert breakdown(tally, [])["total"] == 119


@pytest.mark.parametrize(
    ("objective", "field", "stations"),
    [
        ("eight_interchanges", "on_two", "A1 B1 C1 E1 F1 H1 J1 B2"),
        ("all_districts", "on_one", "A1 B1 E1 H1 J1 A4 E4 H4 A8 D8 I8 A10 J10"),
        ("all_tourist_sites", "on_one", " ".join(sorted(plain.TOURIST))),
        ("all_center_stations", "on_one", "E4 F4 G4 E5 F5 E6 D7 E7 G7"),
    ],
)
def test_an_objective_needs_every_one_of_its_stations(objective, field, stations):
    def points(mask):
        return breakdown(Tally(**{field: mask}), [objective])["objective_points"]

    bits = [STATIONS[name].bit for name in stations.split()]
    assert points(sum(bits)) == 10
    assert {points(sum(bits) - bit) for bit in bits} == {0}


def test_an_objective_is_met_at_its_target_and_pays_once():
    scores = [breakdown(Tally(thames_crossings=n), ["six_thames_crossings"]) for n in (5, 6, 12)]
    assert [score["total"] for score in scores] == [0, 10, 10]
    assert [score["objectives"][0]["progress"] for score in scores] == [5, 6, 6]


@pytest.mark.parametrize(("rating", "highest"), [*enumerate([90, 105, 120, 135, 150], 1)])
def test_the_solo_ratings_boundaries(rating, highest):
    assert rated({"total": highest}, 0)["rating"] == rating
    assert rated({"total": highest + 1}, 0)["rating"] == rating + 1
    assert rated({"total": highest + 20}, 2)["rating"] == rating


@pytest.mark.parametrize(
    ("options", "total"),
    [({}, 0), ({"powers": True}, -10), ({"objectives": True}, -10), (EXTRAS, -20)],
)
def test_each_option_takes_ten_from_the_rated_total(options, total):
    result = pass_game(new_game("london", options=options)).result
    assert result["winners"] == [0]
    assert (result["scores"][0]["rated_total"], result["scores"][0]["rating"]) == (total, 1)


def test_only_a_solo_game_is_rated():
    assert "rating" not in pass_game(dealt(seats=2)).result["scores"][0]


def duel(first, second):
    """Two seats draw these sections in the first turns of each round, and pass all others."""
    game = dealt(*JOKERS, seats=2)
    for ours, theirs in zip(first, second, strict=True):
        for our_move, their_move in zip(ours, theirs, strict=True):
            game = play(play(game, our_move), their_move, seat=1)
        game = pass_round(game)
    return pass_game(game)


def test_a_tie_goes_to_the_highest_single_line():
    game = duel([["D3-D2", "pass"], ["H4-J4"]], [["C6-A6", "A6-A8"], ["pass"]])
    assert (game.scores, game.result["winners"]) == ((4, 4), [1])


def test_the_total_comes_before_the_highest_line():
    game = duel([["D3-D2", "pass"], ["H4-J4"], ["C6-A6"]], [["C6-A6", "A6-A8"], ["pass"], ["pass"]])
    assert (game.scores, game.result["winners"]) == ((6, 4), [0])


def test_a_full_tie_is_shared():
    game = duel([["D3-D2"]], [["C6-A6"]])
    assert (game.scores, game.result["winners"]) == ((2, 2), [0, 1])
