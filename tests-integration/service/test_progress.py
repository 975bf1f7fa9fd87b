"""Progress and previews are the library's, for the token's seat alone, and change nothing."""

import pytest

from harness.api import PASS, ok, refused
from harness.streams import following
from signalbox_rules import new_game, to_json

ASK = {"progress": "true"}
each_game = pytest.mark.parametrize("ruleset", ["london", "europe"])


def preview(match, seat, *actions):
    return match.post("/preview", {"actions": actions}, token=match.tokens[seat])


@each_game
def test_progress_comes_with_reads_moves_and_streams_when_asked_for(api, ruleset):
    match, game = api.create(ruleset, 2, seed="progress"), new_game(ruleset, 2, "progress")
    first = game.progress(0)
    with following(match, match.tokens[1], **ASK) as stream:
        for _ in range(12):
            assert next(stream)["game"]["you"]["progress"] == game.progress(1)
            seat = game.to_act[0]
            action = game.legal_actions(seat)[0]
            game, body = game.apply(seat, action), {"action": to_json(action)}
            reply = ok(match.post("/actions", body, token=match.tokens[seat], params=ASK))
            assert reply["you"]["progress"] == game.progress(seat)
    assert match.view(0, after=0, wait=1, **ASK)["you"]["progress"] == game.progress(0)
    assert match.view(0, version=0, **ASK)["you"]["progress"] == first
    assert "progress" not in match.view(0)["you"]
    assert "progress" not in match.view(0, progress="false")["you"]
    assert match.view(**ASK)["you"] is None
    reply = ok(match.post("/seats/0/resign", token=match.tokens[0], params=ASK))
    assert reply["you"]["progress"]["score"] == reply["result"]["scores"][0]


def test_a_reply_without_progress_is_no_answer_to_a_request_for_it(api):
    match = api.create()
    known = {"If-None-Match": match.get(token=match.tokens[0]).headers["ETag"]}
    assert "progress" in ok(match.get(token=match.tokens[0], params=ASK, headers=known))["you"]


def test_a_move_with_a_faulty_query_is_not_made(api):
    match = api.create()
    reply = match.post(
        "/actions", {"action": PASS}, token=match.tokens[0], params={"progress": "x"}
    )
    refused(reply, 422, "invalid_request")
    assert match.view()["version"] == 0


@each_game
def test_a_whole_turn_is_previewed_in_order_and_nothing_is_stored(api, ruleset):
    match, game = api.create(ruleset, 2, seed="previews"), new_game(ruleset, 2, "previews")
    before = match.view(0)
    legal = before["you"]["legal_actions"]
    previews = ok(preview(match, 0, *legal, legal[0]))["previews"]
    assert previews == [game.preview(0, action) for action in [*legal, legal[0]]]
    assert ok(preview(match, 0)) == {"previews": []}
    assert match.view(0) == before


def test_an_illegal_action_is_refused_in_its_place_as_the_move_would_be(api):
    match, stray = api.create(), {"type": "draw", "from": "A1", "to": "B1"}
    problem = match.act(0, stray).json()
    first, second = ok(preview(match, 0, stray, PASS))["previews"]
    assert first == {"refused": {name: problem[name] for name in ("code", "detail", "params")}}
    assert second["points"] == 0


def test_a_seat_that_waits_is_told_what_a_route_would_cost(api):
    match = api.create("europe", 2)
    match.play(moves=2)
    ask = {"type": "claim_route", "route": "petrograd-stockholm", "cards": {}}
    cards, route = ok(preview(match, 1, {"type": "draw_card"}, ask))["previews"]
    assert match.view()["to_act"] == [0]
    assert (cards["points"], route["refused"]["params"]["cost"]["cards"]) == (0, 8)


def test_a_lobby_shows_nothing_of_the_deal_and_an_ended_game_allows_nothing(api):
    match = api.create("europe", [{"name": "Ada"}, {"open": True}])
    assert "progress" not in match.view(0, **ASK)["you"]
    refused(preview(match, 0, PASS), 409, "game_not_started")
    match.join()
    ok(match.post("/abort", token=match.host))
    assert ok(preview(match, 0, PASS))["previews"][0]["refused"]["code"] == "game_over"


def test_a_preview_needs_a_seat(api):
    match = api.create()
    refused(match.post("/preview", {"actions": [PASS]}), 401, "invalid_token")
    refused(match.post("/preview", {"actions": [PASS]}, token=match.host), 403, "forbidden")


@pytest.mark.parametrize(
    ("actions", "pointer"),
    [
        (None, "/actions"),
        (PASS, "/actions"),
        ([PASS] * 501, "/actions"),
        ([PASS, None], "/actions/1"),
        ([{"type": "circle", "station": f"Z{n}"} for n in range(21)], "/actions/20"),
        ([PASS, {"type": "fly"}], "/actions/1/type"),
    ],
)
def test_a_malformed_request_names_its_fault(api, actions, pointer):
    match = api.create()
    reply = match.post("/preview", {"actions": actions}, token=match.tokens[0])
    refused(reply, 422, "invalid_request")
    assert reply.json()["errors"][0]["pointer"] == pointer
