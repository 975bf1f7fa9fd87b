"""What holds in every game, whatever the seats, options, deal and moves."""

import json
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from london import plain
from london.helpers import POWERS, random_positions
from recorded import matches
from signalbox_rules import IllegalAction, load_game, to_json

OPTIONS = [{"objectives": o, "powers": p} for o in (False, True) for p in (False, True)]
pytestmark = [
    pytest.mark.parametrize("seats", [1, 2, 3, 4]),
    pytest.mark.parametrize("options", OPTIONS, ids=["base", "powers", "objectives", "both"]),
]

STEPS = [pair for section in plain.THAMES for pair in (sorted(section), sorted(section)[::-1])]


def for_any_seed(examples):
    quick = settings(max_examples=examples, derandomize=True, deadline=None, database=None)
    return lambda test: quick(given(seed=st.integers(0, 2**32))(test))


def last_view(seats, seed, options):
    *_, game = random_positions(seats, seed, options)
    return game.view()


@for_any_seed(8)
def test_no_two_sections_cross_or_repeat(seats, options, seed):
    for sheet in last_view(seats, seed, options)["sheets"]:
        for one, two in combinations(plain.sections_of(*sheet["lines"]), 2):
            assert one != two
            assert not plain.cross(one, two)


@for_any_seed(5)
def test_a_line_is_a_tree_from_its_departure_that_branches_only_by_a_switch(seats, options, seed):
    for before, after in pairwise(random_positions(seats, seed, options)):
        view, seat, action = before.view(), after.last_event["seat"], after.last_event["action"]
        old = view["sheets"][seat]["lines"][-1]
        new = after.view()["sheets"][seat]["lines"][view["round"] - 1]
        added = [{key: action[key] for key in ("from", "to")}] if action["type"] == "draw" else []
        assert new["sections"] == old["sections"] + added
        assert set(new["ends"]) == plain.ends(new)
        assert sorted(new["stations"]) == sorted(plain.degrees(new))
        if added:
            reached = set(plain.degrees(old)) | {plain.departure(old)}
            assert action["from"] in reached
            assert action["to"] not in reached
            switched = plain.switch_is_out(view) or action.get("power") == "switch"
            assert switched or action["from"] in plain.ends(old)


@for_any_seed(5)
def test_a_round_has_five_to_ten_turns_and_ends_with_the_underground_cards(seats, options, seed):
    views = [game.view() for game in random_positions(seats, seed, options)]
    last_of_round = {view["round"]: view for view in views}
    assert list(last_of_round) == [1, 2, 3, 4]
    assert all(5 <= view["turn"] <= 10 and view["last_turn"] for view in last_of_round.values())
    for view in views:
        assert view["turn"] == sum(card != "switch" for card in view["flipped"])
        assert view["last_turn"] == (sum("underground" in card for card in view["flipped"]) == 5)


@for_any_seed(4)
def test_each_seat_uses_each_pencil_once(seats, options, seed):
    sheets = last_view(seats, seed, options)["sheets"]
    colors = [[line["color"] for line in sheet["lines"]] for sheet in sheets]
    assert all(sorted(order) == ["blue", "green", "pink", "purple"] for order in colors)
    assert all(len(set(held)) == seats for held in zip(*colors, strict=True))


def candidates(view, seat, rng):
    """Every step from the line and some others, with no power, the pencil's, and another."""
    line = view["sheets"][seat]["lines"][-1]
    own = {*line["stations"], *line["ends"]}
    names = [*plain.STATIONS, "K1"]
    pairs = [pair for pair in STEPS if pair[0] in own] + rng.sample(STEPS, 5)
    pairs += [[rng.choice(line["ends"]), rng.choice(names)], rng.sample(names, 2)]
    yield {"type": "pass"}
    for station in sorted(own | {rng.choice(names)}):
        yield {"type": "circle", "station": station}
    for start, end in pairs:
        for power in {None, line["power"], rng.choice(POWERS)}:
            yield {"type": "draw", "from": start, "to": end} | ({"power": power} if power else {})


@for_any_seed(3)
def test_listed_actions_are_accepted_and_others_refused_with_their_code(seats, options, seed):
    rng = Random(seed)
    playing = [game for game in random_positions(seats, seed, options) if game.to_act]
    for game in rng.sample(playing, 25):
        view, seat = game.view(), rng.choice(game.to_act)
        unseen = to_json(game.legal_actions(seat))
        listed = list(unseen)
        for form in candidates(view, seat, rng):
            try:
                game.apply(seat, form)
                code = None
            except IllegalAction as error:
                code = error.code
            assert code == plain.verdict(view, seat, form), form
            assert (code is None) == (form in listed), form
            unseen = [other for other in unseen if other != form]
        assert not unseen
        assert len(set(game.legal_actions(seat))) == len(listed)


@for_any_seed(4)
def test_the_order_in_which_seats_answer_does_not_matter(seats, options, seed):
    rng = Random(seed)
    game, *played = random_positions(seats, seed, options)
    waiting = {seat: [] for seat in range(seats)}
    for after in played:
        waiting[after.last_event["seat"]].append(after.last_event["action"])
    turn_opens = {after.turn_id: after for after in reversed(played)}
    while game.to_act:
        seat, turn = rng.choice(game.to_act), game.turn_id
        game = game.apply(seat, waiting[seat].pop(0))
        if game.turn_id != turn:
            assert game.view() == turn_opens[game.turn_id].view()
    assert (game.view(), game.result) == (played[-1].view(), played[-1].result)


@for_any_seed(4)
def test_snapshots_round_trip(seats, options, seed):
    for game in random_positions(seats, seed, options):
        copy = load_game(json.loads(json.dumps(game.snapshot())))
        assert copy.snapshot() == game.snapshot()
        assert json.dumps(copy.view(0)) == json.dumps(game.view(0))
        assert (copy.last_event, copy.result) == (game.last_event, game.result)
        assert (copy.to_act, copy.turn_id) == (game.to_act, game.turn_id)
        assert all(copy.legal_actions(s) == game.legal_actions(s) for s in range(seats))


@for_any_seed(4)
def test_the_score_equals_a_plain_recount(seats, options, seed):
    positions = list(random_positions(seats, seed, options))
    for game in positions[::-3]:
        view = game.view()
        recounts = [plain.recount(sheet, view["objectives"]) for sheet in view["sheets"]]
        assert matches(recounts, [sheet["score"] for sheet in view["sheets"]])
        assert game.scores == tuple(recount["total"] for recount in recounts)
        assert game.to_act or matches(recounts, game.result["scores"])
