"""Rulesets by id and version, and those that other packages bring."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from outside import STONES, install, stones
from signalbox_rules import (
    Game,
    IllegalAction,
    InvalidInput,
    RulesetLoadError,
    UnknownRuleset,
    UnsupportedVersion,
    _registry,
    get_ruleset,
    load_game,
    new_game,
    ruleset_ids,
)
from signalbox_rules.bots import make_bot

THREE = {"type": "take", "stones": 3}


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Installs a package in this process, for one test."""
    modules = []

    def add(package, entry_point, source=None):
        monkeypatch.syspath_prepend(install(tmp_path, package, entry_point, source))
        modules.append(package.replace("-", "_"))
        _registry._installed.cache_clear()

    yield add
    _registry._installed.cache_clear()
    for module in modules:
        sys.modules.pop(module, None)


def test_a_new_game_has_the_newest_rules_unless_it_names_a_version(installed):
    installed("two-versions", "BOTH")
    assert ruleset_ids() == ("europe", "london", "stones")
    assert (get_ruleset("stones").rules_version, get_ruleset("stones").versions) == (2, (1, 2))
    assert get_ruleset("stones", 1).rules_version == 1
    assert new_game("stones").apply(0, THREE).scores == (30, 0)
    with pytest.raises(IllegalAction) as refusal:
        new_game("stones", rules_version=1).apply(0, THREE)
    assert (refusal.value.code, refusal.value.params) == ("too_many", {"most": 2})


def test_a_snapshot_keeps_its_rules_when_newer_ones_arrive(installed):
    installed("first", "FIRST")
    snapshot = new_game("stones").apply(0, {"type": "take", "stones": 2}).snapshot()
    installed("second", "SECOND")
    game = load_game(snapshot)
    assert (game.rules_version, game.scores, len(game.legal_actions(1))) == (1, (2, 0), 2)
    assert game != load_game(snapshot | {"rules_version": 2})


def test_each_version_has_its_own_bots(installed):
    installed("two-versions", "BOTH")
    assert make_bot("stones", "snatcher") and make_bot("stones", "grabber", rules_version=1)
    with pytest.raises(InvalidInput, match="Must be one of grabber"):
        make_bot("stones", "snatcher", rules_version=1)


@pytest.mark.parametrize(("version", "upgrade"), [(1, False), (3, True)])
def test_a_version_that_is_not_installed_is_named(installed, version, upgrade):
    installed("second", "SECOND")
    for call in (
        lambda: get_ruleset("stones", version),
        lambda: new_game("stones", rules_version=version),
        lambda: make_bot("stones", "grabber", rules_version=version),
        lambda: load_game(new_game("stones").snapshot() | {"rules_version": version}),
    ):
        with pytest.raises(UnsupportedVersion, match=f"Version {version} of Stones") as error:
            call()
        assert (error.value.pointer, "Upgrade" in error.value.detail) == ("/rules_version", upgrade)


def test_a_snapshot_of_a_ruleset_that_is_not_installed_says_so():
    with pytest.raises(UnknownRuleset, match='not "stones"'):
        load_game(stones.Stones(1).snapshot())


def changed(field):
    return STONES.read_text() + f"BAD = replace(FIRST, {field})"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "No module named 'no_such_module'"),
        ("BAD = (", "SyntaxError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("", "has no attribute 'BAD'"),
        ("BAD = 7", "must name a Definition"),
        ("BAD = []", "must name a Definition"),
        (STONES.read_text() + "BAD = [FIRST, define(1)]", 'Version 1 of "stones" is defined twice'),
        (changed("id='london'"), "belongs to a built-in ruleset"),
        (changed("schema_prefix='Europe'"), '"europe" has the schema prefix Europe too'),
    ],
    ids=range(9),
)
def test_a_package_that_fails_to_load_is_named_with_the_cause(installed, source, cause):
    installed("bad-map", "BAD", source)
    with pytest.raises(RulesetLoadError) as error:
        ruleset_ids()
    assert '"bad-map"' in str(error.value) and cause in str(error.value)
    assert new_game("london").to_act


def test_a_package_may_use_the_built_in_rulesets_while_it_loads(installed):
    source = "import signalbox_rules\nsignalbox_rules.get_ruleset('europe').board()\n"
    installed("curious", "BOTH", source + STONES.read_text())
    assert "stones" in ruleset_ids()


@pytest.mark.parametrize(
    "fault",
    [
        {"id": "My Map"},
        {"schema_prefix": "my-map"},
        {"rules_version": 0},
        {"min_seats": 3},
        {"stand_in_bot": "greedy"},
    ],
)
def test_a_faulty_definition_names_its_field(fault):
    with pytest.raises(ValueError, match=f"its {next(iter(fault))} must"):
        replace(stones.FIRST, **fault)


def test_a_game_must_say_who_plays_and_who_is_to_act():
    assert {"seats", "to_act", "turn_id"} <= Game.__abstractmethods__


def generic_tests(folder):
    tests = Path(__file__).with_name("test_every_ruleset.py")
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        tests,
        "-k",
        "stones",
    ]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)


def test_the_generic_tests_pass_a_sound_version_and_fail_one_that_leaks(tmp_path):
    leaky = """
class Leaky(Stones):
    def determinize(self, seat, seed):
        return replace(super().determinize(seat, seed), takes=self.takes[::-1])
BOTH[1] = replace(SECOND, start=lambda *_: Leaky(2))
"""
    run = generic_tests(install(tmp_path, "two-versions", "BOTH", STONES.read_text() + leaky))
    failed = [line for line in run.stdout.splitlines() if line.startswith(("FAILED", "ERROR"))]
    assert " passed" in run.stdout, run.stdout + run.stderr
    assert failed and all("determinized" in line and "stones-v2" in line for line in failed), failed
