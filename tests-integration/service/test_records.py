import hashlib

import pytest

from bench.rig import random_record
from harness.api import PASS, Match, ok, people, refused


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_a_record_proves_the_deal_and_replays_to_the_same_end(api, ruleset):
    match = api.create(ruleset, [{"name": "Ada", "external_id": "user-17"}, {"bot": "greedy"}])
    published = match.view()["deal"]["seed_sha256"]
    refused(match.get("/record", token=match.host), 409, "game_not_finished")
    match.play()
    end, record = match.view(), ok(match.get("/record"))
    assert hashlib.sha256(record["seed"].encode()).hexdigest() == published
    assert record["seats"] == [{"name": "Ada"}, {"name": "Greedy bot"}]
    assert {(move["seat"], move["by"]) for move in record["actions"]} == {(0, "player"), (1, "bot")}

    assert ok(api.post("/v1/replays", record)) == {
        "state": end["state"],
        "to_act": [],
        "legal_actions": [[], []],
        "result": end["result"],
        "standings": end["result"] | {"ranks": end["outcome"]["ranks"]},
    }
    copy = Match(api, ok(api.post("/v1/games", record), 201))
    assert ok(copy.get("/record", token=copy.host)) == record
    with_open_seat = record | {"seats": [{"name": "Ada"}, {"open": True}]}
    refused(api.post("/v1/games", with_open_seat), 422, "invalid_request")

    midway = record | {"actions": record["actions"][:20]}
    resumed = Match(api, ok(api.post("/v1/games", midway), 201))
    assert resumed.view()["state"] == match.view(version=20)["state"]
    legal = [resumed.view(seat)["you"]["legal_actions"] for seat in (0, 1)]
    assert ok(api.post("/v1/replays", midway))["legal_actions"] == legal


@pytest.mark.parametrize("path", ["/v1/games", "/v1/replays"])
@pytest.mark.parametrize(
    ("second", "status", "code"),
    [
        ({"seat": 1, "action": {"type": "draw", "from": "Z9", "to": "A1"}}, 422, "unknown_station"),
        ({"seat": 0, "action": PASS}, 409, "not_your_turn"),
        ({"seat": 1, "action": {"type": "fly"}}, 422, "invalid_request"),
    ],
)
def test_the_first_refused_action_is_named_and_nothing_is_stored(
    api, service, path, second, status, code
):
    actions = [{"seat": 0, "action": PASS}, second, second]
    before = set(service.redis().keys("*:game:*"))
    response = api.post(path, {"ruleset": "london", "seats": people(2), "actions": actions})
    assert refused(response, status, code)["action_index"] == 1
    assert set(service.redis().keys("*:game:*")) == before


def test_a_setup_is_stored_in_its_normal_form(api):
    setup = {"tickets": [" " * 100_000 + "Berlin-Roma"], "train_cards": None}
    match = api.create("europe", [{"bot": "random"}] * 2, setup=setup, options={"trains": 10})
    match.finished()
    assert ok(match.get("/record"))["setup"] == {"tickets": ["berlin-roma"]}


def test_a_record_of_other_rules_is_not_judged(api):
    record = {"ruleset": "london", "seats": people(1), "format": 1, "rules_version": 2}
    refused(api.post("/v1/replays", record), 422, "unsupported_rules_version")


def test_a_long_log_is_packed_at_the_end_and_reads_the_same(api, service):
    record = random_record(1, "europe", 4, {"preset": "published"})
    *earlier, last = record["actions"]
    match = Match(api, ok(api.post("/v1/games", record | {"actions": earlier}), 201))
    key, redis = f"signalbox:{{{match.id[:2]}}}:log:{match.id}", service.redis()
    events, past, size = match.events(), match.view(0, version=200), redis.memory_usage(key, 0)
    ok(match.act(last["seat"], last["action"]))
    assert redis.memory_usage(key, 0) < size / 3
    ok(match.post("/seats/0/rename", {"name": "Later"}, token=match.host))
    assert match.events()[:-2] == events and match.events(after=130, limit=140) == events[130:270]
    assert match.view(0, version=200)["state"] == past["state"]
    ok(match.post("/seats/0/forget", token=match.host))
    redis.hset(key.replace(":log:", ":game:"), "snapshot", "?")
    assert len(ok(match.get("/record", token=match.host))["actions"]) == len(record["actions"])


@pytest.mark.parametrize(
    ("move", "pointer"),
    [
        (None, ""),
        ({"seat": 0}, "/action"),
        ({"seat": True, "action": PASS}, "/seat"),
        ({"seat": 0, "action": PASS, "by": "cat"}, "/by"),
        ({"seat": 0, "action": PASS, "note": 1}, "/note"),
    ],
)
def test_a_malformed_action_of_a_record_is_pointed_at(api, move, pointer):
    actions = [{"seat": 1.0, "action": PASS, "by": " Bot"}, move, move]
    response = api.post(
        "/v1/replays", {"ruleset": "london", "seats": people(2), "actions": actions}
    )
    (error,) = refused(response, 422, "invalid_request")["errors"]
    assert error["pointer"] == f"/actions/1{pointer}"
