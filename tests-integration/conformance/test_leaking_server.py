"""Twins find a secret in any part of a server's answers, and let its ids and times pass."""

import json
import uuid

import httpx
import pytest

from signalbox_sdk._conformance.cases import rule_checks
from signalbox_sdk._conformance.runner import run_checks
from signalbox_sdk._conformance.served import ServerReferee
from signalbox_sdk._conformance.server import Server

TWINS = [c for c in rule_checks(progress=True) if c.group.endswith("secrecy") and "europe" in c.id]


class Adding(httpx.HTTPTransport):
    """Lets `add` put what it likes into each answer. It gets the deck of the latest game."""

    def __init__(self, add):
        super().__init__()
        self.add, self.deck = add, None

    def handle_request(self, request):
        response = super().handle_request(request)
        if request.url.path == "/v1/games":
            self.deck = json.loads(request.content).get("setup", {}).get("train_cards")
        if not response.read():
            return response
        body = response.json()
        self.add(body, str(self.deck), "Authorization" in request.headers)
        return httpx.Response(response.status_code, json=body)


def first_failure(service, add, checks):
    with httpx.Client(base_url=service.url, transport=Adding(add), timeout=60) as client:
        outcomes = run_checks(checks, ServerReferee(Server(client, service.api_key)))
        failure = next((outcome.failure for outcome in outcomes if outcome.failure), None)
        outcomes.close()
        return failure


def into(*path, public=False):
    def add(body, deck, has_token):
        for key in path:
            body = body.get(key) if isinstance(body, dict) else body and body[key]
        if isinstance(body, dict) and not (public and has_token):
            body["x"] = deck

    return add


def in_detail(body, deck, has_token):
    if "detail" in body:
        body["detail"] += deck


@pytest.mark.parametrize(
    ("add", "group", "subject"),
    [
        (into("seats", 1), "secrecy", "'s seats[1].x"),
        (into("you"), "secrecy", "'s you.x"),
        (into("events", 0), "secrecy", "'s event.x"),
        (into("events", 0, public=True), "secrecy", "the public event.x"),
        (into("params"), "secrecy", "'s answer.params.x"),
        (in_detail, "secrecy", "'s answer.detail"),
        (into("you", "progress"), "progress-secrecy", "'s progress.x"),
        (into("previews", 0), "progress-secrecy", "'s previews[0].x"),
    ],
)
def test_a_leak_is_found(service, add, group, subject):
    failure = first_failure(service, add, [c for c in TWINS if c.group == f"europe/{group}"])
    assert failure.subject.endswith(subject) and "hidden from them" in failure.rule


def test_a_field_that_differs_in_every_answer_is_no_leak(service):
    def add(body, deck, has_token):
        for part in (body, *body.get("events", ())):
            part["request_id"] = uuid.uuid4().hex

    assert first_failure(service, add, TWINS[::25]) is None
