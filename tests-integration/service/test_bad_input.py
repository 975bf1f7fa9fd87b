import gzip
import json
import socket

import pytest

from harness import Service
from harness.api import PASS, ok, people, refused

SOLO = {"ruleset": "london", "seats": people(1)}
MOVE = {"seat": 0, "action": PASS}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("content_type", ["text/plain", "application/x-www-form-urlencoded"])
def test_a_body_is_json_whatever_its_type_and_encoding(api, encoding, content_type):
    text = json.dumps(SOLO | {"seats": [{"name": "Zoë 東京 🚂"}]}, ensure_ascii=False, indent=1)
    content, headers = text.replace("\n", "\r\n").encode(encoding), {"Content-Type": content_type}
    game = ok(api.post("/v1/games", content=content, headers=headers), 201)["game"]
    assert game["seats"][0]["name"] == "Zoë 東京 🚂"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"ruleset": "london",\n "seats": [}', "line 2"),
        (b'{"seed": NaN}', "line 1"),
        (b'{"seed": "\\ud800"}', "line 1"),
        ('{"seed": "é"}'.encode("latin-1"), "UTF-8"),
        (b"{}{}", "line 1"),
    ],
)
def test_what_is_not_json_is_refused_with_its_cause(api, content, cause):
    assert cause in refused(api.post("/v1/games", content=content), 400, "malformed_json")["detail"]


def test_a_compressed_body_is_refused_as_such(api):
    response = api.post(
        "/v1/games", content=gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}
    )
    assert "Content-Encoding" in refused(response, 400, "malformed_json")["detail"]


@pytest.mark.parametrize(
    ("change", "pointer", "names"),
    [
        ({"ruleset": "paris"}, "/ruleset", "europe, london"),
        ({"ruleset": None}, "/ruleset", "europe, london"),
        ({"colour": "red"}, "/colour", "turn_seconds"),
        ({"a/b~\x1b": 1}, "/a~1b~0\ufffd", "Unknown"),
        ({"seats": 2}, "/seats", "list"),
        ({"seats": []}, "/seats", "1 to 4"),
        ({"seats": people(5)}, "/seats", "1 to 4"),
        ({"seats": [{}] * 10_000}, "/seats", "seats"),
        ({"seats": [None]}, "/seats/0", "object"),
        ({"seats": ["Ada"]}, "/seats/0", "object"),
        ({"seats": [{}]}, "/seats/0/name", "bot"),
        ({"seats": [{"name": ""}]}, "/seats/0/name", "1 to 64"),
        ({"seats": [{"name": "x" * 65}]}, "/seats/0/name", "1 to 64"),
        ({"seats": [{"name": 7}]}, "/seats/0/name", "text"),
        ({"seats": [{"bot": "genius"}]}, "/seats/0/bot", "greedy"),
        ({"seats": [{"open": True, "name": "Ada"}]}, "/seats/0/name", "open seat"),
        ({"seats": [{"open": 1}]}, "/seats/0/open", "true or false"),
        ({"turn_seconds": 1.9}, "/turn_seconds", "whole number"),
        ({"turn_seconds": True}, "/turn_seconds", "whole number"),
        ({"turn_seconds": "5"}, "/turn_seconds", "whole number"),
        ({"turn_seconds": 0}, "/turn_seconds", "1 to 2592000"),
        ({"turn_seconds": 10**30}, "/turn_seconds", "1 to 2592000"),
        ({"hints": "yes"}, "/hints", "true or false"),
        ({"seed": 7}, "/seed", "1 to 128"),
        ({"options": [1]}, "/options", "object"),
        ({"options": {"power": True}}, "/options/power", "powers"),
        ({"options": {"powers": 1}}, "/options/powers", "true or false"),
        ({"setup": {"pencils": ["blue"]}}, "/setup/pencils", "4"),
        ({"format": 2}, "/format", "1"),
        ({"actions": {"0": MOVE}}, "/actions", "list"),
        ({"actions": [MOVE, 3]}, "/actions/1", "object"),
        ({"actions": [MOVE | {"seat": True}]}, "/actions/0/seat", "whole number"),
        ({"actions": [MOVE | {"seat": 1}]}, "/actions/0/seat", "0 to 0"),
        ({"actions": [MOVE | {"by": []}]}, "/actions/0/by", "timeout"),
        ({"actions": [MOVE | {"at": 1}]}, "/actions/0/at", "seat, action, by"),
        ({"actions": [MOVE | {"action": {"type": "fly"}}]}, "/actions/0/action/type", "draw"),
    ],
)
def test_a_wrong_field_is_named_with_what_is_allowed(api, change, pointer, names):
    for path in ("/v1/games", "/v1/replays"):
        (error,) = refused(api.post(path, SOLO | change), 422, "invalid_request")["errors"]
        assert error["pointer"] == pointer and names in error["detail"], error


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ([], ""),
        ({}, "/action"),
        ({"action": "pass"}, "/action"),
        ({"action": {}}, "/action/type"),
        ({"action": {"type": "draw", "from": "D3"}}, "/action/to"),
        ({"action": {"type": "pass", "why": 1}}, "/action/why"),
        ({"action": PASS, "decision": 0.5}, "/decision"),
        ({"action": PASS, "decision": False}, "/decision"),
        ({"action": PASS, "seat": 0}, "/seat"),
    ],
)
def test_a_malformed_move_changes_nothing(api, body, pointer):
    match = api.create()
    problem = refused(match.post("/actions", body, token=match.tokens[0]), 422, "invalid_request")
    assert [error["pointer"] for error in problem["errors"]] == [pointer]
    assert match.view()["version"] == 0


@pytest.mark.parametrize(
    "query",
    ["?wait=soon", "?wait=nan", "?wait=-1", "?after=1.5", "?version=1", "?version=0&wait=1",
     "?legal_actions=maybe", "/events?after=-1", "/events?limit=1001", "/board.svg?seat=1",
     "/events?after=" + "9" * 400],
)  # fmt: skip
def test_a_wrong_query_is_refused(api, query):
    refused(api.create().get(query), 422, "invalid_request")


def test_only_the_first_few_errors_are_listed(api):
    junk = {f"field{number}": 0 for number in range(20_000)}
    for body in (junk | SOLO, SOLO | {"seats": [junk]}):
        errors = refused(api.post("/v1/games", body), 422, "invalid_request")["errors"]
        assert len(errors) == 10 and all("Unknown field" in error["detail"] for error in errors)


def test_the_api_key_is_checked_before_a_body_is_read(tmp_path):
    with Service(tmp_path, {"SIGNALBOX_OPEN_CREATE": None}, workers=1) as service:
        for path in (b"/v1/games", b"/v1/replays"):
            head = b"POST %s HTTP/1.1\r\nHost: x\r\nContent-Length: 889000\r\n\r\n" % path
            assert raw(service, head) == "invalid_api_key"


def nested(depth):
    return b"[" * depth + b"]" * depth


@pytest.mark.parametrize(
    "content",
    [
        b" " * (2**20 + 1),
        nested(33),
        nested(20_000),
        b"[%s[]]" % (b"[]," * 30_000),
        json.dumps(SOLO | {"actions": [MOVE] * 5001}).encode(),
    ],
    ids=["bytes", "depth", "great depth", "lists", "actions"],
)
def test_a_body_over_a_limit_is_too_large(api, content):
    refused(api.post("/v1/replays", content=content), 413, "too_large")
    refused(api.post("/v1/replays", content=iter([content])), 413, "too_large")  # chunked


def test_a_body_at_the_limits_is_read(api):
    ok(api.post("/v1/replays", content=json.dumps(SOLO).encode().ljust(2**20)))
    refused(api.post("/v1/replays", content=nested(32)), 422, "invalid_request")


def raw(service, request):
    with socket.create_connection(("127.0.0.1", service.port), timeout=20) as link:
        link.sendall(request)
        reply = b""
        while not reply.endswith(b"}"):
            reply += (part := link.recv(65536))
            assert part, reply
    head, _, body = reply.partition(b"\r\n\r\n")
    assert b"application/problem+json" in head
    return json.loads(body)["code"]


def test_a_large_body_is_refused_before_it_has_arrived(service):
    head = b"POST /v1/games HTTP/1.1\r\nHost: x\r\n"
    assert raw(service, head + b"Content-Length: 999999999\r\n\r\n") == "too_large"
    endless = (
        head + b"Transfer-Encoding: chunked\r\n\r\n" + (b"8000\r\n" + b" " * 0x8000 + b"\r\n") * 34
    )
    assert raw(service, endless) == "too_large"


@pytest.mark.parametrize(
    ("request_bytes", "code"),
    [
        (b"hello\r\n\r\n", "malformed_request"),
        (b"GET / HTTP/1.1\r\nHost: x\r\nContent-Length: many\r\n\r\n", "malformed_request"),
        (b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\nHost: x\r\n\r\n", "too_large"),
        (
            b"POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
            "malformed_json",
        ),
    ],
    ids=["request line", "header", "long URL", "chunk"],
)
def test_broken_http_gets_a_problem_too(service, request_bytes, code):
    assert raw(service, request_bytes) == code


@pytest.mark.parametrize(
    "path", ["/v2", "/v1/rulesets/paris", "//v1//games", "/static/../app.py", "/static/%00"]
)
def test_unknown_addresses(api, service, path):
    refused(api.get(service.url + path), 404, "not_found")


@pytest.mark.parametrize("game_id", ["0" * 34, "%7B00%7D", "%00", "%ff", "é"])
def test_unknown_games(api, game_id):
    refused(api.get(f"/v1/games/{game_id}"), 404, "game_not_found")


def test_a_ruleset_is_given_only_in_a_version_that_it_has(api):
    assert ok(api.get("/v1/rulesets/europe?rules_version=1")) == ok(api.get("/v1/rulesets/europe"))
    refused(api.get("/v1/rulesets/europe?rules_version=2"), 422, "unsupported_rules_version")


def test_a_wrong_method_names_the_right_ones(api):
    response = api.send("PUT", "/v1/games")
    refused(response, 405, "method_not_allowed")
    assert response.headers["Allow"] == "GET, HEAD, OPTIONS, POST"


def test_a_problems_type_explains_it(api):
    for code, status in (("stale_decision", 409), ("section_crosses", 422)):
        assert ok(api.get(f"/problems/{code}"))["status"] == status
