"""Banks of time, timeouts that forfeit, pauses, and outages."""

import time
from datetime import datetime

import pytest

from harness import API_KEY, OTHER_KEY, Service
from harness.api import Api, ok, people, refused
from harness.service import run_command


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


def time_out(match, seat):
    return match.post(f"/seats/{seat}/timeout", api_key=API_KEY)


def test_a_bank_runs_while_its_seat_is_to_act_and_gains_its_increment(api):
    match = api.create(seats=2, clock={"initial_seconds": 600, "increment_seconds": 5})
    created = match.created["game"]
    assert [seat["seconds_left"] for seat in created["seats"]] == [600, 600]
    assert seconds(created["deadline"]) - seconds(created["created_at"]) == pytest.approx(600)
    moved = ok(match.act(0))
    used = seconds(moved["updated_at"]) - seconds(created["created_at"])
    first = match.get()
    time.sleep(0.3)
    later = ok(match.get(headers={"If-None-Match": first.headers["ETag"]}))
    assert later["seats"][0]["seconds_left"] == pytest.approx(605 - used, abs=0.11)
    assert later["seats"][1]["seconds_left"] < 600 - used - 0.19
    assert later["deadline"] == created["deadline"]
    assert match.view(version=0)["seats"][1]["seconds_left"] == 600


def test_seats_that_run_out_together_share_a_rank(api):
    match = api.create(seats=3, clock={"initial_seconds": 2})
    ok(match.act(1))
    game = match.finished()
    assert game["outcome"] == {"reason": "forfeit", "ranks": [2, 1, 2]}
    assert [seat["forfeited"] for seat in game["seats"]] == ["timed_out", None, "timed_out"]
    assert (game["seats"][0]["seconds_left"], game["seats"][0]["timeouts"]) == (0, 1)
    late = refused(match.act(0, decision=0), 409, "game_over")
    assert "your time ran out" in late["detail"] and late["params"] == {"timed_out": True}


def test_only_timeouts_in_a_row_forfeit(api):
    match = api.create(seats=2, turn_seconds=600, forfeit_after_timeouts=2, api_key=API_KEY)
    game = ok(time_out(match, 0))
    assert (game["to_act"], game["seats"][0]["timeouts"]) == ([1], 1)
    late = refused(match.act(0, decision=0), 409, "stale_decision")
    assert "your time ran out" in late["detail"]
    refused(time_out(match, 0), 409, "not_your_turn")
    for seat in (1, 0, 1):
        ok(match.act(seat))
    assert ok(time_out(match, 0))["status"] == "playing"
    ok(match.act(1))
    game = ok(time_out(match, 0))
    assert (game["seats"][0]["timeouts"], game["outcome"]["ranks"]) == (3, [2, 1])


def test_a_turn_of_several_actions_is_one_timeout_even_in_an_untimed_game(api):
    match = api.create("europe", 2, api_key=API_KEY, seed="timeouts")
    for _ in range(6):
        game = ok(time_out(match, match.view()["to_act"][0]))
    assert [seat["timeouts"] for seat in game["seats"]] == [3, 3] and game["version"] > 6


def test_a_pause_stops_the_clocks_but_not_the_moves(api):
    match = api.create(seats=2, turn_seconds=600)
    paused = ok(match.post("/pause", token=match.host))
    assert (paused["paused"], paused["deadline"]) == (True, None)
    assert ok(match.post("/pause", token=match.host))["version"] == 1
    assert ok(match.act(0))["deadline"] is None
    ok(match.post("/seats/1/time", {"add_seconds": 60}, token=match.host))
    resumed = ok(match.post("/resume", token=match.host))
    used = seconds(paused["updated_at"]) - seconds(paused["created_at"])
    left = seconds(resumed["deadline"]) - seconds(resumed["updated_at"])
    assert left == pytest.approx(660 - used, abs=0.002) and not resumed["paused"]
    kinds = [event["type"] for event in match.events()]
    assert kinds == ["clock_paused", "action", "time_added", "clock_resumed"]


def test_a_seat_that_was_given_time_outlasts_the_others(api):
    match = api.create(seats=2, turn_seconds=2)
    ok(match.post("/seats/0/time", {"add_seconds": 600}, token=match.host))
    game = match.until(lambda game: game["to_act"] == [0])
    assert seconds(game["deadline"]) > time.time() + 500
    match.delete(token=match.host)


def test_the_clocks_answer_to_the_host_and_timeout_to_the_api_key(api):
    match, untimed = api.create(turn_seconds=600, api_key=API_KEY), api.create()
    for path, body in (("/pause", None), ("/resume", None), ("/seats/0/time", {"add_seconds": 1})):
        refused(match.post(path, body, token=match.tokens[0]), 403, "forbidden")
        refused(untimed.post(path, body, token=untimed.host), 409, "no_clock")
    for credential in ({"token": match.host}, {"token": match.tokens[0]}, {"api_key": OTHER_KEY}):
        refused(match.post("/seats/0/timeout", **credential), 403, "forbidden")
    refused(time_out(match, 1), 404, "not_found")


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"clock": {"initial_seconds": 9}, "turn_seconds": 9}, "/clock"),
        ({"clock": {"initial_seconds": 9}, "forfeit_after_timeouts": 1}, "/forfeit_after_timeouts"),
        ({"clock": {"increment_seconds": 9}}, "/clock/initial_seconds"),
        ({"clock": 9}, "/clock"),
    ],
)
def test_a_game_has_one_kind_of_clock(api, fields, pointer):
    body = {"ruleset": "london", "seats": people(1)} | fields
    problem = refused(api.post("/v1/games", body), 422, "invalid_request")
    assert problem["errors"][0]["pointer"] == pointer


def test_an_outage_costs_the_players_nothing(tmp_path):
    env = {"SIGNALBOX_GAME_TTL_DAYS": 0.01}
    with Service(tmp_path, env, workers=1) as service, Api(service.url) as api:
        slow = api.create(turn_seconds=86400).created["game"]
        assert slow["expires_at"] > slow["deadline"]

        turn = api.create(seats=2, turn_seconds=4)
        short, long = (api.create(seats=2, clock={"initial_seconds": n}) for n in (6, 600))
        time.sleep(0.6)  # for a heartbeat
        service.kill()
        stopped = time.time()
        time.sleep(6)
        service.start()
        games = [ok(match.act(0, decision=0)) for match in (turn, short, long)]
        assert [(game["version"], game["to_act"]) for game in games] == [(1, [1])] * 3
        assert 0 < seconds(games[0]["deadline"]) - seconds(games[0]["updated_at"]) <= 4
        given_back = seconds(games[2]["deadline"]) - seconds(long.created["game"]["deadline"])
        assert 6 <= given_back <= time.time() - stopped + 1
        slow_now = ok(api.get(f"/v1/games/{slow['id']}"))
        assert seconds(slow_now["deadline"]) - seconds(slow["deadline"]) >= 6  # A turn does too.
        assert long.view(version=1)["deadline"] == games[2]["deadline"]
        assert turn.until(lambda game: game["version"] > 1)["seats"][1]["timeouts"] >= 1
        assert {event["type"] for event in turn.events()} == {"action"}


@pytest.mark.slow
def test_an_empty_bank_stays_empty_in_a_pause_but_not_in_a_backup(service, api, tmp_path):
    file = tmp_path / "games.jsonl"
    with Service(tmp_path, workers=1, flags=["--no-jobs"]) as source, Api(source.url) as old:
        paused, running = (old.create(seats=2, clock={"initial_seconds": n}) for n in (1, 2))
        paused.until(lambda game: game["seats"][0]["seconds_left"] == 0)
        ok(paused.post("/pause", token=paused.host))
        assert refused(paused.act(0), 409, "seat_forfeited")["params"] == {"timed_out": True}
        run_command("backup", file, "--data-dir", source.data_dir).check_returncode()
        running.until(lambda game: game["seats"][0]["seconds_left"] == 0)

    restored_at, running.api = time.time(), api
    run_command("restore", file, "--data-dir", service.data_dir).check_returncode()
    game = running.view()
    assert seconds(game["deadline"] or game["updated_at"]) >= restored_at + 2
    assert seconds(running.finished()["updated_at"]) >= restored_at + 2
