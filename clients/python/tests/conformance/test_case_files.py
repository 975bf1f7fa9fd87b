import json

import pytest

GAME = {"ruleset": "london", "seats": [{"name": "Zoë"}]}
STEP = {"seat": 0, "action": {"type": "pass"}}
CASES = [
    {"name": name, "description": "Zoë passes.", "game": GAME, "steps": [STEP]} for name in "ab"
]
LINES = "".join(json.dumps(case, ensure_ascii=False) + "\n" for case in CASES)


@pytest.mark.parametrize(
    "content",
    [
        LINES.encode(),
        LINES.encode("utf-8-sig"),
        LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
        json.dumps(CASES, indent=2).encode(),
        "\n".join(json.dumps(case, indent=4) for case in CASES).encode(),
    ],
    ids=["lines", "marked", "windows", "list", "pretty"],
)
def test_a_file_reads_the_same_however_it_was_saved(conformance, tmp_path, content):
    path = tmp_path / "cases.json"
    path.write_bytes(content)
    assert conformance("--list", path).out == f"{path}/a  Zoë passes.\n{path}/b  Zoë passes.\n"


def with_step(**fields):
    return CASES[1] | {"steps": [STEP, STEP | fields]}


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        (CASES[0], 'the name "a" is already used on line 1'),
        ({"name": "b", "game": GAME}, 'case "b": "steps" is missing'),
        ({"game": GAME, "steps": []}, 'the case that starts here: "name" is missing'),
        ({"name": "b", "game": GAME, "step": []}, 'unknown key "step"; did you mean "steps"?'),
        (CASES[1] | {"name": ""}, "name: must not be empty"),
        (CASES[1] | {"result": []}, "result: must be an object or null, not []"),
        (CASES[1] | {"game": {"seats": [{}]}}, 'game: "ruleset" is missing'),
        (GAME, "this is a record or a create body"),
        (with_step(refuse="x"), 'step 2: unknown key "refuse"; did you mean "refused"?'),
        (with_step(note="x"), 'step 2: unknown key "note"; the keys are seat, legal,'),
        (with_step(seat="0"), 'step 2, seat: must be an integer, not "0"'),
        (with_step(seat=-1), "step 2, seat: must be at least 0, not -1"),
        (with_step(seat=1), "step 2: there is no seat 1"),
        (with_step(legal=["pass"]), 'step 2, legal.0: must be an object, not "pass"'),
        (with_step(params={}), 'step 2: "params" needs "refused"'),
        (with_step(refused="x", effects=[]), 'step 2: a refused action has no "effects"'),
        (with_step(private_effects=[[], []]), "or one list for each seat"),
        (with_step(views=[{"seat": 1}]), "step 2: there is no seat 1"),
        (CASES[1] | {"refused": "invalid_request"}, "it can have no steps"),
        (CASES[1] | {"twin": {"seat": 0, "game": GAME, "steps": []}}, "as many steps"),
        (CASES[1] | {"game": GAME | {"actions": [{"seat": 0}]}}, '"action" is missing'),
        (with_step(state={"a": json.loads("[" * 100 + "]" * 100)}), "is nested too deeply"),
        (CASES[1] | {"game": GAME | {"seats": [{"bot": "random"}]}}, "seat 0 is a bot's or open"),
    ],
)
def test_a_broken_case_gets_file_line_and_cause(conformance, scripted, tmp_path, case, cause):
    path = tmp_path / "cases.jsonl"
    path.write_text(f"{json.dumps(CASES[0])}\n\n{json.dumps(case)}\n")
    run = conformance("--url", scripted.url, path)
    assert run.code == 2
    assert run.err.startswith(f"error: {path}, line 3: ") and cause in run.err
    assert scripted.requests == []


def test_broken_json_gets_its_line(conformance, tmp_path):
    path = tmp_path / "cases.json"
    path.write_text('{\n"name": "a",\n"game" {}\n}')
    run = conformance("--list", path)
    assert run.code == 2 and run.err.startswith(f"error: {path}, line 3: not valid JSON")


@pytest.mark.parametrize(("name", "cause"), [("missing.json", "cannot be read"), ("", "holds no")])
def test_nothing_to_read_is_not_a_pass(conformance, tmp_path, name, cause):
    run = conformance("--list", tmp_path / name)
    assert run.code == 2 and cause in run.err
