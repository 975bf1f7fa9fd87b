"""`GET /v1/games/{id}` as a stream, and moves that answer with no body."""

import json
from contextlib import contextmanager

import pytest

from harness.api import PASS, STREAM, new_key, ok, refused


@contextmanager
def following(match, token=None, headers=None, **params):
    """Yields an iterator of the stream's messages."""
    headers = STREAM | ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
    with match.api.http.stream("GET", match.path, headers=headers, params=params) as response:
        assert response.status_code == 200
        assert response.headers["Content-Type"] == "text/event-stream"
        yield _messages(response)


def _messages(response):
    for line in response.iter_lines():
        assert not line.startswith("event:")
        if line.startswith("id: "):
            version = int(line[4:])
        elif line.startswith("data: "):
            message = json.loads(line[6:])
            assert message["game"]["version"] == version
            yield message


def events_of(match, token):
    return ok(match.get("/events", token=token))["events"]


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_a_seat_and_a_spectator_are_sent_what_they_could_read(api, ruleset):
    match = api.create(ruleset, 2, seed="streamed")
    with following(match, match.tokens[1]) as seated, following(match) as watching:
        streams = {1: seated, None: watching}
        seen = {seat: [] for seat in streams}
        for moves in range(20):
            for seat, stream in streams.items():
                message = next(stream)
                assert message["game"] == match.view(seat)
                seen[seat] += message["events"]
            match.play(moves=1, seed=moves)
        match.play()
        for seat, stream in streams.items():
            rest = list(stream)  # It ends with the game.
            seen[seat] += [event for message in rest for event in message["events"]]
            assert rest[-1]["game"] == match.view(seat)
            assert seen[seat] == events_of(match, seat and match.tokens[seat])


def test_it_resumes_with_the_events_that_were_missed(api):
    match = api.create("europe", 2)
    match.play(moves=9)
    token = match.tokens[0]
    for last_seen in (0, 4, 9, 50):
        with following(match, token, {"Last-Event-ID": str(last_seen)}, after=1) as stream:
            assert next(stream) == {
                "game": match.view(0),
                "events": events_of(match, token)[last_seen:],
            }
    refused(match.get(headers=STREAM | {"Last-Event-ID": "x"}), 422, "invalid_request")
    refused(match.get("?version=1", headers=STREAM), 422, "invalid_request")


def test_a_finished_game_is_sent_once(api):
    match = api.create()
    end = match.play()
    with following(match, match.tokens[0]) as stream:
        assert list(stream) == [{"game": end, "events": []}]
    assert match.get(headers=STREAM | {"Last-Event-ID": str(end["version"])}).status_code == 204


def test_it_ends_with_its_token_or_its_game(api):
    match = api.create("europe", 2)
    with following(match, match.tokens[0]) as seated, following(match) as watching:
        next(seated), next(watching)
        ok(match.post("/seats/0/token", token=match.host))
        assert list(seated) == []
        refused(match.get(token=match.tokens[0], headers=STREAM), 401, "invalid_token")
        assert next(watching)["events"][0]["type"] == "token_replaced"
        match.delete(token=match.host)
        assert list(watching) == []


def test_it_leaves_out_legal_actions_on_request(api):
    match = api.create()
    with following(match, match.tokens[0], legal_actions="false") as stream:
        next(stream)
        ok(match.act(0))
        assert next(stream)["game"]["you"] == {"seat": 0, "decision": 1}


@pytest.mark.parametrize(
    ("accept", "game", "events"),
    [
        ("text/event-stream", True, True),
        ("Text/Event-Stream; charset=utf-8, */*", True, True),
        ("application/json;q=0.5, text/event-stream", True, True),
        ("application/json, text/event-stream", False, True),
        ("application/json, text/event-stream;q=0.5", False, False),
        ("text/event-stream;q=0", False, False),
        ("*/*", False, False),
    ],
)
def test_accept_chooses_between_json_and_a_stream(api, accept, game, events):
    match = api.create()
    for suffix, streamed in (("", game), ("/events", events)):
        with api.http.stream("GET", match.path + suffix, headers={"Accept": accept}) as response:
            assert (response.headers["Content-Type"] == "text/event-stream") is streamed


@pytest.mark.parametrize("prefer", ["return=minimal", 'wait=5, Return = "minimal"; x=1'])
def test_a_move_may_answer_with_no_body(api, prefer):
    match = api.create()
    move = {"token": match.tokens[0], "key": new_key(), "headers": {"Prefer": prefer}}
    first, repeat = (match.post("/actions", {"action": PASS}, **move) for _ in range(2))
    assert (first.status_code, first.content, repeat.status_code) == (204, b"", 204)
    assert first.headers["Preference-Applied"] == "return=minimal"
    assert "Idempotency-Replayed" in set(map(str.title, repeat.headers.keys() - first.headers))
    assert match.view()["version"] == 1
    late = {"action": PASS, "decision": 0}
    refused(match.post("/actions", late, **move | {"key": None}), 409, "stale_decision")
