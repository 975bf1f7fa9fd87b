"""Arguments, output and exit codes."""

import json
import socket
from xml.etree import ElementTree

import pytest

from signalbox_sdk._conformance.rules import rules_of


def test_a_pass_shows_progress_and_deletes_its_game(conformance, scripted, case_file):
    run = conformance("--url", scripted.url, case_file)
    assert (run.code, run.err) == (0, "")
    assert run.out.startswith(f"[1/1] ok   {case_file}/pass\n\n1 passed, 0 failed in ")
    assert [(verb, path, sent["Authorization"]) for verb, path, sent in scripted.requests] == [
        ("GET", "/v1/rulesets", None),
        ("POST", "/v1/games", None),
        ("POST", "/v1/games/g/actions", "Bearer seat"),
        ("DELETE", "/v1/games/g", "Bearer host"),
    ]


def test_a_failure_names_case_step_expected_and_actual(conformance, scripted, case_file):
    scripted.script["actions"] = [(409, {"code": "game_over", "detail": "Too late."})]
    run = conformance("--url", scripted.url, "--quiet", case_file)
    assert run.code == 1
    assert run.out.splitlines()[:-2] == [
        "",
        f"FAIL {case_file}/pass",
        f"  {case_file}:1",
        '  step 1 of 1: seat 0 sends {"type": "pass"}',
        "  the answer to POST /v1/games/{id}/actions",
        "    expected: 200",
        '    actual:   409 game_over "Too late."',
        f"  rule: {rules_of('london')['game_over']}",
    ]
    assert scripted.requests[-1][:2] == ("DELETE", "/v1/games/g")


def test_the_url_may_have_a_path(conformance, scripted, case_file):
    assert conformance("--url", f"{scripted.url}/referee/", case_file).code == 0
    assert all(path.startswith("/referee/v1/") for _, path, _ in scripted.requests)


def test_the_api_key_goes_to_creates_alone(conformance, scripted, case_file, monkeypatch):
    monkeypatch.setenv("SIGNALBOX_API_KEY", "secret")
    assert conformance("--url", scripted.url, case_file).code == 0
    assert [sent["X-API-Key"] for *_, sent in scripted.requests] == [None, "secret", None, None]


@pytest.mark.parametrize(("key", "advice"), [("", "needs an API key"), ("x", "refuses this")])
def test_a_refused_key_stops_the_run(conformance, scripted, key, advice):
    scripted.script["games"] = [(401, {"code": "invalid_api_key"})]
    run = conformance("--url", scripted.url, "--api-key", key)
    assert run.code == 2 and advice in run.err
    assert len(scripted.requests) == 2


def test_filters_add_up_and_take_wildcards(conformance):
    run = conformance("--list", "-k", "London/Crossing/own", "--filter", "europe/w*/shared")
    ids = [line.split()[0] for line in run.out.splitlines()]
    assert ids == ["europe/winner/shared", "london/crossing/own-line"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-k", "london", "-k", "[nothing"], "no case matches --filter [nothing"),
        (["--timeout", "0"], "--timeout must be"),
        (["--timeout", "nan"], "--timeout must be"),
        (["--api-key", "clé"], "API key"),
        (["--junit", "."], "cannot be written"),
        (["--url", "127.0.0.1:1"], "--url must be"),
        (["--url", "http://127.0.0.1:99999"], "--url must be"),
        (["--url", "http://[::1"], "--url must be"),
        (["--url", "http://ada:password@127.0.0.1:1"], "--url must be"),
    ],
)
def test_a_wrong_argument_is_explained(conformance, scripted, arguments, cause):
    run = conformance("--url", scripted.url, *arguments)
    assert run.code == 2 and cause in run.err
    assert scripted.requests == []


def test_the_url_is_required(conformance):
    run = conformance()
    assert run.code == 2 and "--url is required" in run.err


def test_junit_does_not_overwrite_a_case_file(conformance, scripted, case_file):
    before = case_file.read_bytes()
    assert conformance("--url", scripted.url, "--junit", case_file).code == 2
    assert case_file.read_bytes() == before


def test_junit_counts_and_holds_any_text(conformance, scripted, case_file, tmp_path):
    case = json.loads(case_file.read_text())
    case_file.write_text(json.dumps([case, case | {"name": '<&"\x00\x1b\uffff]]>'}]))
    scripted.script["actions"] = [(200, {}), (422, {"code": "\x1b[2J\ud800", "detail": "</a>"})]
    report = tmp_path / "new" / "report.xml"
    run = conformance("--url", scripted.url, "--junit", report, case_file)
    assert run.code == 1 and "\x1b" not in run.out

    (suite,) = root = ElementTree.parse(report).getroot()
    for element in (root, suite):
        assert [element.get(count) for count in ("tests", "failures", "errors")] == ["2", "1", "0"]
    passed, failed = suite
    assert (passed.get("name"), len(passed)) == ("pass", 0)
    assert failed.get("name") == '<&"\\x00\\x1b\ufffd]]>'
    assert 'actual:   422 \\x1b[2J\\ud800 "</a>"' in failed.find("failure").text


def test_a_check_that_needs_a_key_is_skipped_without_one(conformance, scripted, tmp_path):
    report = tmp_path / "report.xml"
    run = conformance("--url", scripted.url, "--junit", report, "-k", "backend/catching-up")
    assert run.code == 0 and "0 passed, 0 failed, 1 skipped" in run.out
    assert ElementTree.parse(report).find(".//skipped").get("message") == "needs --api-key"


def test_a_server_that_is_down_exits_3_and_passes_nothing(conformance, case_file, tmp_path):
    report = tmp_path / "report.xml"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        run = conformance("--url", url, "--junit", report, case_file)
    assert (run.code, run.out) == (3, "")
    assert run.err.startswith(f"error: {url}: no answer from the server")
    assert ElementTree.parse(report).getroot().get("errors") == "1"
