"""The webhooks from which a backend makes its push notifications, and the lapse of a rematch."""

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, Match, ok, refused
from harness.receiver import Receiver
from signalbox_api.settings import read_settings
from signalbox_api.store import keys, turn_jobs
from signalbox_api.store.plan import Plan
from signalbox_api.store.store import Store

SEATS = [{"name": "Ada", "external_id": "ada"}, {"name": "Bo", "external_id": "bo"}]


@pytest.fixture(scope="module")
def hooked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("turns")
    with Receiver() as receiver, Service(folder, receiver.settings, workers=1) as service:
        with Api(service.url) as api:

            def heard(match, kind, count):
                wait_until(lambda: len(receiver.about(match.id, kind)) >= count, 60, kind)
                return [message["data"] for message in receiver.about(match.id, kind)]

            yield service, api, heard


def test_a_turn_says_what_has_happened_since_the_seats_last_one(hooked):
    _, api, heard = hooked
    match = api.create("europe", [*SEATS, {"bot": "random"}], API_KEY, seed="push")
    match.play(moves=5)
    for _ in range(40):  # more than one read of the log
        ok(match.post("/seats/0/rename", {"name": "Ada"}, api_key=API_KEY))
    match.play(moves=10)
    turns = heard(match, "seat.to_act", 8)  # first, as the bot may still be moving
    moves = [event for event in match.events() if event["type"] == "action"]
    for turn in turns:
        expected = []
        for move in (move for move in moves if move["version"] <= turn["version"]):
            facts = {name: move[name] for name in ("seat", "action", "by", "effects")}
            expected = [] if move["seat"] == turn["seat"] else [*expected, facts]
        assert (turn["name"], turn["actions"]) == (SEATS[turn["seat"]]["name"], expected)
    assert max(len(turn["actions"]) for turn in turns) > 1


@pytest.mark.parametrize("timing", [{"turn_seconds": 600}, {"clock": {"initial_seconds": 600}}])
def test_a_seat_is_reminded_once_in_each_turn(hooked, timing):
    _, api, heard = hooked
    early = api.create(api_key=API_KEY, remind_seconds=60, **timing)
    match = api.create(seats=SEATS, api_key=API_KEY, remind_seconds=599, **timing)
    low = heard(match, "seat.time_low", 2)
    assert {data["external_id"] for data in low} == {"ada", "bo"}
    assert (low[0]["deadline"], low[0]["version"]) == (match.view()["deadline"], 0)
    ok(match.post("/seats/0/time", {"add_seconds": 1}, api_key=API_KEY))
    ok(match.act(0))
    ok(match.act(1))
    heard(match, "seat.time_low", 4)
    ok(match.post("/abort", api_key=API_KEY))
    heard(match, "game.finished", 1)
    assert [data["version"] for data in heard(match, "seat.time_low", 4)] == [0, 0, 3, 3]
    assert heard(early, "seat.time_low", 0) == []


def test_timeouts_forfeits_and_leavers_are_told(hooked):
    _, api, heard = hooked
    match = api.create("europe", SEATS, API_KEY, managed=None, turn_seconds=600, rematch=True)
    ok(match.post("/seats/0/timeout", api_key=API_KEY))
    (late,) = heard(match, "seat.timed_out", 1)
    assert (late["name"], late["timeouts_in_a_row"], late["rematch_of"]) == ("Ada", 1, None)
    ok(match.post("/seats/1/leave", token=match.tokens[1]))
    (end,) = heard(match, "game.finished", 1)
    assert [(s["forfeited"], s["left"]) for s in end["seats"]] == [
        (None, False),
        ("resigned", True),
    ]

    rematch = Match(api, match.created | ok(match.post("/rematch", api_key=API_KEY)))
    ok(rematch.post("/abort", api_key=API_KEY))
    (end,) = heard(rematch, "game.finished", 1)
    assert (end["rematch_of"], end["winners"]) == (match.id, [])


def offered(service, api, seconds_ago, job_runs, **timing):
    """A game, and a rematch that its first seat offered so long ago."""
    match = api.create(seats=SEATS, api_key=API_KEY, **timing)
    ok(match.post("/abort", api_key=API_KEY))
    rematch = Match(api, match.created | ok(match.post("/rematch", token=match.tokens[0])))
    store = Store(read_settings({"SIGNALBOX_REDIS_URL": service.redis_url}))
    at, key = store.tables.load(rematch.id).origin.created_at, keys.game(rematch.id)
    origin = service.redis().hget(key, "origin")
    origin = origin.replace(b"%d" % at, b"%d" % (at - 1000 * seconds_ago))
    service.redis().hset(key, mapping={"origin": origin, "stamp": "aged"})
    if job_runs:
        turn_jobs.plan_update(plan := Plan(), None, store.tables.load(rematch.id))
        plan.commit(store.client)
    return match, rematch


def test_an_unanswered_rematch_is_called_off(hooked):
    service, api, heard = hooked
    _, rematch = offered(service, api, 301, True, turn_seconds=60)
    assert heard(rematch, "game.finished", 1)[0]["outcome"]["reason"] == "aborted"


@pytest.mark.parametrize(
    ("timing", "seconds_ago", "lapsed"),
    [
        ({"turn_seconds": 60}, 240, False),
        ({"turn_seconds": 60}, 301, True),
        ({"turn_seconds": 900}, 840, False),
        ({"clock": {"initial_seconds": 900}}, 840, False),
        ({"clock": {"initial_seconds": 900}}, 901, True),
        ({}, 86400, False),
    ],
)
def test_a_lapsed_rematch_cannot_be_accepted_even_before_its_job_runs(
    hooked, timing, seconds_ago, lapsed
):
    service, api, _ = hooked
    match, rematch = offered(service, api, seconds_ago, False, **timing)
    game = ok(match.post("/rematch", token=match.tokens[1]))["game"]
    assert (game["id"] != rematch.id, game["status"] == "waiting") == (lapsed, lapsed)
    assert rematch.view()["status"] == ("finished" if lapsed else "playing")

    match, rematch = offered(service, api, seconds_ago, False, **timing)
    reply = rematch.post("/seats/1/ready", token=match.tokens[1])
    refused(reply, 409, "game_over") if lapsed else ok(reply)
