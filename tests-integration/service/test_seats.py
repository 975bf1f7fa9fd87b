"""Invitations, bots for empty seats, names, devices, private games and rematches."""

import pytest

from harness import API_KEY, OTHER_KEY
from harness.api import STREAM, Match, new_key, ok, people, refused

ADA, OPEN, INVITED = {"name": "Ada"}, {"open": True}, {"name": "Bo", "ready": False}
GREEDY = {"bot": "greedy"}


def test_a_game_waits_for_its_invited_seats(api):
    match = api.create(seats=[ADA, INVITED, INVITED], turn_seconds=600)
    refused(match.post("/seats/1/ready", token=match.tokens[0]), 403, "forbidden")
    assert ok(match.post("/seats/1/ready", token=match.tokens[1]))["status"] == "waiting"
    assert ok(match.post("/seats/1/ready", token=match.tokens[1]))["version"] == 1
    assert ok(match.post("/seats/2/leave", token=match.tokens[2]))["seats"][2]["open"]

    refused(match.post("/seats/2/bot", GREEDY, token=match.tokens[0]), 403, "forbidden")
    refused(match.post("/seats/1/bot", GREEDY, token=match.host), 409, "seat_taken")
    refused(match.post("/seats/2/bot", {"bot": "x"}, token=match.host), 422, "invalid_request")
    game = ok(match.post("/seats/2/bot", {"bot": " Greedy"}, token=match.host))
    assert (game["status"], game["seats"][2]["bot"]) == ("playing", "greedy") and game["deadline"]
    assert match.events()[2]["effects"] == [{"type": "game_started"}]
    refused(match.post("/seats/2/bot", GREEDY, token=match.host), 409, "game_started")


def test_a_bot_takes_the_seat_of_someone_who_does_not_answer(api):
    match = api.create(seats=[ADA, INVITED | {"external_id": "silent"}])
    seat = ok(match.post("/seats/1/bot", GREEDY, token=match.host))["seats"][1]
    assert (seat["name"], seat["external_id"], seat["ready"]) == (None, None, True)
    refused(match.get(token=match.tokens[1]), 401, "invalid_token")


def test_a_renamed_seat_keeps_its_old_name_in_the_past(api):
    match = api.create(seats=[ADA])
    ok(match.post("/seats/0/rename", {"name": "Ada L."}, token=match.tokens[0]))
    assert [match.view(version=v)["seats"][0]["name"] for v in (0, 1)] == ["Ada", "Ada L."]
    assert match.events()[0]["name"] == "Ada L."


def test_a_seat_can_be_on_five_devices(api):
    match, more = api.create(seats=[OPEN, OPEN]), {"keep_others": True}
    tokens = [match.join()["token"]]
    refused(match.post("/seats/0/token", more, token=match.host), 403, "forbidden")
    for _ in range(4):
        tokens.append(ok(match.post("/seats/0/token", more, token=tokens[-1]))["token"])
    assert [ok(match.get(token=token))["you"]["seat"] for token in tokens] == [0] * 5
    refused(match.post("/seats/0/token", more, token=tokens[0]), 409, "too_many_tokens")
    ok(match.post("/seats/0/token", token=tokens[3]))
    assert {match.get(token=token).status_code for token in tokens} == {401}


def test_a_user_cannot_join_twice(api):
    match = api.create(seats=[ADA | {"external_id": "ada"}, OPEN], api_key=API_KEY)
    guest = {"invite": match.invite, "name": "Ada too", "external_id": "ada"}
    refused(match.post("/join", guest, api_key=API_KEY), 409, "already_joined")


def test_the_cap_on_events_never_blocks_an_ending_a_resume_or_an_erasure(api):
    match = api.create(seats=4, turn_seconds=600)
    ok(match.post("/pause", token=match.host))
    for _ in range(500):
        ok(match.post("/seats/0/rename", {"name": "Again"}, token=match.tokens[0]))
    problem = refused(
        match.post("/seats/0/rename", ADA, token=match.tokens[0]), 409, "too_many_events"
    )
    assert problem["params"] == {"limit": 500}
    ok(match.post("/seats/1/rename", ADA, token=match.tokens[1]))
    ok(match.act(0))
    for path in ("/seats/0/resign", "/seats/0/forget"):
        ok(match.post(path, token=match.tokens[0]))
    for path in ("/resume", "/abort"):
        ok(match.post(path, token=match.host))


def test_a_game_without_spectators_shows_nothing_to_strangers(api):
    match = api.create(seats=3, spectators=False, api_key=API_KEY)
    for path in ("", "?version=0", "?wait=1", "/events", "/board.svg", "/record", "/hint"):
        refused(match.get(path), 401, "invalid_token")
        refused(match.get(path, api_key=OTHER_KEY), 403, "forbidden")
    for path in ("", "/events"):
        refused(match.get(path, headers=STREAM), 401, "invalid_token")
        for credential in ({"token": match.host}, {"token": match.tokens[1]}, {"api_key": API_KEY}):
            ok(match.get(path, **credential))
    left = ok(match.post("/seats/0/leave", token=match.tokens[0], key="bye"))
    ok(match.act(1))
    again = ok(match.post("/seats/0/leave", token=match.tokens[0], key="bye"))
    assert again["version"] == left["version"]


def test_a_game_that_was_created_with_actions_has_a_fixed_deal(api):
    match = api.create(seats=2, actions=[{"seat": 0, "action": {"type": "pass"}, "by": None}])
    assert match.view()["deal"]["fixed"] and not api.create(actions=[]).view()["deal"]["fixed"]
    ok(match.post("/abort", token=match.host))
    assert not ok(match.post("/rematch", token=match.host))["game"]["deal"]["fixed"]


@pytest.fixture
def ended(api):
    """Ada, who was given her seat, and two guests."""
    match = api.create(seats=[ADA, OPEN, OPEN], metadata={"league": "7"}, api_key=API_KEY)
    match.join("Bo")
    match.join("Cy")
    ok(match.post("/abort", token=match.host))
    return match


def ask(match, seat):
    game = ok(match.post("/rematch", token=match.tokens[seat]))["game"]
    rematch = Match(match.api, match.created | {"game": game})
    rematch.tokens = list(match.tokens)
    return rematch


def test_a_rematch_can_be_declined_and_started_without_someone(ended):
    rematch = ask(ended, 1)
    game = ok(rematch.get(token=ended.host))
    assert (game["rematch_of"], game["metadata"]) == (ended.id, {"league": "7"})
    assert "metadata" not in rematch.view(1)
    refused(rematch.post("/seats/2/ready", token=ended.host), 403, "forbidden")
    refused(rematch.post("/seats/0/bot", GREEDY, token=ended.tokens[2]), 403, "forbidden")
    ok(rematch.post("/seats/2/leave", token=ended.tokens[2]))
    assert ask(ended, 2).created["game"]["you"]["seat"] == 2
    assert ok(rematch.post("/seats/0/bot", GREEDY, token=ended.tokens[1]))["status"] == "playing"
    assert ask(ended, 0).created["game"]["you"] is None


def test_a_rematch_enrols_who_resigned_but_not_who_left(api):
    seats = [seat | {"external_id": seat["name"]} for seat in people(3)]
    match = api.create(seats=seats)
    ok(match.post("/seats/0/leave", token=match.host))
    ok(match.post("/seats/1/resign", token=match.host))
    ok(match.post("/abort", token=match.host))
    gone, back, _ = ok(match.post("/rematch", token=match.host))["game"]["seats"]
    assert (gone["name"], gone["external_id"], gone["bot"]) == (None, None, "greedy")
    assert (back["name"], back["bot"], back["forfeited"]) == ("Player 1", None, None)


def test_a_rematch_that_was_deleted_or_called_off_is_replaced(ended):
    first = ask(ended, 0)
    first.delete(token=ended.host)
    second = ask(ended, 1)
    ok(second.post("/abort", token=ended.host))
    third = ask(ended, 2)
    assert len({first.id, second.id, third.id}) == 3 and ended.view()["rematch_id"] == third.id


def test_a_token_that_was_replaced_in_the_old_game_comes_along(ended):
    rematch, old = ask(ended, 0), ended.tokens[1]
    ended.tokens[1] = ok(ended.post("/seats/1/token", token=old))["token"]
    assert ask(ended, 1).view(1)["seats"][1]["ready"]
    refused(rematch.get(token=old), 401, "invalid_token")


def test_a_rematch_starts_with_the_present_tokens_of_those_who_accepted_earlier(ended):
    rematch, old = ask(ended, 1), list(ended.tokens)
    ended.tokens[1] = ok(ended.post("/seats/1/token", api_key=API_KEY))["token"]
    ended.tokens[2] = ok(ended.post("/seats/2/token", {"keep_others": True}, token=old[2]))["token"]
    ask(ended, 2)
    game = ask(ended, 0).view(1)
    assert game["status"] == "playing"
    assert [seat["tokens_replaced"] for seat in game["seats"]] == [0, 1, 0]
    refused(rematch.get(token=old[1]), 401, "invalid_token")
    for token in (old[2], ended.tokens[2]):
        assert ok(rematch.get(token=token))["you"]["seat"] == 2


def test_accepting_does_not_ready_a_seat_whose_token_the_host_took(ended):
    rematch = ask(ended, 0)
    ask(ended, 2)
    ok(rematch.post("/seats/1/token", token=ended.host))
    refused(ended.post("/rematch", token=ended.tokens[1], key=new_key()), 403, "forbidden")
    assert rematch.view()["status"] == "waiting"


def test_a_rematch_can_be_forbidden(api):
    match = api.create(rematch=False)
    ok(match.post("/abort", token=match.host))
    refused(match.post("/rematch", token=match.host), 403, "forbidden")
