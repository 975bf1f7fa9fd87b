"""Real replies of every kind, each with the name of its model."""

import json
import re

from harness import API_KEY
from harness.api import STREAM, Api, ok

ADA = {"name": "Adá 🚂", "external_id": "user-17"}
OPTIONS = {"london": {"objectives": True, "powers": True}, "europe": {"preset": "published"}}
ILLEGAL = {
    "london": {"type": "draw", "from": "A1", "to": "J10"},
    "europe": {"type": "claim_route", "route": "amsterdam-london", "cards": {}},
}


def reply_models(document):
    """(method, path, status) -> model, for each reply that has a class of its own."""
    schemas, found = document["components"]["schemas"], {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            for status, reply in operation["responses"].items():
                schema = reply.get("content", {}).get("application/json", {}).get("schema", {})
                name = schema.get("$ref", "").rpartition("/")[2]
                if name and "properties" in schemas[name]:
                    found[method.upper(), re.sub("{.*?}", "[^/]+", path), int(status)] = name
    return found


def collect(url, ruleset, document):
    models, replies = reply_models(document), []

    def keep(response):
        request, kind = response.request, response.headers.get("Content-Type")
        if kind == "application/problem+json":
            replies.append(("Problem", json.loads(response.read())))
        for (method, path, status), model in models.items() if kind == "application/json" else ():
            same = (method, status) == (request.method, response.status_code)
            if same and re.fullmatch(path, request.url.path):
                replies.append((model, json.loads(response.read())))

    with Api(url, event_hooks={"response": [keep]}) as api:
        for path in ("/healthz", "/readyz", "/problems/busy", "/v1/rulesets", "/nowhere"):
            api.get(path)
        ok(api.get(f"/v1/rulesets/{ruleset}"))
        api.post("/v1/games", {"ruleset": ruleset, "seats": "two"})
        _run_a_table(api, ruleset)
        match = _play(api, ruleset)
        ok(api.get("/v1/games", api_key=API_KEY))
        headers = STREAM | {"Authorization": f"Bearer {match.tokens[0]}", "Last-Event-ID": "1"}
        with api.http.stream("GET", match.path, headers=headers) as stream:
            message = next(line for line in stream.iter_lines() if line.startswith("data: "))
        replies.append(("GameMessage", json.loads(message[6:])))
    return replies


def _play(api, ruleset):
    seed = "generated clients".rjust(64, "0")
    match = api.create(ruleset, [ADA, ADA | {"external_id": "user-42"}], API_KEY, seed=seed,
                       options=OPTIONS[ruleset], hints=True, takebacks=True)  # fmt: skip
    game = match.play(moves=12)
    seat = game["to_act"][0]
    ok(match.get("/hint?bot=greedy", token=match.tokens[seat]))
    match.act(seat, {"type": "claim_route", "route": "nowhere", "cards": {"red": 1}})
    match.act(seat, {"type": "build", "from": "a1", "to": "nowhere"})
    match.act(seat, decision=999)
    _look_ahead(match, ruleset)
    match.play()
    ok(match.get("/events", token=match.tokens[0]))
    record = ok(match.get("/record", token=match.host))
    ok(api.post("/v1/replays", record))
    ok(api.post("/v1/replays", record | {"actions": record["actions"][:12]}))
    ok(match.post("/rematch", token=match.tokens[0]))
    match.events()
    return match


def _look_ahead(match, ruleset):
    """Progress, and previews of the legal actions and an illegal one. Some moves are taken back."""
    for _ in range(6):
        seat = match.view()["to_act"][0]
        token = match.tokens[seat]
        legal = ok(match.get("?progress=true", token=token))["you"]["legal_actions"]
        ok(match.post("/preview", {"actions": [*legal, ILLEGAL[ruleset]]}, token=token))
        match.act(seat, ILLEGAL[ruleset])  # Europe's `params` hold a null.
        match.play(moves=1)
        match.post(f"/seats/{seat}/take_back", token=token)
        match.play(moves=2)


def _run_a_table(api, ruleset):
    """Everything that can happen at a table but moves."""
    seats = [ADA | {"ready": False}, {"open": True}, {"open": True}, {"name": "Cy"}]
    clock = {"initial_seconds": 600, "increment_seconds": 5}
    match = api.create(ruleset, seats, API_KEY, clock=clock, metadata={"league": "spring"})
    match.invite = ok(match.post("/invite", token=match.host))["invite"]
    match.join()
    for route, body in (
        ("seats/1/rename", {"name": "Bo"}),
        ("seats/0/token", None),
        ("seats/0/token", {"keep_others": True}),
        ("seats/2/bot", {"bot": "random"}),
        ("seats/0/ready", None),
        ("pause", None),
        ("seats/0/time", {"add_seconds": 30}),
        ("resume", None),
        ("seats/1/leave", None),
        ("forget", {"external_id": "user-17"}),
        ("abort", None),
        ("host/token", None),
    ):
        ok(match.post(f"/{route}", body, api_key=API_KEY))
    match.events()


def from_a_later_release(value, schema, document):
    """The same reply with a new field in each object, and new types, statuses and the like."""
    schema = next((s for s in schema.get("anyOf", ()) if s.get("type") != "null"), schema)
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return from_a_later_release(value, document["components"]["schemas"][name], document)
    if isinstance(value, str) and "Known values" in schema.get("description", ""):
        return "something_new"
    if isinstance(value, list) and "items" in schema:
        return [from_a_later_release(item, schema["items"], document) for item in value]
    if not isinstance(value, dict) or "properties" not in schema:
        return value
    fields = schema["properties"]
    return {name: from_a_later_release(v, fields[name], document) for name, v in value.items()} | {
        "added_later": {"with": [1, None, "parts"]}
    }
