import copy
import json
from random import Random

import pytest

from london.helpers import EXTRAS, pass_game, random_positions
from signalbox_rules import InvalidInput, load_game

# Written in format 1. It must open in every later release, so never change it.
STORED = {
    "format": 1,
    "ruleset": "london",
    "rules_version": 1,
    "seats": 2,
    "options": {"objectives": True, "powers": True},
    "state": {
        "pencils": "green pink purple blue",
        "decks": "jJCTSPctspx jxsCTSPJctp CTSPJctspjx xjpstcJPSTC",
        "objectives": "all_districts six_thames_crossings",
        "powers": "circle double_section joker switch",
        "round": 2,
        "turn": 2,
        "to_act": [0],
        "sheets": [["D3-E4 E4-F4 !E4", "H4-G4 H4-J4 ?"], ["C6-A6 A6-A8 !", "F8-G9"]],
        "last": [0, {"type": "draw", "from": "H4", "to": "J4", "power": "double_section"}],
    },
}


def with_state(**changes):
    return STORED | {"state": STORED["state"] | changes}


def with_line(text):
    sheets = STORED["state"]["sheets"]
    return with_state(sheets=[[text, sheets[0][1]], sheets[1]])


def test_a_snapshot_of_format_1_opens():
    game = load_game(STORED)
    view = game.view()
    assert (game.to_act, game.scores) == ((0,), (11, 6))
    assert view["flipped"] == ["street_joker", "switch", "street_square"]
    assert view["powers"]["pink"] == "double_section"
    assert view["sheets"][0]["second_section"] == "square"
    assert view["sheets"][0]["lines"][0]["circled"] == "E4"
    assert game.snapshot() == STORED


def test_a_finished_solo_game_is_small():
    *_, game = random_positions(1, 1, EXTRAS)
    assert len(json.dumps(game.snapshot())) < 800


@pytest.mark.parametrize(
    "snapshot",
    [
        with_state(pencils="green green purple blue"),
        with_state(decks=STORED["state"]["decks"].replace("x", "j", 1)),
        with_state(decks=STORED["state"]["decks"][:-12]),
        with_state(objectives=""),
        with_state(powers="circle circle joker switch"),
        with_state(round=0),
        with_state(round=3),
        with_state(turn=9),
        with_state(turn=True),
        with_state(to_act=[]),
        with_state(to_act=[1]),
        with_state(to_act=[0, 2]),
        with_state(last=None),
        with_state(last=[2, {"type": "pass"}]),
        with_state(last=[0, {"type": "pass"}]),
        with_state(sheets=STORED["state"]["sheets"][:1]),
        with_line("D3-J10"),
        with_line("A1-B1"),
        with_line("D3-E4 E4-D3"),
        with_line("D3-D2 D2-F4 D3-G3"),
        with_line("D3-E4 !A1"),
        with_line("D3-E4 !"),
        with_line("D3-E4 ?"),
        STORED | {"options": {}},
        STORED | {"seats": 3},
        STORED | {"state": []},
    ],
)
def test_a_damaged_snapshot_is_refused(snapshot):
    with pytest.raises(InvalidInput):
        load_game(snapshot)


def damage(state, rng):
    """Replace one value, at any depth, or one character of it."""
    holder, key = state, rng.choice(list(state))
    while isinstance(holder[key], list) and holder[key] and rng.random() < 0.8:
        holder, key = holder[key], rng.randrange(len(holder[key]))
    value = holder[key]
    if isinstance(value, str) and value and rng.random() < 0.7:
        at = rng.randrange(len(value))
        holder[key] = value[:at] + rng.choice(["", *"?! -A1x"]) + value[at + rng.randrange(7) :]
    else:
        holder[key] = rng.choice([None, True, -1, 0, 1, 4, 1.0, "", "?", [], [0], [[]], {}, b"x"])


def test_random_damage_is_refused_or_leaves_a_game_that_works():
    rng, refused = Random(0), 0
    snapshots = [game.snapshot() for game in random_positions(2, 5, EXTRAS)]
    for _ in range(2000):
        snapshot = copy.deepcopy(rng.choice(snapshots))
        damage(snapshot["state"], rng)
        try:
            game = load_game(snapshot)
        except InvalidInput:
            refused += 1
            continue
        json.dumps([game.view(0), game.last_event])
        assert load_game(pass_game(game).snapshot()).result
    assert refused > 1500
