"""Games recorded from independent engines."""

import pytest

from recorded import load_cases, matches
from signalbox_rules import IllegalAction, load_game, new_game, to_json


def as_set(forms):
    return sorted(sorted(form.items()) for form in forms)


def replay(case, between_steps):
    body = case["game"]
    game = new_game("london", len(body["seats"]), options=body["options"], setup=body["setup"])
    for index, step in enumerate(case["steps"]):
        where, seat = f"{case['name']}, step {index}", step["seat"]
        if "legal" in step:
            assert as_set(to_json(game.legal_actions(seat))) == as_set(step["legal"]), where
        if "refused" in step:
            with pytest.raises(IllegalAction) as refusal:
                game.apply(seat, step["action"])
            assert refusal.value.code == step["refused"], where
        else:
            game = between_steps(game.apply(seat, step["action"]))
    assert matches(case["result"], game.result), case["name"]


def test_every_recorded_game_is_reproduced():
    for case in load_cases("london"):
        replay(case, lambda game: game)


def test_every_recorded_game_is_reproduced_through_snapshots():
    for case in load_cases("london"):
        replay(case, lambda game: load_game(game.snapshot()))
