"""`GET /v1/games/{id}` as a stream, and moves that answer with no body."""

import gzip
import zlib
from contextlib import ExitStack

import pytest

from harness import API_KEY, Service
from harness.api import PASS, STREAM, Api, new_key, ok, refused
from harness.streams import following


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


def test_it_shows_the_past_as_it_is_after_an_erasure(api):
    match = api.create(seats=[{"name": "Ada"}, {"open": True}, {"name": "Cy"}])
    match.join("Secret Name")
    match.play(moves=20)
    with following(match, match.tokens[0]) as stream:
        assert "Secret Name" in str((next(stream), match.view(0, version=17)))
        ok(match.post("/seats/1/forget", token=match.tokens[1]))
        later = [next(stream), events_of(match, match.tokens[0]), match.view(0, version=17)]
    assert later[0]["events"][0]["type"] == "seat_forgotten" and "Secret Name" not in str(later)


def test_it_is_compressed_as_one_gzip_file_that_can_be_read_as_it_comes(api):
    match = api.create("europe", 2)
    headers = STREAM | {"Authorization": f"Bearer {match.tokens[0]}", "Accept-Encoding": "gzip"}
    with api.http.stream("GET", match.path, headers=headers) as response:
        assert response.headers["Content-Encoding"] == "gzip"
        parts, sent, text, reader = response.iter_raw(), b"", b"", zlib.decompressobj(31)
        for version in range(12):
            while not (b"id: %d\n" % version in text and text.endswith(b"\n\n")):
                sent += (part := next(parts))
                text += reader.decompress(part)
            match.play(moves=1)
        assert len(sent) < len(text) / 5
        ok(match.post("/abort", token=match.host))
        assert gzip.decompress(sent + b"".join(parts)).startswith(text)
    with api.http.stream("GET", match.path, headers=headers | {"Accept-Encoding": ""}) as plain:
        assert "Content-Encoding" not in plain.headers


def test_no_caller_can_take_every_place(tmp_path):
    env = {"SIGNALBOX_MAX_WAITERS": 30}
    with Service(tmp_path, env, workers=1) as service, Api(service.url) as api, ExitStack() as held:

        def opens(match, token=None):
            stream = held.enter_context(following(match, token))
            held.callback(stream.close)
            return next(stream, None) is not None

        public = api.create(seats=2)
        assert [opens(public) for _ in range(4)] == [True] * 3 + [False]
        refused(public.get("?after=0&wait=30"), 429, "rate_limited")
        assert [opens(public, public.tokens[0]) for _ in range(4)] == [True] * 3 + [False]
        more = [api.create() for _ in range(22)]
        assert [opens(match, match.tokens[0]) for match in more] == [True] * 21 + [False]
        keyed = api.create(api_key=API_KEY)
        assert opens(keyed, keyed.tokens[0])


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
