"""The clients of 0.1.0 work with this service."""

import json
import re
import shutil
import subprocess

import pytest

from harness import release
from sdks.tools import TYPESCRIPT_SDK, run

ADA, BO = {"name": "Ada"}, {"name": "Bo"}
# Runs the old command once for each list of arguments, as starting Python is most of its cost.
OLD_COMMANDS = """
import io, json, sys
import signalbox_sdk
from signalbox_sdk._cli import main
assert signalbox_sdk.__version__ == "0.1.0"
for arguments in json.loads(sys.argv[1]):
    sys.stdin = io.StringIO()
    assert main(arguments) == 0, arguments
"""


def test_the_old_python_sdk_calls_every_route_that_it_knows(service):
    script = (
        "import sys, types; from sdks import test_routes as t; assert t.sdk.__version__ == '0.1.0';"
        "t.test_python(types.SimpleNamespace(url=sys.argv[1], api_key=sys.argv[2]))"
    )
    old_tests = release.source() / "tests-integration"
    script = f"import sys; sys.path.insert(0, {str(old_tests)!r}); {script}"
    run(*release.python(), "-c", script, service.url, service.api_key, cwd=old_tests)


@pytest.mark.slow
def test_the_old_typescript_sdk_calls_every_route_that_it_knows(service, node_project, tmp_path):
    package = shutil.copytree(release.source() / "clients" / "typescript", tmp_path / "old")
    esbuild = TYPESCRIPT_SDK / "node_modules" / ".bin" / "esbuild"
    run(esbuild, "src/index.ts", "--bundle", "--format=esm", "--outfile=dist/index.js", cwd=package)
    env = {"SIGNALBOX_URL": service.url, "SIGNALBOX_API_KEY": service.api_key}
    output = run("node", "--test", "--test-reporter=tap", "test/routes.js", cwd=package, **env)
    assert "# pass 3" in output


def test_the_old_conformance_kit_passes(service, tmp_path):
    command = [*release.python(), "-m", "signalbox_sdk", "conformance", "--quiet"]
    output = run(*command, "--url", service.url, "--api-key", service.api_key, cwd=tmp_path)
    assert re.search(r"\b3\d\d passed, 0 failed", output)


def ended_games(client, ruleset):
    """One game for each way to end early, with every new kind of event on the way."""

    def create(*seats, **settings):
        created = client.create_game(ruleset, seats, **settings)
        return created["game"]["id"], created["tokens"]["seats"][0]

    clock = {"initial_seconds": 600, "increment_seconds": 0}
    for end in (client.resign, client.time_out, client.leave, client.forget):
        game_id, token = create(ADA, BO | {"ready": False}, clock=clock)
        client.ready_seat(game_id, 1)
        client.rename(game_id, 1, "Cy")
        client.add_device(game_id, 1)
        client.pause(game_id)
        client.add_time(game_id, 1, 60)
        client.resume(game_id)
        end(game_id, 1)
        yield game_id, token
    game_id, token = create(ADA, {"open": True})
    client.seat_bot(game_id, 1, "random")
    client.resign(game_id, 0)
    yield game_id, token
    for second in (BO, {"open": True}):
        game_id, token = create(ADA, second)
        client.abort(game_id)
        yield game_id, token
    yield create(ADA, BO, clock=clock | {"initial_seconds": 1})


@pytest.mark.parametrize("ruleset", ["london", "europe"])
@pytest.mark.slow
def test_the_old_terminal_game_reaches_every_new_ending(service, client, ruleset, tmp_path):
    commands = []
    for game_id, token in ended_games(client, ruleset):
        list(client.follow(game_id))  # To its end.
        record = tmp_path / f"{game_id}.json"
        commands += [
            ["play", game_id, f"--token={token}"],
            ["watch", game_id, "--from-start", "--save", str(record)],
            ["replay", str(record)],
        ]
    script = ["-c", OLD_COMMANDS, json.dumps(commands)]
    output = run(*release.python(), *script, cwd=tmp_path, SIGNALBOX_URL=service.url)
    assert output.count("Game over.") == 16


def test_the_old_terminal_game_hears_of_an_ending_while_it_asks_for_a_move(service, client):
    created = client.create_game("london", [ADA, BO])
    game_id, token = created["game"]["id"], created["tokens"]["seats"][0]
    command = [*release.python(), "-u", "-m", "signalbox_sdk", "play", game_id, f"--token={token}"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "--url", service.url], **pipes, encoding="utf-8") as child:
        next(line for line in child.stdout if "Pass" in line)
        client.resign(game_id, 1)
        out, err = child.communicate("p\n", timeout=60)
    assert (child.returncode, err) == (0, "") and "Game over. You win" in out
