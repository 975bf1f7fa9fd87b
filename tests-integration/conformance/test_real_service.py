"""Signalbox passes its own kit, and the kit cleans up after itself."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from conformance.kit import failures, games_left, run_kit
from conformance.reference import COMMAND
from harness import Service, wait_until
from signalbox_sdk._cli import main
from signalbox_sdk._conformance.cases import rule_checks, suite_cases
from signalbox_sdk._conformance.protocol import protocol_checks
from signalbox_sdk._conformance.runner import run_checks
from signalbox_sdk._conformance.served import ServerReferee
from signalbox_sdk._conformance.server import Server

SOLO = {"ruleset": "london", "seats": [{"name": "Ada"}]}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """Default limits, keys required, and no games but the kit's."""
    with Service(tmp_path_factory.mktemp("service"), {"SIGNALBOX_OPEN_CREATE": None}) as running:
        yield running


def test_the_protocol_the_boards_and_some_twins_and_previews_pass(service, tmp_path):
    some = ("protocol/", "/board", "secrecy/after-own-*-1", "/progress/position-1")
    code, results = run_kit(service, tmp_path, *(f"--filter={part}" for part in some))
    assert (code, failures(results)) == (0, {})
    assert {check.id for check in protocol_checks()} < set(results)
    assert games_left(service) == []


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_whole_suite_passes_and_leaves_no_games(service, tmp_path, capsys):
    code, results = run_kit(service, tmp_path)
    assert (code, failures(results)) == (0, {})
    assert list(results) == [
        check.id for check in [*rule_checks(progress=True), *protocol_checks()]
    ]
    assert "could not be deleted" not in capsys.readouterr().err
    assert games_left(service) == []


def test_the_service_plays_as_the_reference_engine_does(service, tmp_path):
    options = ["--api-key", service.api_key, "--games", "2", "--out", str(tmp_path / "case.json")]
    assert main(["compare", service.url, COMMAND, *options]) == 0
    assert games_left(service) == []


def test_every_exported_position_makes_a_game(service, tmp_path):
    assert main(["conformance", "--export-positions", str(tmp_path)]) == 0
    paths = [path for path in tmp_path.glob("*/*.json") if path.stem != "board"]
    with httpx.Client(base_url=service.url) as client:
        games = ServerReferee(Server(client, service.api_key))
        statuses = {games.try_create(path.read_bytes()).status for path in paths}
        games.delete_all()
    assert statuses == {201}


def test_the_manuals_example_passes(service, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "conformance-formats.md").read_text("utf-8")
    path = tmp_path / "example.json"
    path.write_text(manual.partition("```json")[2].partition("```")[0], "utf-8")
    assert run_kit(service, tmp_path, path) == (0, {f"{path}/first-square": None})


def test_failed_cases_leave_no_games(service, tmp_path):
    step = {"seat": 0, "action": {"type": "pass"}}
    circle = {"seat": 0, "action": {"type": "circle", "station": "Z"}, "refused": "unknown_station"}
    wrong = {
        "legal": {"steps": [step | {"legal": []}]},
        "legal_counts": {"steps": [step | {"legal_counts": {"pass": 2}}]},
        "refused": {"steps": [step, step | {"refused": "game_over"}]},
        "state": {"steps": [step | {"state": {"seat": 1}}]},
        "effects": {"steps": [step | {"effects": []}]},
        "private": {"steps": [step | {"private_effects": [{}]}]},
        "params": {"steps": [circle | {"params": {"station": "A1"}}]},
        "result": {"steps": [], "result": {"winners": [0]}},
    }
    path = tmp_path / "wrong.json"
    path.write_text(json.dumps([{"name": name, "game": SOLO, **wrong[name]} for name in wrong]))
    code, results = run_kit(service, tmp_path, path)
    assert code == 1
    assert [text.partition("  expected:")[0].splitlines()[-1] for text in results.values()] == [
        "the legal actions",
        "the legal actions of each type",
        "the answer to POST /v1/games/{id}/actions",
        "state.seat",
        "effects",
        "seat 0's private_effects",
        "params.station",
        "result",
    ]
    assert games_left(service) == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_games(service, tmp_path, stop):
    step = {"seat": 0, "action": {"type": "circle", "station": "Z0"}, "refused": "unknown_station"}
    path = tmp_path / "long.json"
    path.write_text(json.dumps({"name": "long", "game": SOLO, "steps": [step] * 5000}))
    arguments = ["conformance", "--url", service.url, "--api-key", service.api_key, path]
    command = [sys.executable, "-m", "signalbox_sdk", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: games_left(service), what="the case's game")
            process.send_signal(stop)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, f"error: {service.url}: the run was interrupted\n")
    assert games_left(service) == []


def test_a_game_is_deleted_even_if_its_create_was_interrupted(service):
    def interrupt_once(response):
        if response.status_code == 201 and "Idempotency-Replayed" not in response.headers:
            assert len(games_left(service)) == 1
            raise KeyboardInterrupt

    client = httpx.Client(base_url=service.url, event_hooks={"response": [interrupt_once]})
    with client, pytest.raises(KeyboardInterrupt):
        list(run_checks(suite_cases(), ServerReferee(Server(client, service.api_key))))
    assert games_left(service) == []
