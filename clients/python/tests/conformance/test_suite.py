"""The built-in suite is well formed, and leaves out nothing that the rules declare."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from signalbox_rules import get_ruleset
from signalbox_sdk._conformance.boards import board_of
from signalbox_sdk._conformance.cases import SCHEMA, SUITE, suite_cases
from signalbox_sdk._conformance.fields import FACTS
from signalbox_sdk._conformance.protocol import protocol_checks
from signalbox_sdk._conformance.rules import rules_of

DOCS = Path(__file__).parents[4] / "docs"
EXPLAINING = ("between", "short_locomotives")  # Params of the profile `progress`.

each_ruleset = pytest.mark.parametrize("ruleset", ["london", "europe"])


def cases_of(ruleset):
    """The worked-out cases whose game can be made."""
    paths = (SUITE / ruleset).glob("*.json")
    cases = [case for path in paths for case in json.loads(path.read_text("utf-8"))]
    return [case for case in cases if "refused" not in case]


def steps_of(ruleset):
    return [step for case in cases_of(ruleset) for step in case["steps"]]


@cache
def recorded(ruleset, name):
    lines = gzip.decompress((SUITE / ruleset / f"recorded-{name}.jsonl.gz").read_bytes())
    return list(map(json.loads, lines.splitlines()))


def recorded_steps(ruleset, name="games"):
    return [step for case in recorded(ruleset, name) for step in case["steps"]]


def listed(schema):
    return schema.get("enum") or ([schema["const"]] if "const" in schema else [])


def kinds_of(ruleset, union):
    schemas = get_ruleset(ruleset).schemas("")
    members = schemas.get(ruleset.title() + union, {"anyOf": []})["anyOf"]
    return {
        kind for each in members for kind in listed(schemas[each["$ref"]]["properties"]["type"])
    }


def schema_of(ruleset, name):
    return get_ruleset(ruleset).schemas()[ruleset.title() + name]


@each_ruleset
def test_every_refusal_has_a_case(ruleset):
    refused = {step["refused"] for step in steps_of(ruleset) if "refused" in step}
    assert refused == {*get_ruleset(ruleset).refusals(), "invalid_request"}


@each_ruleset
@pytest.mark.parametrize(("field", "schema"), [("options", "OptionsRequest"), ("setup", "Setup")])
def test_every_option_and_pinned_list_has_a_case(ruleset, field, schema):
    used = {name for case in cases_of(ruleset) for name in case["game"].get(field, {})}
    assert used == set(schema_of(ruleset, schema)["properties"])


@each_ruleset
def test_every_type_of_action_is_accepted_in_a_case(ruleset):
    accepted = {step["action"]["type"] for step in steps_of(ruleset) if "refused" not in step}
    assert accepted == set(schema_of(ruleset, "Action")["discriminator"]["mapping"])


@each_ruleset
def test_every_number_of_seats_has_a_case(ruleset):
    rules = get_ruleset(ruleset)
    seats = {len(case["game"]["seats"]) for case in cases_of(ruleset)}
    assert seats == set(range(rules.min_seats, rules.max_seats + 1))


@each_ruleset
def test_every_kind_of_effect_is_expected(ruleset):
    steps = recorded_steps(ruleset)
    effects = {effect["type"] for step in steps for effect in step.get("effects", ())}
    assert effects == kinds_of(ruleset, "Effect")
    private = [item for step in steps for item in step.get("private_effects", ())]
    effects = {effect["type"] for item in private if isinstance(item, list) for effect in item}
    assert effects == kinds_of(ruleset, "PrivateEffect")


@each_ruleset
def test_every_param_and_reason_of_every_refusal_is_expected(ruleset):
    rules = get_ruleset(ruleset)
    for code, name in rules.refusal_params().items():
        seen = [step["params"] for step in recorded_steps(ruleset) if step.get("refused") == code]
        fields = rules.schemas()[name].get("properties", {})
        assert set(map(frozenset, seen)) == {frozenset(fields) - {"suggestions", *EXPLAINING}}, code
        for field in {"reason", "purpose"} & fields.keys():
            assert {params[field] for params in seen} == set(listed(fields[field])), code


@each_ruleset
def test_whole_games_have_every_number_of_seats_and_option(ruleset):
    rules = get_ruleset(ruleset)
    games = [case["game"] for case in recorded(ruleset, "games") if "whole" in case["name"]]
    assert {len(game["seats"]) for game in games} == {*range(rules.min_seats, rules.max_seats + 1)}
    options = {name for game in games for name, value in game["options"].items() if value}
    # It has a file of its own, so that a port without it fails no other.
    assert options == set(schema_of(ruleset, "OptionsRequest")["properties"]) - {"first_seat"}


@each_ruleset
def test_every_code_type_and_field_has_a_rule_in_the_docs(ruleset):
    rules, fields = (
        rules_of(ruleset),
        json.loads((FACTS / "fields.json").read_text("utf-8"))[ruleset],
    )
    names = {*get_ruleset(ruleset).refusals(), *kinds_of(ruleset, "Effect")}
    names |= kinds_of(ruleset, "PrivateEffect")
    names |= set(schema_of(ruleset, "Action")["discriminator"]["mapping"])
    assert names - rules.keys() == set()
    for parent in ("state", "scores", "seats", "sheets"):
        unnamed = {f for f in fields.get(parent, ()) if not {f, f"{parent}.{f}"} & rules.keys()}
        assert unnamed <= fields.keys() & {"seats", "sheets"}, parent
    for rule in set(rules.values()):
        page, section = re.search(r"\((\S+)#(\S+)\)$", rule).groups()
        assert f"## {section.replace('-', ' ')}\n" in (DOCS / page).read_text("utf-8").lower()


@each_ruleset
def test_the_kits_board_is_the_rules_board(ruleset):
    assert board_of(ruleset) == get_ruleset(ruleset).board(), "Run `make cases`."


def test_every_route_ticket_and_section_is_played():
    europe, london = board_of("europe"), board_of("london")
    claims = [
        step for step in recorded_steps("europe", "routes") if step["action"] in step["legal"]
    ]
    assert [step["action"]["route"] for step in claims] == [r["id"] for r in europe["routes"]]
    scored = [t for c in recorded("europe", "tickets") for t in c["result"]["scores"][0]["tickets"]]
    assert {t["id"] for t in scored if t["completed"]} == {t["id"] for t in europe["tickets"]}
    draws = [step["action"] for step in recorded_steps("london", "sections") if "state" in step]
    drawn = {frozenset((draw["from"], draw["to"])) for draw in draws}
    assert drawn == {frozenset(section["stations"]) for section in london["sections"]}


def test_recorded_cases_say_so_and_no_others_do():
    for check in suite_cases():
        assert check.description.startswith("Recorded from") == (".jsonl.gz:" in check.source)


def test_each_check_has_its_own_id_and_one_sentence():
    checks = [*suite_cases(), *protocol_checks()]
    assert len({check.id for check in checks}) == len(checks)
    for check in checks:
        assert re.fullmatch(r"[a-z]+/[a-z-]+/[a-z0-9-]+", check.id)
        assert check.description.endswith(".") and ". " not in check.description, check.id


def test_the_schema_is_a_valid_one():
    Draft202012Validator.check_schema(json.loads(SCHEMA.read_text("utf-8")))


def test_the_exported_suite_passes_as_a_users_own_files(conformance, tmp_path):
    folder = tmp_path / "suite"
    assert conformance("--export", folder).code == 0
    assert (folder / "case.schema.json").read_bytes() == SCHEMA.read_bytes()
    listed = conformance("--list", folder)
    assert (listed.code, len(listed.out.splitlines())) == (0, len(suite_cases()))


def test_export_overwrites_nothing(conformance, tmp_path):
    (tmp_path / "case.schema.json").write_text("mine")
    assert conformance("--export", tmp_path).code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
