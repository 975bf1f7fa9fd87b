"""A game that an API key creates is fair with no option set."""

import pytest

from harness import API_KEY, OTHER_KEY
from harness.api import Match, new_key, ok, people, refused

OPEN = {"open": True}
SETTINGS = ("managed", "spectators", "hints", "rematch", "forfeit_after_timeouts")


def managed(api, seats=2, ruleset="london", **more):
    return api.create(ruleset, seats, API_KEY, managed=None, **more)


def shut(response):
    assert "Ask the app" in refused(response, 403, "forbidden")["detail"]


@pytest.mark.parametrize(
    ("api_key", "body", "expected"),
    [
        (API_KEY, {}, (True, False, False, False, None)),
        (API_KEY, {"turn_seconds": 600}, (True, False, False, False, 3)),
        (
            API_KEY,
            {"turn_seconds": 600, "forfeit_after_timeouts": 0},
            (True, False, False, False, 0),
        ),
        (API_KEY, dict.fromkeys(SETTINGS[:4], True), (True, True, True, True, None)),
        (API_KEY, {"managed": False, "turn_seconds": 600}, (False, True, True, True, None)),
        (None, {"turn_seconds": 600}, (False, True, True, True, None)),
    ],
)
def test_the_defaults(api, api_key, body, expected):
    body = {"ruleset": "london", "seats": people(1), **body}
    game = ok(api.post("/v1/games", body, api_key=api_key), 201)["game"]
    assert tuple(game[name] for name in SETTINGS) == expected


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"managed": True}, "/managed"),
        (
            {"seats": [{"name": n, "external_id": n[0]} for n in ("Al", "Bo", "An")]},
            "/seats/2/external_id",
        ),
        ({"remind_seconds": 5}, "/remind_seconds"),
        ({"remind_seconds": 5, "turn_seconds": 5}, "/remind_seconds"),
    ],
)
def test_a_create_that_cannot_be_kept_is_refused(api, body, pointer):
    reply = api.post("/v1/games", {"ruleset": "london", "seats": people(1), **body})
    assert refused(reply, 422, "invalid_request")["errors"][0]["pointer"] == pointer


def test_an_invite_alone_takes_no_seat(api):
    match = managed(api, [OPEN, OPEN])
    guest = {"invite": match.invite, "name": "Bo"}
    for credentials in ({}, {"api_key": OTHER_KEY}, {"token": match.host}):
        shut(match.post("/join", guest, **credentials))
    refused(match.post("/join", guest | {"invite": "x"}, api_key=API_KEY), 401, "invalid_token")
    shut(match.post("/join", guest, token=match.join(api_key=API_KEY)["token"]))


def test_the_host_and_the_key_keep_their_rights(api):
    match = managed(api, turn_seconds=600)
    own_token_and_key = {"token": match.tokens[0], "api_key": API_KEY}
    for credentials in ({"token": match.host}, {"api_key": API_KEY}, own_token_and_key):
        ok(match.post("/seats/0/rename", {"name": "Ada"}, **credentials))
        ok(match.post("/seats/1/token", **credentials))
        ok(match.post("/pause", **credentials))
    ok(match.post("/seats/0/forget", token=match.host))


def test_leaving_resigns_and_the_stand_in_scores_nothing(api):
    match, key = managed(api, 1), new_key()
    game = ok(match.post("/seats/0/leave", token=match.tokens[0], key=key))
    assert (game["outcome"]["reason"], game["seats"][0]["forfeited"]) == ("forfeit", "resigned")
    assert game["seats"][0]["score"] == 0
    assert ok(match.post("/seats/0/leave", token=match.tokens[0], key=key)) == game
    match = managed(api)
    assert ok(match.post("/seats/0/leave", token=match.tokens[0]))["outcome"]["ranks"] == [2, 1]


@pytest.mark.parametrize(("most", "timeouts"), [(None, 3), (0, 5)])
def test_the_third_timeout_in_a_row_forfeits_unless_that_is_turned_off(api, most, timeouts):
    match = managed(api, 1, turn_seconds=600, forfeit_after_timeouts=most)
    for _ in range(timeouts):
        game = ok(match.post("/seats/0/timeout", api_key=API_KEY))
    assert game["seats"][0]["forfeited"] == (None if most == 0 else "timed_out")


def test_hints_and_reviews_are_the_creators_choice(api):
    for hints in (None, True):
        match = managed(api, 1, hints=hints)
        check = ok if hints else shut
        check(match.get("/hint", token=match.tokens[0]))
        ok(match.post("/seats/0/resign", token=match.tokens[0]))
        check(match.get("/hint?version=0", token=match.tokens[0]))


def test_a_rematch_stays_managed_and_never_gives_a_player_a_bot_to_beat(api):
    match = managed(api, rematch=True)
    ok(match.post("/seats/1/resign", token=match.tokens[1]))
    offer = ok(match.post("/rematch", token=match.tokens[0]))
    rematch = Match(api, match.created | offer)
    assert offer["game"]["managed"] and offer["game"]["status"] == "waiting"
    shut(rematch.post("/seats/1/bot", {"bot": "random"}, token=match.tokens[0]))
    shut(rematch.post("/seats/1/ready", token=match.tokens[0]))
    ok(match.post("/rematch", token=match.tokens[1]))
    ok(rematch.post("/seats/1/leave", token=match.tokens[1]))
    shut(rematch.post("/rematch", token=match.tokens[0]))
    assert ok(rematch.post("/rematch", token=match.host))["game"]["seats"][1]["bot"] == "greedy"


def test_a_browser_may_read_the_date(api):
    reply = api.get("/v1/rulesets", headers={"Origin": "https://app.example"})
    assert "Date" in reply.headers["Access-Control-Expose-Headers"].split(", ")
    assert reply.headers["Date"].endswith(" GMT")


def test_a_forfeits_record_is_judged_as_it_stood(api):
    match = api.create(seats=2)
    match.play(moves=30)
    end = ok(match.post("/seats/0/resign", token=match.tokens[0]))
    verdict = ok(api.post("/v1/replays", ok(match.get("/record"))))
    totals = [score["total"] for score in verdict["standings"]["scores"]]
    assert verdict["result"] is None and any(totals)
    assert verdict["standings"]["scores"] == end["result"]["scores"]
    assert all(totals[seat] == max(totals) for seat in verdict["standings"]["winners"])


def test_in_any_game_a_leaver_ranks_below_all_who_stayed(api):
    match = api.create(seats=3, seed="leaver")
    for seat in (2, 0):
        assert ok(match.post(f"/seats/{seat}/leave", token=match.tokens[seat]))["outcome"] is None
    end = match.play()
    assert end["seats"][1]["score"] < min(end["seats"][seat]["score"] for seat in (0, 2))
    assert end["outcome"] == {"reason": "completed", "ranks": [2, 1, 3]}
    assert end["result"]["winners"] == match.events()[-1]["effects"][-1]["winners"] == [1]
