"""`--engine`: right engines pass, wrong ones fail, and broken ones are explained."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from signalbox_sdk._conformance.cases import rule_checks

MANUAL = Path(__file__).parents[4] / "docs" / "conformance-formats.md"
SOME = ["-k", "/effects/", "-k", "/params/", "-k", "/board/", "-k", "secrecy/after-own-p"]
SOME += ["-k", "creating/*-twice", "-k", "whole-ties"]


def test_the_reference_passes_every_rule_and_the_report_ends_with_the_areas(conformance, engine):
    run = conformance("--engine", engine(), "-q")
    checks = rule_checks()
    assert (run.code, run.err) == (0, "")
    heading, *rows, _, totals = run.out.strip().splitlines()
    assert heading.split() == ["area", "passed", "failed"]
    assert [row.split()[0] for row in rows] == list(dict.fromkeys(c.area for c in checks))
    assert totals.startswith(f"{len(checks)} passed, 0 failed")


def test_the_manuals_adapter_passes(conformance, tmp_path):
    path = tmp_path / "adapter.py"
    path.write_text(MANUAL.read_text("utf-8").partition("```python")[2].partition("```")[0])
    assert conformance("--engine", shlex.join([sys.executable, str(path)]), *SOME).code == 0


def test_case_files_of_earlier_releases_still_pass(conformance, engine):
    run = conformance("--engine", engine(), Path(__file__).with_name("released"))
    assert run.code == 0 and "0.1.0.jsonl/" in run.out and "0.2.0.jsonl/" in run.out


def test_a_port_has_its_freedoms(conformance, engine):
    change = """\
reply["took_ns"] = time.perf_counter_ns()
reply.get("legal_actions", []).reverse()
reply.get("params", {}).get("allowed", []).reverse()
if "params" in reply:
    reply["params"]["suggestions"] = ["anything"]
if state:
    state.update({"theme": "dark", "seat": state.get("seat")})
for score in (reply.get("result") or {}).get("scores", []):
    score.get("path", []).reverse()
if "board" in reply:
    for key in ("routes", "sections"):
        reply["board"].get(key, []).reverse()
    reply["board"].pop("land", None)
reply = json.loads(json.dumps(reply), parse_int=float)
sys.stdout.write("\\ufeff")"""
    run = conformance("--engine", engine(change), "-q", *SOME)
    assert run.code == 0, run.out


EFFECTS = 'for effect in reply.get("event", {}).get("effects", []):\n    '
SECRETS = 'game.snapshot()["state"]'


@pytest.mark.parametrize(
    ("change", "cases", "subject"),
    [
        (EFFECTS + 'effect["points"] = 999', "routes/berlin-wien", "effects[0].points"),
        ('reply.get("event", {})["effects"] = []', "europe/effects/picks", "effects"),
        ('reply.get("params", {})["color"] = "pink"', "london/params", "params.color"),
        (
            'if "event" in reply: reply["private_effects"][1] = reply["private_effects"][0]',
            "europe/effects/picks",
            "seat 1's private_effects",
        ),
        ('if "event" in reply: reply["event"]["action"] = request["action"]', "/opening", "event"),
        (
            'if "board" in reply: reply["board"]["sections"][0]["thames"] = True',
            "london/board",
            'board.sections[["A1", "B1"]].thames',
        ),
        ('if "board" in reply: reply["board"]["routes"].pop()', "europe/board", "board.routes"),
        (
            'for score in (reply.get("result") or {}).get("scores", []): score["path"] = []',
            "europe/recorded-games/whole-ties",
            "].path",
        ),
        ('if state: state.setdefault("hand", {"red": 1})', "europe/*whole-ties", "state.hand"),
        (
            f'if state.get("turns_left"): state["x"] = {SECRETS}["deck"]',
            "europe/secrecy/after-rivals-claim",
            ".x",
        ),
        (f'if state: reply["x"] = {SECRETS}["seed"]', "europe/secrecy/after-own-keep", "'s x"),
        (
            f'if state: state["x"] = {SECRETS}["decks"][3]',
            "london/secrecy/after-own-circle",
            "state.x",
        ),
        (
            'if "error" in reply: reply["params"]["x"] = game.view(1)["hand"]',
            "europe/secrecy/after-rivals-build",
            "params.x",
        ),
    ],
)
def test_a_wrong_or_leaking_engine_fails(conformance, engine, change, cases, subject):
    run = conformance("--engine", engine(change), "-q", "-k", cases)
    assert (run.code, run.err) == (1, "") and subject in run.out.partition("expected:")[0]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("sys.exit(3)", "the engine exited with code 3"),
        ("os.kill(os.getpid(), 9)", "the engine"),
        ("print('Loading \\x1b[2J')", "logs belong on standard error"),
        ("print()", "a blank"),
        ("print('[' * 100_000)", "one JSON object on a line"),
        ("reply = {'ok': True}", 'an object with "event", "private_effects"'),
        ("sys.stdout.write('x' * 2**25)", "more than 16 MiB"),
    ],
)
def test_a_broken_engine_stops_the_run_with_its_last_words(conformance, engine, fault, cause):
    change = f"""\
if request["op"] == "apply":
    print(*range(100), "last \\x1b[2J words", sep="\\n", file=sys.stderr, flush=True)
    {fault}"""
    run = conformance("--engine", engine(change), "-k", "london/effects")
    assert run.code == 1 and "1 failed, 1 not run" in run.out
    assert cause in run.err and "\n  99\n  last \\x1b[2J words\n" in run.err
    assert "\n  50\n" not in run.err and "\x1b" not in run.out + run.err


def test_an_engine_that_hangs_is_ended_with_its_children(conformance, case_file):
    command = "sleep 60 & echo $! >&2; wait"
    run = conformance("--engine", command, "--timeout", 1, case_file)
    assert run.code == 1 and "no line within 1 s" in run.err
    child = int(run.err.split()[-1])
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE


def test_a_command_that_does_not_exist_is_named(conformance, case_file):
    run = conformance("--engine", "./no-such-engine", case_file)
    assert run.code == 1 and "not found" in run.err


def test_profiles(conformance, engine):
    def listed(*arguments):
        ids = [line.split()[0] for line in conformance("--list", *arguments).out.splitlines()]
        return {part for part in ("protocol/", "/progress", "/turns/") if part in " ".join(ids)}

    assert listed() == {"protocol/", "/progress", "/turns/"}
    assert listed("--profile", "api") == {"protocol/", "/turns/"}
    assert listed("--engine", engine()) == {"/turns/"}
    assert listed("--engine", engine(), "--profile", "progress") == {"/progress", "/turns/"}
    assert conformance("--engine", engine(), "--profile", "api").code == 2


def test_the_reference_answers_anything_with_a_line(engine):
    requests = [
        b"\xff{",
        b"[]",
        b'{"op": "view", "seat": 0}',
        b'{"op": ["new"]}',
        b'{"op": "board", "ruleset": "chess"}',
        b'{"op": "new", "ruleset": "london", "seats": 1, "seed": "s"}\r\n',
        b'{"op": "new", "ruleset": "london", "seats": 9}',
        b'{"op": "apply", "seat": 1, "action": {"type": "pass"}}',
        b'{"op": "apply", "seat": 0}',
        b'{"op": "view", "seat": "0"}',
        b'{"op": "apply", "seat": 0.0, "action": {"type": "pass"}}',
    ]
    done = subprocess.run(engine(), shell=True, input=b"\n".join(requests), capture_output=True)
    codes = [json.loads(line).get("error") for line in done.stdout.splitlines()]
    assert codes == [*["invalid_request"] * 5, None, *["invalid_request"] * 4, None]
