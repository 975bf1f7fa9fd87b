"""Resigning, calling a game off, and the outcome."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import API_KEY
from harness.api import Match, new_key, ok, people, refused

ADA, OPEN, BOT = {"name": "Ada"}, {"open": True}, {"bot": "random"}


def resign(match, seat, **more):
    return match.post(f"/seats/{seat}/resign", token=match.tokens[seat], **more)


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_who_resigns_loses_whatever_the_score(api, ruleset):
    match = api.create(ruleset, 2)
    match.play(moves=12)
    leader = max((0, 1), key=lambda seat: match.view()["seats"][seat]["score"])
    game = ok(resign(match, leader, key="once"))
    ranks, winners = [1 + (seat == leader) for seat in (0, 1)], [1 - leader]
    assert (game["status"], game["outcome"]) == ("finished", {"reason": "forfeit", "ranks": ranks})
    assert (game["result"]["winners"], game["to_act"]) == (winners, [])
    assert [s["total"] for s in game["result"]["scores"]] == [s["score"] for s in game["seats"]]
    assert game["seats"][leader]["forfeited"] == "resigned" and game["state"]
    assert game["you"]["legal_actions"] == match.view(1 - leader)["you"]["legal_actions"] == []
    last = match.events()[-1]
    assert (last["type"], last["seat"], last["reason"]) == ("seat_forfeited", leader, "resigned")
    assert last["effects"] == [{"type": "game_over", "winners": winners}]

    assert resign(match, leader, key="once").headers["Idempotency-Replayed"] == "true"
    refused(resign(match, 1 - leader), 409, "game_over")
    assert match.view(version=12)["outcome"] is None
    record = ok(match.get("/record"))
    assert record["outcome"] == game["outcome"]
    assert ok(api.post("/v1/replays", record))["result"] is None
    assert ok(api.post("/v1/games", record), 201)["game"]["status"] == "playing"


def test_the_stand_in_plays_on_for_the_others_and_cannot_win(api):
    match = api.create(seats=4)
    ok(resign(match, 2))
    game = ok(resign(match, 0))
    assert (game["status"], game["seats"][0]["bot"]) == ("playing", "greedy")
    refused(match.act(0), 409, "seat_forfeited")
    refused(resign(match, 0), 409, "seat_forfeited")
    while game["status"] == "playing":
        passes = [ok(match.act(seat)) for seat in (1, 3) if seat in game["to_act"]]
        game = passes[-1] if passes else match.view(after=game["version"], wait=30)
    assert game["seats"][0]["score"] > game["seats"][1]["score"]
    assert game["outcome"] == {"reason": "completed", "ranks": [3, 1, 4, 1]}
    assert game["result"]["winners"] == match.events()[-1]["effects"][-1]["winners"] == [1, 3]


def test_a_game_ends_once_no_person_is_left(api):
    resigned, left = (api.create(seats=[ADA, BOT, BOT]) for _ in range(2))
    outcome = ok(resign(resigned, 0))["outcome"]
    assert (outcome["reason"], outcome["ranks"][0]) == ("forfeit", 3)
    seat = ok(left.post("/seats/0/leave", token=left.tokens[0]))["seats"][0]
    assert (seat["left"], seat["forfeited"]) == (True, "resigned")
    outcome = left.view()["outcome"]  # The bots' ranks depend on who has moved by now.
    assert (outcome["reason"], outcome["ranks"][0]) == ("forfeit", 3)


@pytest.mark.parametrize(
    "timing",
    [{"clock": {"initial_seconds": 600}}, {"turn_seconds": 600, "forfeit_after_timeouts": 3}],
)
def test_leaving_resigns_where_time_can_lose_the_game(api, timing):
    match = api.create(seats=2, **timing)
    game = ok(match.post("/seats/0/leave", token=match.tokens[0]))
    assert game["outcome"] == {"reason": "forfeit", "ranks": [2, 1]}
    assert [event["type"] for event in match.events()] == ["seat_left", "seat_forfeited"]


def test_resigning_has_the_rights_of_leaving(api):
    match = api.create(seats=[ADA, OPEN], api_key=API_KEY)
    refused(resign(match, 0), 409, "game_not_started")
    match.join()
    refused(match.post("/seats/1/resign"), 401, "invalid_token")
    for token in (match.host, match.tokens[0]):
        refused(match.post("/seats/1/resign", token=token), 403, "forbidden")
    ok(match.post("/seats/1/resign", api_key=API_KEY))


@pytest.mark.parametrize("seats", [people(2), [ADA, OPEN]], ids=["playing", "waiting"])
def test_an_aborted_game_has_no_ranks_and_keeps_its_history(api, seats):
    match = api.create("europe", seats, turn_seconds=600)
    refused(match.post("/abort", token=match.tokens[0]), 403, "forbidden")
    game = ok(match.post("/abort", token=match.host))
    assert (game["status"], game["outcome"]) == ("finished", {"reason": "aborted", "ranks": None})
    assert game["result"]["winners"] == [] and game["state"] and game["deadline"] is None
    (event,) = match.events()
    assert event["effects"] == [{"type": "game_over", "winners": []}]
    assert ok(match.get("/record"))["outcome"] == game["outcome"]
    assert match.get("/board.svg").status_code == 200
    refused(match.post("/abort", token=match.host), 409, "game_over")
    refused(match.act(0, {"type": "draw_card"}), 409, "game_over")
    if match.invite:
        refused(match.post("/join", {"invite": match.invite, "name": "Bo"}), 409, "game_over")


def test_a_finished_game_can_be_reviewed_with_hints_off(api):
    match = api.create(seats=2)
    legal = match.view(0)["you"]["legal_actions"]
    ok(match.act(0))

    def review(version):
        return match.get("/hint", token=match.tokens[0], params={"version": version})

    refused(review(0), 409, "game_not_finished")
    ok(resign(match, 0))
    ranked = [choice["action"] for choice in ok(review(0))["actions"]]
    assert sorted(map(legal.index, ranked)) == list(range(len(legal)))
    refused(review(1), 409, "not_your_turn")
    refused(review(3), 422, "invalid_request")


def race(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def test_a_resignation_a_timeout_and_a_move_that_race_end_the_game_once(api):
    for _ in range(12):
        match = api.create(seats=2, clock={"initial_seconds": 600}, api_key=API_KEY)
        resigned, timed_out, moved = race(
            lambda m=match: resign(m, 0, key=new_key()),
            lambda m=match: m.post("/seats/1/timeout", api_key=API_KEY, key=new_key()),
            lambda m=match: m.act(1, decision=0, key=new_key()),
        )
        statuses = [reply.status_code for reply in (resigned, timed_out, moved)]
        assert statuses in ([200, 409, 200], [200, 409, 409], [409, 200, 409])
        assert match.view()["outcome"]["ranks"] == ([2, 1] if statuses[0] == 200 else [1, 2])
        kinds = [event["type"] for event in match.events()]
        assert kinds == ["action"] * (statuses[2] == 200) + ["seat_forfeited"]


def test_the_last_move_and_a_resignation_that_race_give_one_outcome(api):
    played = api.create(seats=2, seed="race")
    played.play()
    record = ok(played.get("/record", token=played.host))
    *earlier, last = record["actions"]
    for _ in range(8):
        match = Match(api, ok(api.post("/v1/games", record | {"actions": earlier}), 201))
        moved, resigned = race(
            lambda m=match: m.act(last["seat"], last["action"]), lambda m=match: resign(m, 0)
        )
        won, lost = (moved, resigned) if moved.status_code == 200 else (resigned, moved)
        refused(lost, 409, "game_over")
        assert ok(won)["outcome"] == match.view()["outcome"]
        assert ok(won)["outcome"]["reason"] == ("completed" if won is moved else "forfeit")
