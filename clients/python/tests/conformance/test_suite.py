"""The built-in suite is well formed, and leaves out no refusal, option, action or set-up."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from signalbox_rules import get_ruleset
from signalbox_sdk._conformance.cases import SCHEMA, SUITE, suite_cases
from signalbox_sdk._conformance.protocol import protocol_checks

each_ruleset = pytest.mark.parametrize("ruleset", ["london", "europe"])


def cases_of(ruleset):
    paths = (SUITE / ruleset).glob("*.json")
    return [case for path in paths for case in json.loads(path.read_text("utf-8"))]


def steps_of(ruleset):
    return [step for case in cases_of(ruleset) for step in case["steps"]]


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
