"""Input as real clients write it gives the same result as clean input."""

import json

import pytest

from harness import API_KEY
from harness.api import PASS, STREAM, new_key, ok, people, refused


def as_godot_reads(value):
    """With every number a float."""
    return json.loads(json.dumps(value), parse_int=float)


def test_a_whole_number_may_have_a_point_in_any_body(api):
    match = api.create("europe", 2, API_KEY, seed="x", turn_seconds=600.0, rules_version=1.0)
    game = match.view()
    while game["version"] < 40:
        seat = game["to_act"][0]
        you = as_godot_reads(match.view(seat)["you"])
        game = ok(match.act(seat, you["legal_actions"][-1], decision=you["decision"]))
    match.play()
    record = ok(match.get("/record", token=match.host))
    verdict = api.post("/v1/replays", as_godot_reads(record))
    assert verdict.content == api.post("/v1/replays", record).content and verdict.is_success
    for reply in (match.get(), match.get("/events"), match.get("/record", token=match.host)):
        json.loads(reply.text, parse_float=pytest.fail)


def test_a_whole_number_may_have_a_point_in_a_url_or_a_header(api):
    match = api.create(seats=2)
    end = match.play()
    assert match.view(version="3.0", legal_actions="0.0") == match.view(version=3)
    assert match.events(after="1.0", limit="2.00") == match.events()[1:3]
    assert match.get("/board.svg?seat=1.0").text == match.get("/board.svg?seat=1").text
    resumed = STREAM | {"Last-Event-ID": f"{end['version']}.0"}
    assert match.get(headers=resumed).status_code == 204
    ok(match.post("/seats/1.0/token", token=match.host))
    assert match.view()["seats"][1]["tokens_replaced"] == 1
    refused(match.post("/seats/1.5/token", token=match.host), 404, "not_found")


def test_an_empty_list_stands_for_an_empty_object(api):
    match = api.create(options=[], setup=[], metadata=[])
    game = ok(match.get(token=match.host))
    assert game["options"] == api.create().view()["options"] and game["metadata"] == {}
    ok(match.post("/seats/0/token", [], token=match.host))
    ok(match.post("/abort", [], token=match.host))


def test_a_listed_value_may_have_any_case_and_outer_spaces(api):
    user = new_key()
    seats = [{"name": "Ada", "external_id": user}, {"bot": " Greedy "}]
    moves = [{"seat": 0, "action": {"type": "PASS"}, "by": "Timeout "}]
    match = api.create(" London", seats, API_KEY, actions=moves, hints=True)
    game = match.until(lambda game: 0 in game["to_act"])
    assert (game["ruleset"], game["seats"][1]["bot"]) == ("london", "greedy")
    assert match.events()[0]["action"] == PASS
    hints = [ok(match.get(f"/hint?bot={bot}", token=match.tokens[0])) for bot in ("GREEDY+", "")]
    assert hints[0] == hints[1]
    filters = {"external_id": user, "status": "Playing ", "ruleset": "LONDON", "to_act": " tRUE"}
    (listed,) = ok(api.get("/v1/games", params=filters, api_key=API_KEY))["games"]
    assert listed["id"] == match.id
    for path in ("/v1/rulesets/Europe", "/v1/rulesets/LONDON/openapi.json", "/problems/BUSY"):
        assert ok(api.get(path)) == ok(api.get(path.lower()))
    exact = refused(api.post("/v1/games", {"Ruleset": "london"}), 422, "invalid_request")
    assert "/Ruleset" in [error["pointer"] for error in exact["errors"]]


def test_a_trailing_slash_changes_nothing(api):
    order, key = {"ruleset": "london", "seats": people(1)}, new_key()
    created = ok(api.post("/v1/games/", order, key=key), 201)
    assert ok(api.post("/v1/games", order, key=key), 201) == created
    path = f"/v1/games/{created['game']['id']}"
    ok(api.post(f"{path}/actions/", {"action": PASS}, token=created["tokens"]["seats"][0]))
    for plain in (path, f"{path}/events", "/v1/rulesets", "/healthz", "/openapi.json", "/docs"):
        slashed = api.get(f"{plain}/")
        assert (slashed.status_code, slashed.content) == (200, api.get(plain).content)


@pytest.mark.parametrize(
    ("action", "code", "nearest"),
    [
        ({"type": "build_station", "city": "München"}, "unknown_city", ["munchen"]),
        ({"type": "claim_route", "route": "wien-berlin"}, "unknown_route", ["berlin-wien"]),
    ],
)
def test_a_name_in_place_of_an_id_gets_the_id_suggested(api, action, code, nearest):
    match = api.create("europe", 2)
    match.play(moves=2)
    problem = refused(match.act(0, action | {"cards": {"GREEN": 1}}), 422, code)
    assert problem["params"]["suggestions"][: len(nearest)] == nearest
