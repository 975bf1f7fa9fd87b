"""London as a Python object: immutable, copyable, and strict about what it is given."""

import copy
import json
import pickle
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from london.helpers import EXTRAS, JOKERS, dealt, play, random_positions
from signalbox_rules import InvalidInput, get_ruleset, new_game, to_json
from signalbox_rules.london import Circle, Draw, Pass


def everything(game):
    return [game.view(0), game.options, game.snapshot(), game.last_event, game.result]


def wreck(value):
    if isinstance(value, dict | list):
        for item in list(value.values() if isinstance(value, dict) else value):
            wreck(item)
        value.clear()


def test_changing_what_a_game_returns_changes_no_game():
    for game in random_positions(2, 3, EXTRAS):
        before = json.dumps([everything(game), to_json(game.legal_actions(0))])
        wreck([everything(game), game.legal_actions(0)])
        assert json.dumps([everything(game), to_json(game.legal_actions(0))]) == before


def test_a_move_leaves_the_old_game_as_it_was():
    game = dealt(*JOKERS)
    before = everything(game)
    play(game, "D3-D2", "D2-C1")
    assert everything(game) == before


@pytest.mark.parametrize("name", ["to_act", "seats", "turn_id", "scores", "anything"])
def test_a_game_cannot_be_assigned_to(name):
    with pytest.raises(AttributeError):
        setattr(dealt(), name, 1)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_games_and_actions_can_be_copied_and_pickled(clone):
    game = play(dealt(*JOKERS, power="circle"), "D3-D2")
    assert clone(game.legal_actions(0)) == game.legal_actions(0)
    assert everything(play(clone(game), "D2-C1")) == everything(play(game, "D2-C1"))


def test_the_repr_tells_the_position_and_no_card():
    game = play(dealt(*JOKERS, seats=2), "D3-D2")
    assert repr(game) == "<london game: round 1, turn 1, to_act=(1,), scores=(2, 0)>"


def test_a_seats_view_is_the_public_one_with_its_number():
    game = dealt(seats=2)
    assert "seat" not in game.view(None)
    assert game.view(1) == game.view(None) | {"seat": 1}


def test_the_order_of_unflipped_cards_is_not_shown():
    one, two = dealt("street_joker", "switch"), dealt("street_joker", "underground_circle")
    assert json.dumps(one.view(0)) == json.dumps(two.view(0))


def test_actions_that_mean_the_same_are_equal():
    read = get_ruleset("london").read_action
    assert read({"type": "draw", "from": " d3", "to": "d2 ", "power": None}) == Draw("D3", "D2")
    assert (
        len({Draw("d3", "D2"), Draw("D3", "D2"), Circle(" d3"), Circle("D3"), Pass(), Pass()}) == 3
    )
    with pytest.raises(AttributeError):
        Draw("D3", "D2").to = "A1"


@pytest.mark.parametrize(
    "build",
    [
        lambda: Draw(3, "D2"),
        lambda: Draw("D3", None),
        lambda: Draw("D3", ["D2"]),
        lambda: Draw("D3", "D2", "flight"),
        lambda: Draw("D3", "D2", False),
        lambda: Circle(b"D3"),
    ],
)
def test_an_action_cannot_be_built_from_bad_fields(build):
    with pytest.raises(InvalidInput):
        build()


@pytest.mark.parametrize(
    "action",
    [
        None,
        "pass",
        Pass,
        [Pass()],
        {"type": "fly"},
        {"type": "draw", "from": "D3"},
        {"type": "draw", "from": "D3", "to": "D2", "power": "flight"},
        {"type": "pass", "to": "D2"},
    ],
)
def test_a_malformed_action_is_not_an_illegal_one(action):
    with pytest.raises(InvalidInput):
        dealt().apply(0, action)


def test_an_action_of_another_ruleset_is_malformed():
    with pytest.raises(InvalidInput, match="action of London"):
        dealt().apply(0, get_ruleset("europe").read_action({"type": "pass"}))


@pytest.mark.parametrize("seat", [-1, 2, True, 0.5, "0", [0]])
def test_a_seat_is_a_number_at_the_table(seat):
    game = dealt(seats=2)
    for call in (game.view, game.legal_actions, lambda seat: game.apply(seat, Pass())):
        with pytest.raises(InvalidInput, match="seat from 0 to 1"):
            call(seat)


def test_all_that_is_shown_fits_its_schema():
    rules = get_ruleset("london")
    schemas = rules.schemas()
    for schema in schemas.values():
        if "properties" in schema:
            schema["additionalProperties"] = False

    def check(name, value):
        Draft202012Validator({"$ref": f"#/$defs/London{name}", "$defs": schemas}).validate(value)

    check("Board", rules.board())
    *positions, end = random_positions(1, 2, EXTRAS)
    for game in [*positions[1:], end]:
        check("View", game.view(0))
        check("PublicAction", game.last_event["action"])
        for effect in game.last_event["effects"]:
            check("Effect", effect)
    check("Score", end.result["scores"][0])
    check("Options", new_game("london").options)


def test_only_the_expert_needs_numpy():
    script = """
import sys
sys.modules["numpy"] = None
from signalbox_rules import new_game
from signalbox_rules.bots import make_bot
game = new_game("london")
game.apply(0, make_bot("london", "greedy").choose(game.view(0), game.legal_actions(0)))
make_bot("london", "expert")
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "The expert bot needs numpy" in run.stderr.splitlines()[-1]
