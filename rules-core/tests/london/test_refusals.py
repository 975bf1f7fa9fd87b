"""The facts of each of London's refusals."""

import json
import pickle
import re
from pathlib import Path

import pytest

from london.helpers import JOKERS, dealt, pass_round, play, refusal
from signalbox_rules import get_ruleset
from signalbox_rules.london import Circle, Draw

LONDON = get_ruleset("london")
GREEN = {"color": "green"}


def section(name):
    return dict(zip(("from", "to"), name.split("-"), strict=True))


def begun(*cards, power=None):
    return play(dealt(*JOKERS, *cards, power=power), "D3-D2", "D2-F4")


def unavailable(power, reason, pencil_power):
    params = {"power": power, "reason": reason, "pencil_power": pencil_power} | GREEN
    return "power_unavailable", params


def wrong_start(reason, *starts):
    return "wrong_start", {"station": "A1", "reason": reason, "starts": list(starts)} | GREEN


SQUARE = begun("street_square")
DOUBLING = play(dealt(*JOKERS, power="double_section"), "D3-D2 double_section")
CASES = [
    (SQUARE, "3d-D2", "unknown_station", {"station": "3D", "suggestions": ["D3", "D2", "C4"]}),
    (SQUARE, "D3-KING", "unknown_station", {"station": "KING", "suggestions": []}),
    (SQUARE, "D3-A3 joker", *unavailable("joker", "powers_off", None)),
    (DOUBLING, "D2-C1 joker", *unavailable("joker", "second_section", "double_section")),
    (begun(power="joker"), Circle("D3"), *unavailable("circle", "other_pencil", "joker")),
    (
        play(begun(power="circle"), Circle("D3")),
        Circle("D2"),
        *unavailable("circle", "already_used", "circle"),
    ),
    (begun(power="circle"), "D3-A3 circle", *unavailable("circle", "not_a_section", "circle")),
    (dealt(power="switch"), "D3-A3 switch", *unavailable("switch", "too_early", "switch")),
    (dealt(), "A1-B1", *wrong_start("not_the_departure", "D3")),
    (SQUARE, "A1-B1", *wrong_start("not_an_end", "D3", "F4")),
    (begun("switch"), "A1-B1", *wrong_start("not_on_line", "D3", "D2", "F4")),
    (SQUARE, "D3-J10", "no_such_section", {"section": section("D3-J10"), "between": None}),
    (SQUARE, "D3-D3", "no_such_section", {"section": section("D3-D3"), "between": None}),
    (
        SQUARE,
        "D3-A3",
        "wrong_symbol",
        {"station": "A3", "symbol": "circle", "asked": "square", "second_section": False},
    ),
    (SQUARE, "D3-D2", "station_revisited", {"station": "D2"} | GREEN),
    (
        pass_round(play(dealt(*JOKERS), "D3-G3", "G3-H4")),
        "H4-G3",
        "section_taken",
        {"section": section("H4-G3")} | GREEN,
    ),
    (
        SQUARE,
        "D3-G3",
        "section_crosses",
        {"section": section("D3-G3"), "crosses": section("D2-F4")} | GREEN,
    ),
    (
        dealt(*JOKERS, power="joker"),
        "D3-D2 joker",
        "power_not_needed",
        {"section": section("D3-D2"), "power": "joker"},
    ),
    (
        begun(power="circle"),
        Circle("A1"),
        "not_on_line",
        {"station": "A1", "stations": ["D3", "D2", "F4"]} | GREEN,
    ),
]


@pytest.mark.parametrize(("game", "action", "code", "params"), CASES)
def test_a_refusal_has_the_facts_of_its_sentence(game, action, code, params):
    error = refusal(game, action)
    assert (error.code, error.params) == (code, params)
    assert "_" not in error.detail
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)


def test_every_code_has_a_case_and_its_params_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs" / "london.md").read_text("utf-8")
    assert {code for _, _, code, _ in CASES} == set(list(LONDON.refusals())[2:])
    for _, _, code, params in CASES:
        row = re.search(rf"^\| `{code}` \|.*\|(.*)\|$", manual, re.MULTILINE)[1]
        assert set(params) <= set(re.findall(r"`(\w+)`", row))


def test_an_unknown_station_is_answered_with_its_neighbours():
    detail = refusal(dealt(), "D3-D4").detail
    assert detail == 'There is no station "D4". Did you mean D3, C4 or E4?'


def test_a_station_in_the_way_is_named():
    error = refusal(pass_round(pass_round(pass_round(dealt()))), "F8-H10")
    assert error.detail == "No section can join F8 and H10: G9 is in the way."
    assert error.params["between"] == "G9"


def test_a_callers_text_in_params_is_short_and_can_be_written():
    station = refusal(dealt(), Draw("\ud800\x1b" + "x" * 1000, "D2")).params["station"]
    assert station.isprintable() and len(json.dumps(station, ensure_ascii=False).encode()) < 100


def test_a_waiting_seat_is_told_how_many_others_are_to_act():
    error = refusal(play(dealt(seats=3), "pass"), "pass")
    assert error.detail == "It is not your turn: the game waits for 2 other players."
