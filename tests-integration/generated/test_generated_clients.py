"""`make clients` tries every language. The tests on their own try the Python one."""

import json
import os
import random
from datetime import datetime
from pathlib import Path

import pytest

from generated import languages
from generated.replies import OPTIONS, collect, from_a_later_release, reply_models
from harness.api import Api, Match, ok

ALL = bool(os.environ.get("ALL_CLIENTS"))
LANGUAGES = ["python", *(["python_httpx", "dart", "kotlin", "java"] if ALL else [])]


@pytest.fixture(scope="module", params=["europe", pytest.param("london", marks=pytest.mark.slow)])
def ruleset(request):
    return request.param


@pytest.fixture(scope="module")
def document(service, ruleset):
    with Api(service.url) as api:
        return ok(api.get(f"/v1/rulesets/{ruleset}/openapi.json"))


@pytest.fixture(scope="module")
def document_file(document, tmp_path_factory):
    file = tmp_path_factory.mktemp("document") / "openapi.json"
    file.write_text(json.dumps(document))
    return file


@pytest.fixture(scope="module")
def replies(service, ruleset, document):
    return collect(service.url, ruleset, document)


def lost(sent, echoed, path=""):
    """The places where a client has dropped or changed something. To it, null is absent."""
    if sent is None and not echoed:
        return []
    if isinstance(sent, dict) and isinstance(echoed, dict):
        fields = sent.keys() - {"added_later"}
        return [p for name in fields for p in lost(sent[name], echoed.get(name), f"{path}/{name}")]
    if isinstance(sent, list) and isinstance(echoed, list) and len(sent) == len(echoed):
        return [p for pair in zip(sent, echoed, strict=True) for p in lost(*pair, f"{path}/*")]
    if path.endswith(("/at", "_at", "/deadline")) and sent and echoed:
        sent, echoed = datetime.fromisoformat(sent), datetime.fromisoformat(echoed)
    return [] if sent == echoed else [path]


def test_the_replies_are_of_every_kind(replies, document):
    assert {model for model, _ in replies} == {
        *reply_models(document).values(),
        "Problem",
        "GameMessage",
    }
    events = [event for model, page in replies if model == "EventPage" for event in page["events"]]
    known = document["components"]["schemas"]["Event"]["properties"]["type"]["description"]
    assert {event["type"] for event in events} == set(known.split("`")[1::2])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_client_reads_every_reply_and_plays(
    language, service, api, ruleset, document, document_file, replies, tmp_path
):
    driver = getattr(languages, language)(document_file, tmp_path / "client")
    with driver.echoing() as echo:
        losses = set()
        for model, reply in replies:
            for sent in (reply, from_a_later_release(reply, {"$ref": model}, document)):
                losses.update(lost(sent, echo(model, sent), model))
        assert not losses
        play_with_what_it_writes(api, ruleset, echo)
    if driver.has_transport:
        game_id = driver.play(service.url, ruleset)
        assert ok(api.get(f"/v1/games/{game_id}"))["status"] == "finished"


def play_with_what_it_writes(api, ruleset, echo):
    """Every body goes through the client's models, and gains its nulls and empty lists."""
    seats = [{"name": "Ada"}, {"open": True}]
    order = {"ruleset": ruleset, "seats": seats, "options": OPTIONS[ruleset], "seed": "7" * 64}
    match = Match(api, ok(api.post("/v1/games", echo("CreateGame", order)), 201))
    joined = match.post("/join", echo("JoinRequest", {"invite": match.invite, "name": "Bo"}))
    match.tokens[1] = ok(joined, 201)["token"]
    rng, game = random.Random(0), match.view()
    while game["to_act"]:
        seat = game["to_act"][0]
        you = match.view(seat)["you"]
        kind = rng.choice(sorted({action["type"] for action in you["legal_actions"]}))
        action = rng.choice([action for action in you["legal_actions"] if action["type"] == kind])
        if game["version"] < 12:
            asked = echo("PreviewRequest", {"actions": [action]})
            assert (
                "points"
                in ok(match.post("/preview", asked, token=match.tokens[seat]))["previews"][0]
            )
        body = echo("ActRequest", {"action": action, "decision": you["decision"]})
        game = ok(match.post("/actions", body, token=match.tokens[seat]))
    verdict = ok(
        api.post("/v1/replays", echo("Record", ok(match.get("/record", token=match.host))))
    )
    assert verdict["result"] == game["result"]


@pytest.mark.skipif(not ALL, reason="`make clients` runs this.")
def test_swift_is_generated_though_not_compiled(document_file, tmp_path):
    languages.generate("swift", document_file, tmp_path)
    (effect,) = tmp_path.rglob("Effect.swift")
    fields = [line.split()[2:] for line in effect.read_text().splitlines() if "public var" in line]
    assert [name for name, kind, *_ in fields if not kind.endswith("?")] == ["type:"]


def test_the_manual_gives_the_commands_that_are_tested():
    page = (Path(__file__).parents[2] / "docs/native-clients.md").read_text()
    assert [flags for flags in languages.GENERATOR_FLAGS.values() if f"`{flags}`" not in page] == []
