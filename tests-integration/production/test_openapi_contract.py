"""Real replies against the OpenAPI document, for chosen requests and for generated ones."""

import os
from functools import cache

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from jsonschema_rs import validator_for
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from harness import API_KEY
from harness.api import Api, Match, ok
from harness.streams import following
from signalbox_api.http.openapi.document import build_document
from signalbox_api.http.routes import OPERATIONS

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "12"))
REFUSED = {
    "london": [{"type": "draw", "from": "D33", "to": "D4"}, {"type": "circle", "station": "D3"}],
    "europe": [
        {"type": "claim_route", "route": "wien-berlin", "cards": {"red": 1}},
        {"type": "claim_route", "route": "berlin-wien", "cards": {"red": 1}},
        {"type": "pass"},
    ],
}
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def closed(schema):
    """The schema with no undeclared field allowed, so that the document cannot fall behind."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    is_object = schema.get("type") in ("object", ["object", "null"])
    shut = {"additionalProperties": False} if is_object and "properties" in schema else {}
    return shut | {key: closed(value) for key, value in schema.items()}


@cache
def strict_document(ruleset):
    return closed(build_document(ruleset))


def validate(value, schema, document):
    validator_for(schema | {"components": document["components"]}).validate(value)


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_every_route_gives_what_both_documents_declare_and_no_more(service, ruleset):
    documents, answered = [strict_document(None), strict_document(ruleset)], set()

    def check(response):
        response.read()
        operation = next(
            operation
            for operation in OPERATIONS
            if operation.method == response.request.method
            and fits(operation.path, response.url.path)
        )
        for document in documents:
            described = document["paths"][operation.path][operation.method.lower()]
            reply = described["responses"][str(response.status_code)]
            if "json" in (kind := response.headers.get("Content-Type", "")):
                validate(response.json(), reply["content"][kind]["schema"], document)
        if response.is_success:
            answered.add(operation.name)

    with Api(service.url, event_hooks={"response": [check]}) as api, Api(service.url) as quick:
        played, called_off = play_to_the_end(api, quick, ruleset), call_off(api, ruleset)
        kinds = set()
        for match in (played, called_off):
            for path in ("", "/events", "/board.svg"):
                match.get(path, token=match.tokens[0])
            match.api = quick
            with following(match, match.tokens[0], {"Last-Event-ID": "0"}) as stream:
                for message in stream:
                    for document in documents:
                        validate(message, {"$ref": "#/components/schemas/GameMessage"}, document)
                    kinds |= {event["type"] for event in message["events"]}
                    if not message.get("behind"):
                        break
        ruleset_path = f"/v1/rulesets/{ruleset}"
        for path in ("/v1/rulesets", ruleset_path, f"{ruleset_path}/openapi.json", "/v1/games"):
            api.get(path, api_key=API_KEY)
        for path in ("/healthz", "/readyz", "/metrics", "/problems/busy"):
            api.get(path)
        api.send("DELETE", played.path, token=played.host)
    assert answered == {operation.name for operation in OPERATIONS}
    assert (
        kinds == documents[0]["components"]["schemas"]["Event"]["discriminator"]["mapping"].keys()
    )


def play_to_the_end(api, quick, ruleset):
    seats = [{"name": "Ada", "external_id": "contract"}, {"open": True}]
    settings = {"hints": True, "takebacks": True, "turn_seconds": 600, "metadata": {"a": "b"}}
    match = api.create(ruleset, seats, API_KEY, **settings)
    match.host = ok(match.post("/host/token", token=match.host))["token"]
    match.invite = ok(match.post("/invite", token=match.host))["invite"]
    match.join()
    match.tokens[0] = ok(match.post("/seats/0/token", token=match.host))["token"]
    match.play(moves=1)
    ok(match.post("/seats/0/take_back", token=match.tokens[0]))
    match.play(moves=2)
    seat = match.view()["to_act"][0]
    match.get("/hint", token=match.tokens[seat])
    legal = ok(match.get("?progress=true", token=match.tokens[seat]))["you"]["legal_actions"]
    ok(match.post("/preview", {"actions": legal + REFUSED[ruleset]}, token=match.tokens[seat]))
    for refused_action in REFUSED[ruleset]:
        assert ok(match.act(seat, refused_action), 422)["params"]
    assert ok(match.act(seat, REFUSED[ruleset][0], decision=99), 409)["params"]
    match.post("/seats/1/leave", token=match.tokens[1])
    match.api = quick
    match.play()
    match.api = api
    match.post("/rematch", token=match.tokens[0])
    api.post("/v1/replays", ok(match.get("/record")))
    match.act(0)
    return match


def call_off(api, ruleset):
    seats = [{"name": "Ada", "ready": False}, {"name": "Bo", "external_id": "bo"}]
    seats += [{"name": "Cy"}, {"open": True}]
    match = api.create(ruleset, seats, API_KEY, clock={"initial_seconds": 600})
    for path, body in (
        ("/seats/3/bot", {"bot": "random"}),
        ("/seats/0/rename", {"name": "Ada L."}),
        ("/seats/0/token", {"keep_others": True}),
        ("/seats/0/ready", None),
        ("/pause", None),
        ("/resume", None),
        ("/seats/0/time", {"add_seconds": 5}),
        ("/seats/2/timeout", None),
        ("/seats/2/forget", None),
        ("/seats/1/resign", None),
        ("/forget", {"external_id": "bo"}),
        ("/abort", None),
    ):
        ok(match.post(path, body, api_key=API_KEY))
    return match


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_the_example_move_is_taken_in_the_example_game(api, ruleset):
    def example(path):
        content = build_document()["paths"][path]["post"]["requestBody"]["content"]
        return content["application/json"]["examples"][ruleset]["value"]

    match = Match(api, ok(api.post("/v1/games", example("/v1/games")), 201))
    ok(match.post("/actions", example("/v1/games/{game_id}/actions"), token=match.tokens[0]))


def fits(template, path):
    wanted, parts = template.split("/"), path.split("/")
    pairs = zip(wanted, parts, strict=False)
    return len(wanted) == len(parts) and all(w.startswith("{") or w == part for w, part in pairs)


@pytest.fixture(scope="module")
def fuzzing(service):
    with Api(service.url) as api:
        finished = [api.create(ruleset, 2, API_KEY) for ruleset in ("london", "europe")]
        for match in finished:
            match.play()
        yield schemathesis.openapi.from_dict(ok(api.get("/openapi.json"))), api, finished


@pytest.mark.parametrize("route", OPERATIONS, ids=lambda operation: operation.name)
@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_nothing_outside_the_schema(service, fuzzing, route):
    schema, api, finished = fuzzing
    operation = schema[route.path][route.method]
    matches = [api.create(ruleset, 2, API_KEY, hints=True) for ruleset in ("london", "europe")]
    matches.append(
        api.create(seats=[{"name": "Ada"}, {"open": True}, {"open": True}], api_key=API_KEY)
    )
    matches += finished if route.name in ("get_game", "get_record", "rematch") else []
    modes = list(schemathesis.GenerationMode) if route.body or route.query else [None]
    cases = [operation.as_strategy(**{"generation_mode": mode} if mode else {}) for mode in modes]
    statuses = set()

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(cases), st.sampled_from(matches))
    def send(case, match):
        if "{game_id}" in route.path:
            case.path_parameters["game_id"] = match.id
        if isinstance((case.query or {}).get("wait"), int | float):
            case.query["wait"] = min(case.query["wait"], 0.01)
        if isinstance(case.body, dict) and isinstance(case.body.get("invite"), str):
            case.body["invite"] = match.invite or case.body["invite"]
        credentials = {"Authorization": f"Bearer {match.tokens[0]}", "X-API-Key": API_KEY}
        response = case.call(base_url=service.url, headers=credentials)
        case.validate_response(response, checks=CHECKS)
        statuses.add(response.status_code)

    send()
    assert statuses - {401}, "No request got past the credentials."
