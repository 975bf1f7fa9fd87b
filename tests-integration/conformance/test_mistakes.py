"""The kit catches each listed mistake in the JavaScript port. `make mistakes` is the long form."""

import json

import pytest

from conformance.mistakes import all_mistakes, caught_by
from conformance.mistakes.judge import Judge
from conformance.record.europe_endings import Holding
from conformance.record.misses import ROUTES, TICKETS
from conformance.record.networks import scores
from harness.programs import need
from signalbox_sdk._conformance.cases import export_cases

MISTAKES = {mistake.name: mistake for mistake in all_mistakes()}
# Words that the rule of a failure must have, for one mistake of each kind.
RULES = {
    "seed-trimmed": "seed",
    "objective-exactly": "at or past its target",
    "crosses-the-latest": "drawn earliest",
    "europe-longer-path": "holding the longest-path bonus",
    "path-from-odd-cities": "from any city",
    "stations-one-by-one": "chosen together",
    "empty-deck-counts-a-shuffle": "gets deck_empty",
    "refused-circle-is-kept": "gets not_on_line",
    "ferry-exact-locomotives": "ferry",
}


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    need("node")
    return Judge(tmp_path_factory.mktemp("mistakes"))


def test_without_a_mistake_the_port_passes_the_cases_that_catch_them(judge):
    assert caught_by().keys() == MISTAKES.keys() >= RULES.keys(), "Run `make mistakes`."
    judge.expect_sound(caught_by().values())


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_caught_and_its_rule_named(judge, name):
    outcome = judge.catch(MISTAKES[name], caught_by()[name])
    assert outcome is not None
    leak = MISTAKES[name].kind == "leaks"
    assert ("hidden from them" if leak else RULES.get(name, ".")) in outcome.failure.rule


def test_the_searches_expect_what_brute_force_finds(tmp_path):
    export_cases(tmp_path)
    lines = (tmp_path / "europe" / "recorded-searches.jsonl").read_text("utf-8").splitlines()
    most = 0
    for (view,) in (json.loads(line)["views"] for line in lines):
        state, expected = view["state"], view["result"]["scores"]
        holdings = [
            Holding(
                [ROUTES[route] for route, owner in state["routes"].items() if owner == seat],
                [city for city, owner in state["stations"].items() if owner == seat],
                [TICKETS[ticket["id"]] for ticket in score["tickets"]],
            )
            for seat, score in enumerate(expected)
        ]
        for found, score in zip(scores(holdings), expected, strict=True):
            assert found.items() <= score.items()
        most = max(most, len(holdings[0].routes))
    lengths = sorted(
        {tuple(route["cities"]): route["length"] for route in ROUTES.values()}.values()
    )
    assert sum(lengths[:most]) <= 45 < sum(lengths[: most + 1])
