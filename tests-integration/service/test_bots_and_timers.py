import time
from datetime import datetime

import pytest

from harness.api import PASS, ok, refused
from signalbox_api import clock
from signalbox_api.model.change import Change
from signalbox_api.settings import read_settings
from signalbox_api.store.store import Store


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_an_all_bot_game_plays_itself(api, ruleset):
    match = api.create(ruleset, [{"bot": bot} for bot in ("random", "greedy", "expert")])
    match.finished(150)
    assert {event["by"] for event in match.events()} == {"bot"}


def test_a_seed_repeats_a_game_of_bots(api):
    matches = [api.create(seats=[{"bot": "random"}] * 2, seed="same") for _ in range(2)]
    first, second = (match.finished()["state"] for match in matches)
    assert first == second


@pytest.mark.parametrize("ruleset", ["london", "europe"])
@pytest.mark.parametrize("bot", [None, "random", "expert"])
def test_a_hint_ranks_the_legal_actions(api, ruleset, bot):
    match = api.create(ruleset, 2, hints=True)
    hint = ok(match.get("/hint", token=match.tokens[0], params={"bot": bot}))["actions"]
    legal = match.view(0)["you"]["legal_actions"]
    assert sorted(legal.index(entry["action"]) for entry in hint) == list(range(len(legal)))
    assert [entry["value"] for entry in hint] == sorted((e["value"] for e in hint), reverse=True)
    assert match.view()["version"] == 0


@pytest.mark.parametrize(
    ("ruleset", "seats", "options"), [("london", 1, {"powers": True}), ("europe", 2, {})]
)
def test_a_hint_names_the_next_one_only_where_that_tells_no_secret(api, ruleset, seats, options):
    match = api.create(ruleset, seats, options=options, seed="b1", hints=True)
    foretold, firsts = None, []
    while to_act := match.view()["to_act"]:
        best, *others = ok(match.get("/hint", token=match.tokens[to_act[0]]))["actions"]
        assert foretold in (None, best["action"]) and not any("next" in each for each in others)
        if foretold := best.get("next"):
            firsts.append(best["action"].get("power"))
        ok(match.act(to_act[0], best["action"]))
    # In this Europe game the deck never runs out, so each first pick turns up a card.
    assert firsts == (["double_section"] if ruleset == "london" else [])


def test_hints_are_on_by_default_only_for_a_lone_human(api):
    alone, two = api.create(seats=[{"name": "Ada"}, {"bot": "random"}]), api.create(seats=2)
    ok(alone.get("/hint", token=alone.tokens[0]))
    refused(alone.get("/hint?bot=oracle", token=alone.tokens[0]), 422, "invalid_request")
    refused(alone.get("/hint"), 401, "invalid_token")
    refused(two.get("/hint", token=two.tokens[0]), 403, "forbidden")


def test_a_deadline_belongs_to_the_turn(api):
    match = api.create(seats=2, turn_seconds=30 * 86400)
    opened = match.view()
    assert seconds(opened["deadline"]) - seconds(opened["created_at"]) == pytest.approx(30 * 86400)
    assert ok(match.act(0))["deadline"] == opened["deadline"]
    assert ok(match.act(1))["deadline"] > opened["deadline"]
    assert match.play()["deadline"] is None


def test_a_passed_deadline_moves_only_the_seats_still_to_act(api):
    match = api.create(seats=3, turn_seconds=2)
    deadline = ok(match.act(1))["deadline"]
    match.view(after=1, wait=30)
    events = match.events()[:3]
    assert [(e["seat"], e["by"]) for e in events] == [(1, "player"), (0, "timeout"), (2, "timeout")]
    assert events[1]["at"] >= deadline
    refused(match.act(0, decision=0), 409, "stale_decision")
    match.delete(token=match.host)


def test_a_timeout_finishes_a_turn_of_several_actions(api):
    opening = api.create("europe", 2, seed="timer")
    keeps = [{"seat": s, "action": opening.view(s)["you"]["legal_actions"][0]} for s in (0, 1)]
    actions = [*keeps, {"seat": 0, "action": {"type": "draw_card"}}]
    match = api.create("europe", 2, seed="timer", actions=actions, turn_seconds=1)
    match.view(after=3, wait=30)
    assert match.view(version=4)["to_act"] == [1] and match.events()[3]["by"] == "timeout"
    match.delete(token=match.host)


def test_a_move_that_races_its_deadline_counts_once(api):
    matches = [api.create(turn_seconds=1) for _ in range(20)]
    for number, match in enumerate(matches):
        moment = seconds(match.created["game"]["deadline"]) + (number - 10) / 1000
        time.sleep(max(0, moment - time.time()))
        match.answer = match.act(0, decision=0)
    for match in matches:
        first, *later = match.events()
        if match.answer.status_code == 200:
            assert first["by"] == "player"
        else:
            refused(match.answer, 409, "stale_decision")
            assert first["by"] == "timeout"
        for event in later[:1]:  # The next card had a whole second of its own.
            assert event["by"] == "timeout" and seconds(event["at"]) - seconds(first["at"]) > 0.999
        match.delete(token=match.host)


def test_a_move_by_a_clock_that_was_ahead_delays_no_bot_and_no_later_deadline(api, service):
    tables = Store(read_settings({"SIGNALBOX_REDIS_URL": service.redis_url})).tables
    match = api.create(seats=[{"name": "Ada"}, {"bot": "random"}], turn_seconds=600)
    match.until(lambda game: game["to_act"] == [0])
    change = Change(tables.load(match.id), clock.now() + 3_600_000)
    change.move(0, change.table.origin.rules.read_action(PASS), "player")
    assert tables.commit([change])
    game = match.until(lambda game: game["version"] == 3)
    assert seconds(game["deadline"]) == pytest.approx(time.time() + 600, abs=30)
