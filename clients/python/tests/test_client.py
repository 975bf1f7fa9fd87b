"""Retries, errors and streams against scripted replies that a healthy service never gives."""

import asyncio
import inspect
import json
import pickle
import random
import time
from email.utils import formatdate

import httpx
import pytest

import signalbox_sdk as sdk
from signalbox_sdk import AsyncClient, AsyncSeat, Client, Retry, Seat

URL = "http://signalbox.invalid/base"
LOST = httpx.ReadError("reset")
SILENT = httpx.ReadTimeout("timed out")
PASS = {"type": "pass"}


def game(version=0, to_act=(0,), decision=0, status="playing"):
    you = {"seat": 0, "decision": decision, "legal_actions": []}
    body = {"version": version, "status": status, "to_act": list(to_act), "you": you}
    return httpx.Response(200, json=body)


def problem(status, code, headers=None, **more):
    return httpx.Response(status, json={"code": code, "detail": "No.", **more}, headers=headers)


def stream(*chunks):
    def body():
        for chunk in chunks:
            if isinstance(chunk, Exception):
                raise chunk
            yield chunk

    return httpx.Response(200, headers={"Content-Type": "text/event-stream"}, content=body())


def message(version, **more):
    data = json.dumps({"version": version, **more}, ensure_ascii=False)
    return f"id: {version}\ndata: {data}\n\n".encode()


class Script:
    """A client whose requests get the given replies in turn, and whose pauses take no time."""

    def __init__(self, monkeypatch):
        self.requests, self.pauses = [], []
        monkeypatch.setattr(time, "sleep", self.pauses.append)

    def client(self, *replies, **options):
        pending = iter(replies)

        def answer(request):
            self.requests.append(request)
            if isinstance(reply := next(pending), Exception):
                raise reply
            return reply

        return Client(URL, http=httpx.Client(transport=httpx.MockTransport(answer)), **options)

    def query(self, name):
        return [request.url.params.get(name) for request in self.requests]


@pytest.fixture
def script(monkeypatch):
    return Script(monkeypatch)


@pytest.mark.parametrize(("blocking", "awaited"), [(Client, AsyncClient), (Seat, AsyncSeat)])
def test_both_clients_have_the_same_methods(blocking, awaited):
    def methods(kind):
        public = (name for name in dir(kind) if name[0] != "_" and "close" not in name)
        found = {name: getattr(kind, name) for name in public}
        return {n: callable(m) and inspect.signature(m).parameters for n, m in found.items()}

    assert methods(blocking) == methods(awaited)


def test_the_blocking_client_works_inside_an_event_loop(script):
    async def notebook():
        return list(script.client(stream(message(1)), httpx.Response(204)).events("g"))

    assert asyncio.run(notebook()) == [{"version": 1}]


def test_a_retry_repeats_the_key_and_body_and_the_next_call_gets_a_new_key(script):
    client = script.client(LOST, httpx.Response(502), problem(503, "busy"), game(), game())
    client.act("g", PASS, token="t", decision=3)
    client.act("g", PASS, token="t", decision=4)
    keys = [request.headers["Idempotency-Key"] for request in script.requests]
    assert len(set(keys[:4])) == 1 and keys[4] != keys[0] and len(keys[0]) >= 20
    assert [json.loads(request.content)["decision"] for request in script.requests] == [3] * 4 + [4]


def test_pauses_double_up_to_the_cap_and_the_last_error_is_raised(script):
    client = script.client(*[LOST] * 5, retry=Retry(attempts=5, first_delay=1, max_delay=4))
    state = random.getstate()
    with pytest.raises(sdk.Unreachable) as caught:
        client.join("g", "invite", "Ada")
    assert all(top / 2 <= p <= top for p, top in zip(script.pauses, [1, 2, 4, 4], strict=True))
    assert caught.value.idempotency_key == script.requests[0].headers["Idempotency-Key"]
    assert random.getstate() == state


@pytest.mark.parametrize("form", ["seconds", "date"])
def test_retry_after_is_waited_out(script, form):
    header = "40" if form == "seconds" else formatdate(time.time() + 40, usegmt=True)
    script.client(problem(429, "rate_limited", {"Retry-After": header}), game()).get_game("g")
    assert 30 < script.pauses[0] < 41


def test_a_long_retry_after_is_left_to_the_caller(script):
    with pytest.raises(sdk.RateLimited) as caught:
        script.client(problem(429, "rate_limited", {"Retry-After": "3600"})).get_game("g")
    assert (caught.value.retry_after, script.pauses) == (3600, [])


@pytest.mark.parametrize(
    ("status", "code", "kind"),
    [
        (400, "malformed_json", sdk.InvalidRequest),
        (401, "invalid_token", sdk.NotAllowed),
        (403, "forbidden", sdk.NotAllowed),
        (404, "game_not_found", sdk.NotFound),
        (409, "not_your_turn", sdk.Conflict),
        (409, "stale_decision", sdk.StaleDecision),
        (422, "invalid_request", sdk.InvalidRequest),
        (422, "a_rule_of_a_later_game", sdk.IllegalAction),
        (418, "a_later_code", sdk.SignalboxError),
    ],
)
def test_a_refusal_is_typed_and_not_retried(script, status, code, kind):
    with pytest.raises(sdk.SignalboxError) as caught:
        script.client(problem(status, code, action_index=7)).replay({})
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert type(error) is kind
        assert (error.code, error.status, error.action_index) == (code, status, 7)
    assert script.pauses == []


@pytest.mark.parametrize(
    "reply",
    [
        httpx.Response(200, text="<html>"),
        httpx.Response(200, json={"hello": "world"}),
        httpx.Response(200, json=["hello"]),
        httpx.Response(404, text="nginx"),
        httpx.Response(301, headers={"Location": "https://elsewhere.invalid/"}),
    ],
)
def test_another_kind_of_server_is_named_as_such(script, reply):
    with pytest.raises(sdk.UnexpectedResponse, match="did not answer as Signalbox does"):
        script.client(reply).list_rulesets()


def test_json_that_breaks_off_is_a_lost_reply(script):
    def cut(status, kind, text):
        return httpx.Response(status, headers={"Content-Type": kind}, content=text)

    client = script.client(
        cut(200, "application/json", b'{"version": 1, "you'),
        cut(200, "application/json", b""),
        cut(422, "application/problem+json", b'{"code": "no'),
        problem(422, "no_such_route"),
    )
    with pytest.raises(sdk.IllegalAction):
        client.act("g", PASS, token="t", decision=0)
    assert len(script.requests) == 4
    assert len({request.headers["Idempotency-Key"] for request in script.requests}) == 1


def test_a_delete_whose_reply_was_lost_succeeds_but_an_unknown_game_does_not(script):
    client = script.client(LOST, problem(404, "game_not_found"), problem(404, "game_not_found"))
    client.delete_game("g")
    with pytest.raises(sdk.NotFound):
        client.delete_game("g")


def test_the_api_key_never_travels_with_a_token(script):
    client = script.client(game(), game(), api_key="key\n")
    client.get_game("g")
    client.get_game("g", token="token")
    sent = [(r.headers.get("X-API-Key"), r.headers.get("Authorization")) for r in script.requests]
    assert sent == [("key", None), (None, "Bearer token")]


def test_an_id_cannot_reach_another_route(script):
    client = script.client(game())
    client.get_game("../x?y#z")
    assert str(script.requests[0].url) == f"{URL}/v1/games/..%2Fx%3Fy%23z"
    with pytest.raises(ValueError, match="not an id"):
        client.get_game("..")


def test_a_mangled_secret_is_refused_without_being_quoted(script):
    with pytest.raises(ValueError, match="token must be") as caught:
        script.client().get_game("g", token="hunter2\nX: y")
    assert "hunter2" not in str(caught.value)


def test_what_has_no_json_form_is_named_and_not_sent(script):
    with pytest.raises(TypeError, match="A set cannot be sent"):
        script.client().act("g", {"type": "keep", "tickets": {"a"}}, token="t", decision=0)


def test_a_seat_needs_a_token(script):
    with pytest.raises(ValueError, match="needs a token"):
        script.client().seat("g", None)


@pytest.mark.parametrize(
    "url", ["localhost:8000", "ftp://a", "http://", "http://a:99999", "http://a/#/", "http://u:p@a"]
)
def test_an_unusable_url_is_refused_at_once(url):
    with pytest.raises(ValueError, match="must look like"):
        Client(url)


def test_a_move_answers_the_last_view_even_after_a_refusal(script):
    stale = problem(409, "stale_decision")
    seat = script.client(game(decision=5), stale, stale).seat("g", "t")
    for _ in range(2):
        with pytest.raises(sdk.StaleDecision):
            seat.act(PASS)
    assert [json.loads(request.content)["decision"] for request in script.requests[1:]] == [5, 5]


def test_turns_polls_only_while_others_are_to_act(script):
    replies = [
        SILENT,
        game(0),
        game(1),
        game(2, [1]),
        game(2, [1]),
        game(3),
        game(4, [], status="finished"),
    ]
    seat = script.client(*replies).seat("g", "t")
    seen = [(turn["version"], seat.act(PASS)["version"]) for turn in seat.turns()]
    assert seen == [(0, 1), (1, 2), (3, 4)]
    assert script.query("after") == [None, None, None, None, "2", "2", None]
    assert len(script.pauses) == 1


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_stream_may_be_split_at_any_byte(script, newline):
    name = "Zoë\u2028\x85🚂"
    data = b": hello\n\n" + message(1, name=name) + b"event: later\ndata: x\n\n" + message(2)
    chunks = [bytes([byte]) for byte in data.replace(b"\n", newline)]
    events = script.client(stream(*chunks), httpx.Response(204)).events("g")
    assert list(events) == [{"version": 1, "name": name}, {"version": 2}]


def test_a_stream_resumes_with_no_gap_or_repeat(script):
    client = script.client(
        stream(message(1), message(2)[:-1], LOST),
        stream(message(1), message(2), message(4)),
        stream(b"retry: 3000\n\n"),
        problem(503, "busy"),
        stream(message(3), message(4)),
        httpx.Response(204),
    )
    assert [event["version"] for event in client.events("g")] == [1, 2, 3, 4]
    assert script.query("after") == ["0", "1", "2", "2", "2", "4"]
    assert script.pauses[2] >= 3


def test_a_stream_gives_up_only_after_failures_in_a_row(script):
    cut = [stream(message(version), LOST) for version in range(1, 6)]
    seen = []
    with pytest.raises(sdk.Unreachable):
        for event in script.client(*cut, LOST, retry=Retry(attempts=2)).events("g"):
            seen.append(event["version"])
    assert seen == [1, 2, 3, 4, 5]


def test_leaving_a_stream_closes_its_connection(script):
    reply = stream(message(1), message(2))
    for _ in script.client(reply).events("g"):
        assert not reply.is_closed
        break
    assert reply.is_closed


def update(version, events=(), behind=False, **fields):
    """A message of a game's own stream."""
    body = {"game": game(version, **fields).json(), "events": [{"version": n} for n in events]}
    body |= {"behind": True} if behind else {}
    return f"id: {version}\ndata: {json.dumps(body)}\n\n".encode()


def page(*versions, more=None):
    return httpx.Response(200, json={"events": [{"version": n} for n in versions], "next": more})


def versions(updates):
    return [(u["game"]["version"], [event["version"] for event in u["events"]]) for u in updates]


OVER = {"to_act": [], "status": "finished"}


def test_following_resumes_from_the_last_whole_message(script):
    client = script.client(
        stream(update(1), update(3, [2, 3]), update(4, [4])[:-9], LOST),
        stream(b": busy\nretry: 3000\n\n"),
        stream(update(3), update(5, [4, 5], **OVER)),
    )
    assert versions(client.follow("g")) == [(1, []), (3, [2, 3]), (3, []), (5, [4, 5])]
    assert [r.headers.get("Last-Event-ID") for r in script.requests] == [None, "3", "3"]
    assert script.pauses[1] >= 3


def test_the_messages_with_which_a_stream_catches_up_are_one_update_and_never_a_turn(script):
    def client():
        last = stream(update(2, [2], behind=True, **OVER), update(3, [3], **OVER))
        return script.client(stream(update(1, [1], behind=True), LOST), last)

    assert versions(client().follow("g", after=0)) == [(3, [1, 2, 3])]
    assert list(client().seat("g", "t").turns()) == []


def test_events_that_a_message_lacks_come_from_the_log(script):
    client = script.client(stream(update(3, [1], **OVER)), page(1, 2, more=2), page(3, 4))
    assert versions(client.follow("g", after=0, token="t")) == [(3, [1, 2, 3])]
    assert {request.headers["Authorization"] for request in script.requests} == {"Bearer t"}


@pytest.mark.parametrize("cause", ["held headers", "held body", "held end", "cut streams"])
def test_following_falls_back_to_long_polls(script, cause):
    cut = {
        "held headers": [SILENT],
        "held body": [stream(SILENT)],
        "held end": [stream(update(1)[:20], SILENT)],
        "cut streams": [stream(update(1)[:20]), stream(LOST)],
    }[cause]
    client = script.client(*cut, game(1), game(1), game(3, **OVER), page(2, 3))
    assert versions(client.follow("g")) == [(1, []), (3, [2, 3])]
    assert script.query("wait")[len(cut) :] == [None, "25", "25", None]


def test_a_stream_that_falls_silent_twice_gives_way_to_long_polls(script):
    held = [stream(update(1), SILENT), stream(update(2, [2]), SILENT)]
    client = script.client(*held, game(3, **OVER), page(3))
    assert versions(client.follow("g")) == [(1, []), (2, [2]), (3, [3])]
    assert script.requests[0].extensions["timeout"]["read"] < 10


def test_events_go_on_by_long_polls_behind_a_proxy_that_buffers(script):
    client = script.client(stream(SILENT), game(2), page(2), game(3, **OVER), page(3))
    assert [event["version"] for event in client.events("g", after=1)] == [2, 3]


def test_a_finished_game_is_shown_once_and_can_be_followed_on(script):
    client = script.client(httpx.Response(204), game(7, **OVER), game(8, **OVER), page(8))
    updates = client.follow("g", after=7, past_end=True)
    assert versions([next(updates), next(updates)]) == [(7, []), (8, [8])]


def test_a_long_outage_ends_the_following(script):
    outage = [stream(b"retry: 1000\n\n") for _ in range(3)]
    with pytest.raises(sdk.Unavailable):
        list(script.client(*outage, retry=Retry(attempts=3)).follow("g"))


def test_turns_keeps_one_stream_and_skips_what_its_own_move_outdated(script):
    messages = stream(
        update(0),
        update(1),  # Another seat moved first.
        update(2, to_act=[1], decision=1),
        update(3, decision=1),
        update(4, decision=1),
        update(5, decision=2, **OVER),
    )
    seat = script.client(messages, game(2, [1], decision=1), httpx.Response(204)).seat("g", "t")
    turns = seat.turns()
    assert next(turns)["version"] == 0
    seat.act(PASS)
    assert next(turns)["version"] == 3
    seat.submit(PASS)
    assert list(turns) == [] and messages.is_closed
    assert script.requests[2].headers["Prefer"] == "return=minimal"


def test_a_turn_that_was_not_answered_is_read_again(script):
    seat = script.client(stream(update(0), update(1)), game(9, decision=4)).seat("g", "t")
    turns = seat.turns()
    assert [next(turns)["version"], next(turns)["version"]] == [0, 9]


def test_a_seat_merges_updates_that_are_older_than_its_move(script):
    messages = stream(update(0), update(1, [1]), update(2, [2], decision=1, **OVER))
    seat = script.client(messages, httpx.Response(204)).seat("g", "t")
    updates = seat.follow()
    next(updates)
    seat.submit(PASS)
    assert versions(updates) == [(2, [1, 2])]


def test_a_restored_store_does_not_leave_a_seat_waiting(script):
    replies = stream(update(9), LOST), game(10, [1], decision=1), stream(update(4))
    seat = script.client(*replies).seat("g", "t")
    turns = seat.turns()
    next(turns)
    seat.act(PASS)
    assert next(turns)["version"] == 4


def test_forget_user_reads_every_page_and_looks_again(script):
    def listed(*ids, more=None):
        return httpx.Response(200, json={"games": [{"id": i} for i in ids], "next": more})

    gone = problem(404, "game_not_found")
    replies = listed(more="c"), listed("a", "b"), gone, game(), listed("rematch"), game(), listed()
    assert script.client(*replies).forget_user("u") == ["a", "b", "rematch"]
    with pytest.raises(ValueError, match="needs an external_id"):
        script.client().forget_user(None)
