"""Input as real clients send it gives what clean input gives."""

import json

import numpy
import pytest

from signalbox_rules import InvalidInput, get_ruleset, load_game, new_game, to_json
from signalbox_rules.bots import make_bot
from signalbox_rules.europe import ClaimRoute, TakeCard
from signalbox_rules.london import Draw

EUROPE, LONDON = get_ruleset("europe"), get_ruleset("london")
CLAIM = {"type": "claim_route", "route": "berlin-wien", "cards": {"green": 3}}
POWERS = {"purple": "joker", "blue": "switch", "pink": "circle", "green": "double_section"}


def as_godot(data):
    return json.loads(json.dumps(data), parse_int=float)


def as_php(data):
    return json.loads(json.dumps(data), object_hook=lambda found: found or [])


def as_lua(data):
    if isinstance(data, dict):
        return {key: as_lua(item) for key, item in data.items()}
    return ([as_lua(item) for item in data] or {}) if isinstance(data, list) else data


def text(value):
    """Tells 2 from 2.0, as `==` does not."""
    return json.dumps(value, sort_keys=True)


@pytest.mark.parametrize("client", [as_godot, as_php, as_lua])
@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_a_game_whose_every_value_went_through_a_client_is_the_same(ruleset, client):
    game, bot = new_game(ruleset, 2, "x"), make_bot(ruleset, "random")
    sent = new_game(ruleset, client(2), "x", client(game.options), client({}))
    while game.to_act and game.turn_id < 30:
        seat = game.to_act[0]
        action = bot.choose(game.view(seat), game.legal_actions(seat))
        game, sent = game.apply(seat, action), sent.apply(client(seat), client(to_json(action)))
        assert text([sent.last_event, sent.view(client(seat))]) == text(
            [game.last_event, game.view(seat)]
        )
        assert text(load_game(client(game.snapshot())).snapshot()) == text(game.snapshot())


@pytest.mark.parametrize("one", [1.0, numpy.int64(1), numpy.uint8(1), numpy.float64(1)], ids=repr)
def test_whatever_stands_for_an_integer_is_taken_wherever_one_is(one):
    game = new_game("london", one + one, one, rules_version=one)
    assert text(game.snapshot()) == text(new_game("london", 2, "1").snapshot())
    view, actions = game.view(1), game.legal_actions(1)
    assert (text(game.view(one)), game.legal_actions(one)) == (text(view), actions)
    assert text(game.apply(one, actions[0]).last_event) == text(
        game.apply(1, actions[0]).last_event
    )
    assert (game.determinize(one, one), game.private_effects(one)) == (game.determinize(1, "1"), [])
    ranked = make_bot("london", "random", one, rules_version=one).rank(view, actions)
    assert ranked == make_bot("london", "random", 1).rank(view, actions)
    assert LONDON.picture(view, ["A", "B"], one) == LONDON.picture(view, ["A", "B"], 1)
    assert get_ruleset("london", one) is LONDON
    assert json.loads(text(to_json({"slot": one}))) == {"slot": 1}
    assert text(to_json(TakeCard(one))) == '{"slot": 1, "type": "take_card"}'
    assert text(new_game("europe", options={"tickets_drawn": one}).options["tickets_drawn"]) == "1"


@pytest.mark.parametrize("slot", [2.5, True, "2", float("nan"), float("inf"), 1e300, [2], None])
def test_what_is_no_whole_number_stays_refused(slot):
    with pytest.raises(InvalidInput, match="/slot: Must be a whole number from 0 to 4"):
        EUROPE.read_action({"type": "take_card", "slot": slot})


@pytest.mark.parametrize("seed", [42, 0, -7, 2**256])
def test_an_integer_seed_is_its_digits(seed):
    assert new_game("europe", seed=seed) == new_game("europe", seed=str(seed))


@pytest.mark.parametrize("seed", [True, 4.2, 10**5000], ids=range(3))
def test_what_has_no_plain_digits_is_no_seed(seed):
    with pytest.raises(InvalidInput, match="/seed"):
        new_game("london", seed=seed)


def test_listed_values_may_be_in_any_case_and_have_outer_spaces():
    typed = CLAIM | {"type": " Claim_Route", "cards": {"GREEN\u00a0": 3}}
    assert to_json(EUROPE.read_action(typed)) == CLAIM
    assert ClaimRoute("berlin-wien", {"Green": 3}) == EUROPE.read_action(CLAIM)
    assert Draw("d3", "d2", " JOKER").power == "joker"
    game = new_game(" Europe ", seed="x", options={"preset": "Published"})
    assert game == new_game("europe", seed="x", options={"preset": "published"})
    assert EUROPE.read_setup({"train_cards": ["RED "]}) == {"train_cards": ["red"]}
    shouted = {color.upper(): power.title() for color, power in POWERS.items()}
    assert LONDON.read_setup({"powers": shouted}) == {"powers": POWERS}
    assert get_ruleset("LONDON") is LONDON and LONDON.read_bot(" Greedy") == "greedy"
    assert type(make_bot("London", "GREEDY")) is type(make_bot("london", "greedy"))


@pytest.mark.parametrize(
    ("action", "pointer"),
    [
        (CLAIM | {"cards": {"green": 1, "GREEN": 2}}, "/cards/GREEN"),
        ({"Type": "pass"}, "/type"),
        ({"type": "take_card", "Slot": 1}, "/Slot"),
        (CLAIM | {"cards": [["green", 3]]}, "/cards"),
        ({"type": "keep_tickets", "tickets": {"a": 1}}, "/tickets"),
        ({"type": "draw_tickets", "slots": None}, "/slots"),
        ({"type": "draw_tickets", "slot": 0}, "/slot"),
        ({"type": "draw_tickets", "slot": False}, "/slot"),
        ({"type": "draw_tickets", "cards": {"red": 1}}, "/cards"),
        ({"type": "draw_tickets", "station": None}, "/station"),
    ],
)
def test_what_is_ambiguous_misspelt_or_foreign_stays_refused(action, pointer):
    with pytest.raises(InvalidInput) as error:
        EUROPE.read_action(action)
    assert error.value.pointer == pointer


def test_the_unset_fields_of_other_actions_are_ignored():
    unset = {"tickets": [], "slot": None, "cards": {"red": None}, "route": "", "city": None}
    assert to_json(EUROPE.read_action({"type": "draw_tickets"} | unset)) == {"type": "draw_tickets"}
    assert to_json(EUROPE.read_action(unset | CLAIM)) == CLAIM
    passed = {"type": "pass", "from": None, "to": "", "power": None, "station": None}
    assert new_game("london").apply(0, passed).last_event["action"] == {"type": "pass"}


def test_a_picture_needs_no_seat_where_it_shows_none():
    ruleset, view = get_ruleset("europe"), new_game("europe").view()
    assert ruleset.picture(view, ["A", "B"], None) == ruleset.picture(view, ["A", "B"])


def test_a_london_snapshot_may_have_fields_of_its_keeper():
    game = new_game("london")
    snapshot = game.snapshot() | {"note": 1, "extras": None}
    snapshot["state"]["note"] = 1
    assert load_game(snapshot) == game
