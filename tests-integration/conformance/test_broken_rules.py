"""The kit can fail: each of these faults, served by a real service, is caught by its own case.

A fault is an edit to a copy of the rules, so the product needs no switch for it.
"""

import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

import signalbox_rules
from conformance.kit import run_kit
from harness import Service


class Fault(NamedTuple):
    file: str
    right: str
    wrong: str
    case: str
    expected: str
    actual: str


FAULTS = {
    "crossing is allowed": Fault(
        "london/_board.py",
        "return side_one * side_two < 0",
        "return False",
        "london/crossing/own-line",
        expected="422 section_crosses",
        actual="200",
    ),
    "the tourist track is wrong": Fault(
        "london/_scoring.py",
        "14, 17, 21, 25)",
        "14, 18, 21, 25)",
        "london/tourist-sites/eight-visits",
        expected="17",
        actual="18",
    ),
    "a switch works on turn 2": Fault(
        "london/_cards.py",
        "FIRST_SWITCH_TURN = 3",
        "FIRST_SWITCH_TURN = 2",
        "london/switch-card/nothing-on-turn-2",
        expected="422 wrong_start",
        actual="200",
    ),
    "two seats sit side by side": Fault(
        "london/_deal.py",
        "2: (0, 2)",
        "2: (0, 1)",
        "london/pencils/two-seats",
        expected='3 in all; missing: [{"from": "F8"',
        actual='3 in all; surplus: [{"from": "C6"',
    ),
    "an unused circle is lost": Fault(
        "london/_line.py",
        "return self.with_power_used(best)",
        "return self",
        "london/power-circle/unused-circle",
        expected="10",
        actual="8",
    ),
    "a total of 120 is rated too high": Fault(
        "london/_scoring.py",
        "(90, 105, 120,",
        "(90, 105, 119,",
        "london/solo-rating/total-120",
        expected="3",
        actual="4",
    ),
    "a station borrows two routes": Fault(
        "europe/_scoring.py",
        "for city in cities:",
        "for city in [*cities, *cities]:",
        "europe/station-score/same-route-for-all-tickets",
        expected="1",
        actual="15",
    ),
    "three seats may use both tracks": Fault(
        "europe/_rules.py",
        "SEATS_FOR_BOTH_TRACKS = 4",
        "SEATS_FOR_BOTH_TRACKS = 3",
        "europe/double-routes/closed-with-three-seats",
        expected='{"build_station": 94, "draw_card": 1,',
        actual='{"build_station": 94, "claim_route": 1,',
    ),
    "a face-up locomotive may be the second pick": Fault(
        "europe/_rules.py",
        'if card == LOCOMOTIVE and table.phase != "turn" else None',
        "if False else None",
        "europe/locomotives/not-even-a-new-one",
        expected="422 locomotive_second_pick",
        actual="200",
    ),
    "an abandoned tunnel costs nothing": Fault(
        "europe/_moves.py",
        'table.options["failed_tunnel"] == "lose_cards"',
        "False",
        "europe/tunnels/abandon-loses-the-cards",
        expected='{"blue": 2, "locomotive": 1}',
        actual='{"blue": 4, "locomotive": 1}',
    ),
    "face-up cards are replaced a fourth time": Fault(
        "europe/_deck.py",
        "_MOST_REPLACEMENTS = 3",
        "_MOST_REPLACEMENTS = 4",
        "europe/three-locomotives/at-most-three-times",
        expected='"locomotive"',
        actual='"black"',
    ),
    "more stations break a tie": Fault(
        "europe/_scoring.py",
        '-score["stations_built"]',
        'score["stations_built"]',
        "europe/winner/fewest-stations",
        expected="1",
        actual="0",
    ),
    "the game has a 1,001st turn": Fault(
        "europe/_table.py",
        "self.turn == TURN_LIMIT",
        "self.turn > TURN_LIMIT",
        "europe/turn-limit/thousandth-turn",
        expected="409 game_over",
        actual="200",
    ),
    "every view shows seat 0's hand": Fault(
        "europe/_view.py",
        '"passes": table.passes,',
        '"passes": table.passes, "first": dict(table.players[0].hand),',
        "protocol/secrecy/train-cards",
        expected="6",
        actual="0",
    ),
}


def broken_rules(folder, fault):
    """A folder for PYTHONPATH that holds the rules with this one fault."""
    package = folder / "signalbox_rules"
    shutil.copytree(Path(signalbox_rules.__file__).parent, package)
    path = package / fault.file
    source = path.read_text("utf-8")
    assert source.count(fault.right) == 1, f"{fault.file} has changed: rewrite this fault"
    path.write_text(source.replace(fault.right, fault.wrong), "utf-8")
    return folder


@pytest.fixture(scope="module")
def shared_bytecode(tmp_path_factory):
    """Settings that spare each service from compiling its dependencies again."""
    return {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": tmp_path_factory.mktemp("pyc")}


@pytest.mark.parametrize("name", FAULTS)
def test_the_fault_is_caught(tmp_path, shared_bytecode, name):
    fault = FAULTS[name]
    env = shared_bytecode | {"PYTHONPATH": broken_rules(tmp_path / "rules", fault)}
    with Service(tmp_path / "service", env, workers=1) as service:
        code, results = run_kit(service, tmp_path, "--filter", fault.case)
    assert code == 1
    assert f"expected: {fault.expected}" in results[fault.case]
    assert f"actual:   {fault.actual}" in results[fault.case]
