"""Who may send each command of a table, and that it is safe to repeat."""

import pytest

from harness import API_KEY, OTHER_KEY
from harness.api import new_key, ok, refused

SEAT, GUEST = {"own", "key"}, {"own", "host", "key"}
HOST, KEY = {"host", "key"}, {"key"}

# A path, its body, whether the game has started, and who may. Seat 1 has joined by invite.
COMMANDS = [
    ("/abort", None, False, HOST),
    ("/abort", None, True, HOST),
    ("/pause", None, True, HOST),
    ("/forget", {"external_id": "guest"}, True, KEY),
    ("/seats/1/time", {"add_seconds": 30.0}, True, HOST),
    ("/seats/1/timeout", [], True, KEY),
    ("/seats/1/resign", {}, True, SEAT),
    ("/seats/1/leave", None, True, SEAT),
    ("/seats/1/leave", None, False, GUEST),
    ("/seats/1/forget", None, True, SEAT),
    ("/seats/1/forget", None, False, GUEST),
    ("/seats/1/rename", {"name": "Di"}, True, SEAT),
    ("/seats/1/rename", {"name": "Di"}, False, GUEST),
    ("/seats/1/token", {"keep_others": True}, False, SEAT),
    ("/seats/1/token", {"keep_others": False}, False, GUEST),
    ("/seats/2/ready", None, False, HOST),
    ("/seats/2/bot", {"bot": "RANDOM "}, False, HOST),
]


def table(api, started):
    seats = [{"name": "Ada"}, {"open": True}, {"name": "Cy", "ready": started}]
    match = api.create(seats=seats, turn_seconds=600, spectators=False, api_key=API_KEY)
    guest = {"invite": match.invite, "name": "Bo", "external_id": "guest"}
    token = ok(match.post("/join", guest, api_key=API_KEY), 201)["token"]
    return match, {
        "own": {"token": token},
        "other": {"token": match.tokens[0]},
        "host": {"token": match.host},
        "key": {"api_key": API_KEY},
        "rival": {"api_key": OTHER_KEY},
    }


def events_but_for_bots(match):
    events = ok(match.get("/events", api_key=API_KEY))["events"]
    return [event for event in events if event.get("by") != "bot"]


@pytest.mark.parametrize(("path", "body", "started", "allowed"), COMMANDS)
def test_a_command_answers_to_its_callers_and_happens_once(api, path, body, started, allowed):
    match, callers = table(api, started)
    assert match.post(path, body).status_code == 401
    for name in callers.keys() - allowed:
        assert match.post(path, body, **callers[name]).status_code in (401, 403), name
    assert ok(match.get(api_key=API_KEY))["version"] == 1

    for name in allowed:
        match, callers = table(api, started)
        request = {"key": new_key(), **callers[name]}
        first = ok(match.post(path, body, **request))
        made = events_but_for_bots(match)
        again = match.post(path, body, **request)  # The first may have ended this token.
        assert again.headers["Idempotency-Replayed"] == "true"
        assert all(ok(again).get(field) == first.get(field) for field in ("id", "token"))
        assert events_but_for_bots(match) == made and len(made) > 1
        match.delete(api_key=API_KEY)


def test_a_repeat_of_what_changed_nothing_changes_nothing_later(api):
    match = api.create(turn_seconds=600)
    ok(match.post("/resume", token=match.host, key="early"))
    ok(match.post("/pause", token=match.host))
    assert ok(match.post("/resume", token=match.host, key="early"))["paused"]
    ok(match.post("/seats/0/time", {"add_seconds": 1}, token=match.host, key="gift"))
    more = match.post("/seats/0/time", {"add_seconds": 2}, token=match.host, key="gift")
    refused(more, 422, "idempotency_key_reused")
