"""Progress and previews, against what playing on really does."""

from collections import Counter

import pytest

from london.helpers import BOARD, EXTRAS, JOKERS, dealt, pass_game, play, random_positions
from signalbox_rules import IllegalAction
from signalbox_rules.london import Circle, Draw, Pass

STATIONS = {station["id"]: station for station in BOARD["stations"]}
PARTS = ("line_points", "tourist_points", "interchange_points", "objective_points")
GAMES = [(1, 1, EXTRAS), (2, 2, EXTRAS), (4, 3, EXTRAS), (1, 4, {}), (1, 5, {"powers": True})]
each_game = pytest.mark.parametrize(("seats", "seed", "options"), GAMES)


@each_game
def test_a_preview_is_the_change_that_apply_makes(seats, seed, options):
    for game in random_positions(seats, seed, options):
        for seat in game.to_act[:1]:
            sheet, was = game.view()["sheets"][seat], game.standings()["scores"][seat]
            *earlier, old = sheet["lines"]
            for action in game.legal_actions(seat):
                preview, after = game.preview(seat, action), game.apply(seat, action)
                now = after.standings()["scores"][seat]
                new = after.view()["sheets"][seat]["lines"][len(earlier)]
                added = [name for name in new["stations"] if name not in old["stations"]]
                assert preview["points"] == now["total"] - was["total"]
                assert [preview[part] for part in PARTS] == [now[p] - was[p] for p in PARTS]
                line_was, line_now = was["lines"][-1], now["lines"][len(earlier)]
                for part in ("max_stations", "thames_crossings"):
                    assert preview[part] == line_now[part] - line_was[part]
                assert len(preview["districts"]) == line_now["districts"] - line_was["districts"]
                assert preview["tourist_sites"] == [s for s in added if STATIONS[s]["tourist"]]
                shared = [s for s in added if any(s in line["stations"] for line in earlier)]
                assert preview["interchanges"] == shared
                assert 10 * len(preview["objectives"]) == preview["objective_points"]
                answered = seat not in after.to_act or after.turn_id > game.turn_id
                assert preview["ends_turn"] == answered


@each_game
def test_progress_is_the_standings_with_what_they_count(seats, seed, options):
    for game in random_positions(seats, seed, options):
        for seat in range(seats):
            progress, score = game.progress(seat), game.standings()["scores"][seat]
            assert progress["score"] == score
            assert progress["line"] == score["lines"][-1]
            assert progress["objectives"] == score["objectives"]
            assert (progress["solo"] is None) == (seats > 1)
            visits = Counter()
            for items, line in zip(progress["lines"], score["lines"], strict=True):
                stops = [district["stations"] for district in items["districts"]]
                most = max((len(ids) + (items["circled"] in ids) for ids in stops), default=0)
                assert len(stops) * most + 2 * len(items["thames"]) == line["points"]
                visits.update(name for ids in stops for name in ids)
            sites = sum(len(items["tourist_sites"]) for items in progress["lines"])
            assert sites == score["tourist_visits"]
            shared = progress["interchanges"]
            assert [(each["station"], each["lines"]) for each in shared] == [
                (name, visits[name]) for name in STATIONS if visits[name] > 1
            ]
            assert sum(each["points"] for each in shared) == score["interchange_points"]
    assert [game.progress(seat)["score"] for seat in range(seats)] == game.result["scores"]


def test_the_solo_rating_shows_its_handicap_from_the_start():
    game = play(dealt(*JOKERS, power="joker"), "D3-D2")
    total = game.scores[0]
    assert game.progress(0)["solo"] == {
        "handicap": 10,
        "rated_total": total - 10,
        "rating": 1,
        "next_rating_at": 91,
    }


def test_a_circle_in_the_wrong_district_costs_points():
    game = play(dealt(*JOKERS, power="circle"), "D3-D2", "D2-F4")
    assert game.progress(0)["circle"] == "D3"
    assert game.preview(0, Circle("D2"))["points"] == 0
    assert game.preview(0, Circle("F4"))["points"] == -2
    assert game.apply(0, Circle("F4")).progress(0)["circle"] is None


@pytest.mark.parametrize(("power", "fate"), [("joker", "lost"), ("circle", "placed"), (None, None)])
def test_a_pass_keeps_the_power_until_the_rounds_last_turn(power, fate):
    game = play(dealt(*JOKERS, power=power), "D3-D2")
    while not game.view()["last_turn"]:
        assert game.preview(0, Pass())["power"] == (power and "kept")
        game = play(game, "pass")
    assert game.preview(0, Pass())["power"] == fate


def test_a_double_is_spent_by_its_second_section():
    game, first = dealt(*JOKERS, power="double_section"), Draw("D3", "D2", "double_section")
    assert game.preview(0, first)["power"] == "kept"
    game = game.apply(0, first)
    assert game.preview(0, game.legal_actions(0)[0])["power"] == "spent"


def test_a_seat_that_has_answered_is_judged_against_the_same_card():
    game = dealt(*JOKERS, seats=2)
    assert play(game, "pass").preview(0, Draw("D3", "D2")) == game.preview(0, Draw("D3", "D2"))
    with pytest.raises(IllegalAction) as raised:
        play(game, "D3-D2").preview(0, Draw("D3", "D2"))
    assert raised.value.code == "station_revisited"
    with pytest.raises(IllegalAction, match="over"):
        pass_game(game).preview(0, Pass())
