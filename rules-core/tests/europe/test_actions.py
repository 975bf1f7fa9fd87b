from dataclasses import FrozenInstanceError, replace

import pytest

from europe.helpers import DRAW, claim, position, refusal, station
from signalbox_rules import InvalidInput, get_ruleset, to_json
from signalbox_rules.europe import (
    BuildStation,
    ClaimRoute,
    DrawCard,
    KeepTickets,
    Pass,
    PayTunnel,
    TakeCard,
)

read = get_ruleset("europe").read_action


def test_actions_that_mean_the_same_are_equal():
    cards = {"locomotive": 1, "red": 0, "blue": 1, "green": None}
    loose = read({"type": "claim_route", "route": " Berlin-ESSEN\n", "cards": cards})
    typed = ClaimRoute("berlin-essen", {"blue": 1, "locomotive": 1})
    assert len({loose, typed}) == 1
    assert typed in position("bL").legal_actions(0)
    assert to_json(loose) == claim("berlin-essen", "bL")
    assert KeepTickets(["b", "A"]) == KeepTickets(("a", "b"))
    assert DrawCard() != Pass()


def test_an_action_cannot_be_changed_but_can_be_the_model_of_another():
    action = BuildStation("wien", {"red": 1})
    with pytest.raises(FrozenInstanceError):
        action.city = "roma"
    assert replace(action, city="Roma") == BuildStation("roma", {"red": 1})


@pytest.mark.parametrize(
    ("action", "pointer"),
    [
        ({"type": "take_card", "slot": 5}, "/slot"),
        ({"type": "take_card", "slot": -1}, "/slot"),
        ({"type": "take_card", "slot": True}, "/slot"),
        ({"type": "take_card"}, "/slot"),
        ({"type": "pay_tunnel", "cards": {"gray": 1}}, "/cards/gray"),
        ({"type": "pay_tunnel", "cards": {"red": -1}}, "/cards/red"),
        ({"type": "pay_tunnel", "cards": {"red": 1.5}}, "/cards/red"),
        ({"type": "pay_tunnel", "cards": ["red"]}, "/cards"),
        ({"type": "keep_tickets", "tickets": ["paris-wien", "Paris-Wien"]}, "/tickets/1"),
        ({"type": "keep_tickets", "tickets": "paris-wien"}, "/tickets"),
        ({"type": "claim_route", "route": 7, "cards": {}}, "/route"),
        ({"type": "draw_card", "slot": 1}, "/slot"),
        ({"type": "build"}, "/type"),
        ("pass", ""),
    ],
)
def test_a_malformed_action_is_named_whoever_sends_it(action, pointer):
    for seat in (0, 1):
        with pytest.raises(InvalidInput) as error:
            position().apply(seat, action)
        assert error.value.pointer == pointer


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (TakeCard, [-1]),
        (TakeCard, ["0"]),
        (KeepTickets, ["paris-wien"]),
        (KeepTickets, [[None]]),
        (ClaimRoute, [None, {}]),
        (BuildStation, ["wien", {"red": -1}]),
        (PayTunnel, [None]),
        (PayTunnel, [(("red", 1), ("red", 1))]),
        (PayTunnel, [((["red"], 1),)]),
    ],
)
def test_a_typed_action_checks_its_fields(kind, fields):
    with pytest.raises(InvalidInput):
        kind(*fields)


def test_a_large_count_is_a_wrong_payment():
    action = BuildStation("wien", {"red": 999})
    assert refusal(position("r"), action).code == "wrong_payment"


def test_a_callers_text_comes_back_short_and_harmless():
    text = "\x1b[2J\ud800" + "x" * 10_000
    for action in (claim(text, "r"), station(text, "r")):
        detail = refusal(position("r"), action).detail
        assert detail.isprintable()
        assert len(detail) < 100


def test_a_game_prints_as_its_public_facts():
    game = position("r").apply(0, DRAW)
    assert repr(game) == "<EuropeGame turn=1 phase=second_pick to_act=(0,) scores=(0, 0)>"
