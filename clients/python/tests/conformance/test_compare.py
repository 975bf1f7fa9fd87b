"""`signalbox compare` finds a difference, and writes the shortest case that shows it."""

import json

import pytest

from signalbox_sdk._cli import main

EFFECTS = 'for effect in reply.get("event", {}).get("effects", []):\n    '


@pytest.fixture
def compare(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = main(["compare", *map(str, arguments)])
        return code, "".join(capsys.readouterr())

    return run


def test_ports_that_use_their_freedoms_do_not_differ(compare, engine, tmp_path):
    change = """\
reply.get("legal_actions", []).reverse()
reply.get("params", {}).pop("suggestions", None)
state["theme"] = "dark"
for score in (reply.get("result") or {}).get("scores", []):
    score.get("path", []).reverse()"""
    code, text = compare(engine(change), engine(), "--games", 2)
    assert code == 0 and "[2/2] ok   europe" in text and "No difference in 2 games" in text
    assert list(tmp_path.glob("*.json")) == []


@pytest.mark.parametrize(
    ("ruleset", "change", "length"),
    [
        # Two seats keep tickets, and one claims.
        ("europe", EFFECTS + 'if "points" in effect: effect["points"] += 1', 3),
        ("london", 'if reply.get("error") == "wrong_symbol": reply["params"]["asked"] = "x"', 1),
        ("london", 'state.pop("controller", None)', 0),
        ("london", EFFECTS + 'if "round" in effect: effect["round"] = 0', None),
    ],
)
def test_the_case_is_short_and_tells_the_two_apart(
    compare, conformance, engine, tmp_path, ruleset, change, length
):
    right, wrong = engine(), engine(change)
    code, text = compare(right, wrong, "--ruleset", ruleset)
    assert code == 1 and "Wrote difference.json" in text and "did not finish" not in text
    path = tmp_path / "difference.json"
    assert [conformance("--engine", each, path).code for each in (right, wrong)] == [0, 1]
    case = json.loads(path.read_text())
    moves = len(case["game"]["actions"]) + len(case["steps"])
    # A round has five to ten turns, and a solo game one action in each.
    assert moves == length if length is not None else 5 <= moves <= 10


def test_a_field_that_the_first_lacks_is_a_difference_too(compare, engine, tmp_path):
    (tmp_path / "difference.json").write_text("mine")
    code, text = compare(engine('state.pop("controller", None)'), engine())
    assert code == 1 and "state.controller" in text and "Wrote difference-2.json" in text
    assert (tmp_path / "difference.json").read_text() == "mine"


def test_a_first_target_that_cannot_be_recorded_is_held_to_the_second(
    compare, conformance, engine, tmp_path
):
    wrong = engine('if "event" in reply: reply["private_effects"] = []')
    assert compare(wrong, engine(), "--out", "case.json")[0] == 1
    codes = [conformance("--engine", each, "case.json").code for each in (engine(), wrong)]
    assert codes == [0, 1]


def test_a_crash_is_explained_and_kept_as_a_case(compare, conformance, engine):
    wrong = engine('if state.get("turn") == 3: raise ValueError("no third turn")')
    code, text = compare(engine(), wrong)
    assert code == 1 and "exited with code 1" in text and "ValueError: no third turn" in text
    assert conformance("--engine", wrong, "difference.json").code == 1


@pytest.mark.parametrize(
    "arguments",
    [["a"], ["a", "b", "c"], ["a", "b", "--games", 0], ["a", "b", "--out", "no/case.json"]],
)
def test_a_wrong_argument_is_explained(compare, arguments):
    code, text = compare(*arguments)
    assert code == 2 and text.startswith("error: ")
