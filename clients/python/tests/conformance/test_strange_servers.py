"""Whatever a server does, the run ends with a verdict and no traceback."""

import json
import sys
import time
from email.utils import formatdate

import pytest

TOKENS = {"host": "host", "seats": ["seat"]}


def hang_up(handler):
    handler.close_connection = True


def not_http(handler):
    handler.wfile.write(b"220 mail ready\r\n\r\n")


def endless(chunk, pause):
    def reply(handler):
        handler.send_response(200)
        handler.end_headers()
        for _ in range(1000):
            handler.wfile.write(chunk)
            time.sleep(pause)

    return reply


@pytest.fixture
def pauses(monkeypatch):
    """The kit's waits, recorded and not served."""
    asked = []
    monkeypatch.setattr("signalbox_sdk._conformance.server.sleep", asked.append)
    return asked


@pytest.mark.parametrize(
    ("reply", "actual"),
    [
        ((200, b"<html>", {"Content-Type": "text/html"}), "not JSON (text/html)"),
        ((200, b"\xff\xfe\xfd"), "not JSON"),
        ((200, b"[" * 100_000), "not JSON"),
        ((200, []), "[]"),
        ((200, b"oops", {"Content-Encoding": "gzip"}), "DecodingError"),
        ((200, b"{", {"Content-Length": 99}), "RemoteProtocolError"),
        ((302, b"", {"Location": "/elsewhere"}), "302"),
        ((500, b"Internal Server Error"), '500 "Internal Server Error"'),
        ((429, {"code": "rate_limited"}), "429 rate_limited"),
        ((503, b"", {"Retry-After": "soon"}), "503"),
        (hang_up, "RemoteProtocolError"),
        (not_http, "RemoteProtocolError"),
        (endless(b" " * 2**20, 0), "more than 16 MiB"),
    ],
)
def test_a_strange_answer_fails_the_case(conformance, scripted, case_file, pauses, reply, actual):
    scripted.script["actions"] = [reply]
    run = conformance("--url", scripted.url, case_file)
    assert run.code == 1 and actual in run.out.partition("actual:")[2]
    assert scripted.requests[-1][:2] == ("DELETE", "/v1/games/g")


def test_no_depth_of_nesting_overflows_the_stack(conformance, scripted, case_file):
    case = json.loads(case_file.read_text()) | {"result": None}
    # Somewhere near the limit lies a value that can be parsed but not printed.
    depths = range(sys.getrecursionlimit() - 120, sys.getrecursionlimit(), 2)
    case_file.write_text(json.dumps([case | {"name": str(depth)} for depth in depths]))
    scripted.script["actions"] = [
        (200, b'{"result": ' + b"[" * depth + b"]" * depth + b"}") for depth in depths
    ]
    run = conformance("--url", scripted.url, case_file)
    assert run.code == 1 and f"0 passed, {len(depths)} failed" in run.out


def test_an_answer_that_trickles_for_ever_times_out(conformance, scripted, case_file):
    scripted.script["actions"] = [endless(b" ", 0.05)]
    run = conformance("--url", scripted.url, "--timeout", 1, case_file)
    assert run.code == 1 and "ReadTimeout" in run.out


@pytest.mark.parametrize(
    ("body", "subject"),
    [
        ({"game": {"id": 7}, "tokens": TOKENS}, "game.id"),
        ({"game": {"id": "g"}, "tokens": TOKENS | {"seats": []}}, "tokens.seats.0"),
        ({"game": {"id": "g"}, "tokens": TOKENS | {"seats": ["a\r\nX: y"]}}, "tokens.seats.0"),
        ({"game": {"id": "g"}, "tokens": TOKENS | {"seats": ["é"]}}, "tokens.seats.0"),
    ],
)
def test_a_strange_create_fails_the_case(conformance, scripted, case_file, body, subject):
    scripted.script["games"] = [(201, body)]
    run = conformance("--url", scripted.url, case_file)
    assert run.code == 1 and f"{subject} in the answer to POST /v1/games" in run.out


@pytest.mark.parametrize(("game_id", "segment"), [("..", "%2E%2E"), ("a/b?c", "a%2Fb%3Fc")])
def test_an_id_cannot_steer_a_request(conformance, scripted, case_file, game_id, segment):
    scripted.script["games"] = [(201, {"game": {"id": game_id}, "tokens": TOKENS})]
    conformance("--url", scripted.url, case_file)
    assert scripted.requests[-1][:2] == ("DELETE", f"/v1/games/{segment}")


@pytest.mark.parametrize("reply", [(404, b"<html>"), (200, b"<html>"), (200, {"hello": 1})])
def test_some_other_site_is_not_tested(conformance, scripted, reply):
    scripted.script["rulesets"] = [reply]
    run = conformance("--url", scripted.url)
    assert run.code == 3 and "not the root of a Signalbox API" in run.err


def test_a_server_that_dies_stops_the_run(conformance, scripted, case_file, pauses):
    case = json.loads(case_file.read_text())
    case_file.write_text(json.dumps([case | {"name": name} for name in "abc"]))
    for route in ("rulesets", "actions", "delete"):
        scripted.script[route].append(hang_up)
    run = conformance("--url", scripted.url, case_file)
    assert run.code == 3 and "1 passed, 0 failed, 2 not run" in run.out
    assert "1 of the run's games could not be deleted" in run.err


@pytest.mark.parametrize("seconds", ["0", "100", "86400"])
def test_endless_waiting_stops_the_run(conformance, scripted, case_file, pauses, seconds):
    scripted.script["actions"] = [(503, {"code": "busy"}, {"Retry-After": seconds})]
    run = conformance("--url", scripted.url, case_file)
    assert run.code == 3 and f"stays unavailable: 503 busy (Retry-After: {seconds})" in run.err
    assert sum(pauses) <= 300 and scripted.requests[-1][0] == "DELETE"


def test_retry_after_is_honoured_with_the_same_key(conformance, scripted, case_file, pauses):
    date = formatdate(time.time() + 200, usegmt=True)
    waits = [(429, b"", {"Retry-After": "7"}), (503, b"", {"Retry-After": date})]
    scripted.script["actions"][:0] = waits
    run = conformance("--url", scripted.url, case_file)
    assert run.code == 0 and "waiting 7 s" in run.err
    assert len(pauses) == 2 and pauses[0] == 7 and 100 < pauses[1] <= 200
    keys = [sent["Idempotency-Key"] for _, path, sent in scripted.requests if "actions" in path]
    assert keys == [keys[0]] * 3 and keys[0]


def test_a_refusal_that_changes_the_game_fails(conformance, scripted, case_file):
    case = json.loads(case_file.read_text())
    case["steps"][0]["refused"] = "wrong_start"
    case_file.write_text(json.dumps(case))
    scripted.script["actions"] = [(422, {"code": "wrong_start"})]
    scripted.script["g"] = [(200, {"state": {}}), (200, {"state": {"used": True}})]
    run = conformance("--url", scripted.url, case_file)
    assert run.code == 1 and "after the refusal, state.used" in run.out
