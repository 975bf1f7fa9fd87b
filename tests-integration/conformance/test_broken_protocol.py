"""The protocol checks can fail: a real service, seen through a transport that adds one fault."""

import json
import random
from contextlib import closing

import httpx
import pytest

from harness import API_KEY
from signalbox_sdk._conformance.games import Games
from signalbox_sdk._conformance.protocol import protocol_checks
from signalbox_sdk._conformance.runner import run_checks
from signalbox_sdk._conformance.server import Server

CHECKS = {check.id.removeprefix("protocol/"): check for check in protocol_checks()}


class Faulty(httpx.HTTPTransport):
    def __init__(self, fault):
        super().__init__()
        self.fault = fault

    def handle_request(self, request):
        return self.fault(request, super().handle_request)


def outcomes(service, checks, fault):
    with httpx.Client(base_url=service.url, transport=Faulty(fault), timeout=60) as client:
        return list(run_checks(checks, Games(Server(client, service.api_key))))


def ignores_header(name):
    def fault(request, send):
        request.headers.pop(name, None)
        return send(request)

    return fault


def omits_header(name):
    def fault(request, send):
        response = send(request)
        response.headers.pop(name, None)
        return response

    return fault


def edits_answers(edit):
    def fault(request, send):
        response = send(request)
        if "json" not in response.headers.get("Content-Type", "") or not response.read():
            return response
        body = json.dumps(edit(request, response.json())).encode()
        response.headers.pop("Content-Encoding", None)
        return httpx.Response(response.status_code, headers=response.headers, content=body)

    return fault


def ignores_decision(request, send):
    if request.url.path.endswith("/actions"):
        body = {"action": json.loads(request.content)["action"]}
        headers = {"Authorization": request.headers["Authorization"]}
        request = httpx.Request("POST", request.url, headers=headers, json=body)
    return send(request)


def tells_everyone(secret):
    """Puts what `secret` picks from the first create into the answer to every GET."""
    known = []

    def edit(request, body):
        if "tokens" in body:
            known.append(secret(json.loads(request.content), body))
        return body | {"debug": known} if request.method == "GET" else body

    return edits_answers(edit)


def without(field):
    return edits_answers(lambda _, body: {key: body[key] for key in body if key != field})


def edits_requests(route, edit):
    """`edit` gives the route and the body that the service gets in their place."""

    def fault(request, send):
        if request.method == "POST" and request.url.path.endswith(route):
            ending, body = edit(json.loads(request.content or "{}"))
            url = str(request.url).removesuffix(route) + ending
            headers = {k: v for k, v in request.headers.items() if k != "content-length"}
            request = httpx.Request("POST", url, headers=headers, json=body)
        return send(request)

    return fault


def ignores_field(route, field):
    return edits_requests(route, lambda body: (route, {k: body[k] for k in body if k != field}))


def mistakes(route, other):
    return edits_requests(route, lambda body: (other, body))


def ignores_parameter(name):
    def fault(request, send):
        request.url = request.url.copy_remove_param(name)
        return send(request)

    return fault


def shows_all_the_events_of_the_last_mover():
    tokens = []

    def fault(request, send):
        if request.url.path.endswith("/events"):
            request.headers["Authorization"] = tokens[-1]
        elif request.url.path.endswith("/actions"):
            tokens.append(request.headers["Authorization"])
        return send(request)

    return fault


def sets_field(route, **fields):
    return edits_requests(route, lambda body: (route, body | fields))


def says(status, route, body):
    """Answers a route itself, and the service hears nothing."""

    def fault(request, send):
        if request.url.path.endswith(route):
            return httpx.Response(status, json=body)
        return send(request)

    return fault


def acts_as_the_key(route):
    """A seat's token gets the rights of the API key on this route."""

    def fault(request, send):
        if request.url.path.endswith(route):
            request.headers.pop("Authorization", None)
            request.headers["X-API-Key"] = API_KEY
        return send(request)

    return fault


def edits_text(edit):
    """Changes the bytes of every answer, a stream's too."""

    def fault(request, send):
        request.headers["Accept-Encoding"] = "identity"
        response = send(request)
        response.headers.pop("Content-Length", None)

        def chunks():
            with closing(response):
                yield from map(edit, response.stream)

        return httpx.Response(response.status_code, headers=response.headers, content=chunks())

    return fault


def keeps_the_rematch_as_it_was():
    """Reads of a rematch answer as they would have before anything else was changed."""
    offers = []

    def fault(request, send):
        if request.method == "GET" and offers and request.url.path.endswith(offers[-1]["id"]):
            return httpx.Response(200, json=offers[-1])
        response = send(request)
        if request.url.path.endswith("/rematch"):
            offers.append(json.loads(response.read())["game"])
        return response

    return fault


def keeps_the_first_seat(request, body):
    return body | {"options": {"first_seat": 1}} if body.get("rematch_of") else body


def ranks_by_points(request, body):
    if body.get("outcome"):
        totals = [score["total"] for score in body["result"]["scores"]]
        body["outcome"]["ranks"] = [1 + sum(other > own for other in totals) for own in totals]
    return body


def records_every_move():
    sent = []

    def edit(request, body):
        if request.url.path.endswith("/actions"):
            sent.append({"seat": 0, "action": json.loads(request.content)["action"]})
        return body | {"actions": sent} if request.url.path.endswith("/record") else body

    return edits_answers(edit)


def allows_every_take_back(request, send):
    response = send(request)
    refused = request.url.path.endswith("/take_back") and response.status_code == 409
    return httpx.Response(200, json={}) if refused else response


UNMANAGED = sets_field("/games", managed=False)
FAULTS = {
    "managed/by-default-with-a-key": UNMANAGED,
    "managed/seat-can-only-play": acts_as_the_key("/rename"),
    "managed/host-and-key-keep-their-rights": says(403, "/rename", {"code": "forbidden"}),
    "managed/join-needs-the-key": acts_as_the_key("/join"),
    "managed/leaving-resigns": UNMANAGED,
    "managed/timeouts-forfeit": ignores_field("/games", "forfeit_after_timeouts"),
    "managed/what-is-turned-on": acts_as_the_key("/bot"),
    "takebacks/undoes-one-move-after-another": ignores_parameter("version"),
    "takebacks/repeat-undoes-no-more": ignores_header("Idempotency-Key"),
    "takebacks/record-has-what-stands": records_every_move(),
    "takebacks/undoes-the-bots-answer": mistakes("/take_back", "/resign"),
    "takebacks/rivals-answer-to-the-card-stands": allows_every_take_back,
    "takebacks/not-after-a-secret-or-an-answer": allows_every_take_back,
    "takebacks/off-by-default-and-after-the-end": sets_field("/games", takebacks=True),
    "progress/only-when-asked-for": ignores_parameter("progress"),
    "progress/previews-store-nothing": edits_text(lambda text: text.replace(b'"refused"', b'"no"')),
    "progress/preview-out-of-turn": says(409, "/preview", {"code": "not_your_turn"}),
    "progress/preview-of-a-whole-turn": edits_requests(
        "/preview", lambda body: ("/preview", {"actions": body["actions"][:1]})
    ),
    "backend/lookup-key": ignores_parameter("lookup_key"),
    "tokens/replace-host-token": acts_as_the_key("/host/token"),
    "tokens/replacement-reaches-the-rematch": keeps_the_rematch_as_it_was(),
    "privacy/forget-reaches-the-rematch": keeps_the_rematch_as_it_was(),
    "options/first-seat-moves-on": edits_answers(keeps_the_first_seat),
    "records/replay-has-standings": without("standings"),
    "endings/leaver-ranks-last": edits_answers(ranks_by_points),
    "endings/last-person-leaves": without("outcome"),
    "stream/plain-for-any-reader": edits_text(lambda text: text.replace(b"\\u00eb", "ë".encode())),
    "stream/resumes": ignores_header("Last-Event-ID"),
    "stream/game-at-once-and-after-a-change": ignores_header("Authorization"),
    "stream/private-effects": shows_all_the_events_of_the_last_mover(),
    "stream/minimal-reply": ignores_header("Prefer"),
    "endings/resigning-loses": mistakes("/resign", "/leave"),
    "endings/abort": without("outcome"),
    "endings/review": ignores_parameter("version"),
    "clocks/pause-and-resume": mistakes("/pause", "/resume"),
    "clocks/give-time": edits_requests("/time", lambda _: ("/time", {"add_seconds": 1})),
    "clocks/timeouts-in-a-row": ignores_field("/games", "forfeit_after_timeouts"),
    "invitations/five-devices": ignores_field("/token", "keep_others"),
    "invitations/one-seat-for-each-user": ignores_field("/join", "external_id"),
    "privacy/no-spectators": ignores_field("/games", "spectators"),
    "privacy/forget-after-leaving": edits_requests("/forget", lambda _: ("/rename", {"name": "X"})),
    "privacy/forget-a-user": ignores_parameter("include_left"),
    "backend/catching-up": ignores_parameter("updated_after"),
    "backend/list-by-ruleset": ignores_parameter("ruleset"),
    "backend/no-rematch": ignores_field("/games", "rematch"),
    "retries/repeated-move": ignores_header("Idempotency-Key"),
    "retries/key-reused": ignores_header("Idempotency-Key"),
    "retries/repeats-at-once": ignores_header("Idempotency-Key"),
    "retries/repeated-create": omits_header("Idempotency-Replayed"),
    "decisions/stale-decision": ignores_decision,
    "decisions/one-of-a-race-wins": ignores_decision,
    "events/stream-resumes": ignores_header("Last-Event-ID"),
    "games/caching": omits_header("Vary"),
    "games/create": omits_header("Location"),
    "errors/rule-refusal": omits_header("Content-Type"),
    "errors/unknown-route": without("type"),
    "errors/field-is-named": without("errors"),
    "records/replay-names-the-illegal-action": without("action_index"),
    "tokens/token-names-the-seat": without("you"),
    "secrecy/credentials": tells_everyone(lambda sent, got: got["tokens"]["host"]),
    "secrecy/tickets": tells_everyone(lambda sent, got: sent["setup"]),
    "secrecy/given-seed-stays-with-the-host": tells_everyone(lambda sent, got: sent["seed"]),
}


@pytest.mark.parametrize("check", FAULTS)
def test_the_fault_is_caught(service, check):
    (sound,) = outcomes(service, [CHECKS[check]], edits_answers(lambda _, body: body))
    (broken,) = outcomes(service, [CHECKS[check]], FAULTS[check])
    assert (sound.failure, sound.skipped) == (None, None) and broken.failure is not None


@pytest.mark.slow
def test_answers_of_the_wrong_shape_fail_checks_but_crash_none(service):
    dice = random.Random(1)

    def garble(value):
        if dice.random() < 0.04:
            return dice.choice([None, True, 1.5, "", "é\n\ud800", [], [None], {}, {"id": []}])
        if isinstance(value, dict):
            return {key: garble(item) for key, item in value.items()}
        return [garble(item) for item in value] if isinstance(value, list) else value

    def edit(request, body):
        # Most checks would end at a garbled create, and the probe would end the run.
        return body if request.url.path in ("/v1/games", "/v1/rulesets") else garble(body)

    results = outcomes(service, CHECKS.values(), edits_answers(edit))
    assert len(results) == len(CHECKS) and any(outcome.failure for outcome in results)
