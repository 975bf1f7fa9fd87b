"""Every recorded game is reproduced, also when it is stored and opened between the steps."""

import json
from collections import Counter

import pytest

from recorded import load_cases, matches
from signalbox_rules import IllegalAction, load_game, new_game, to_json


def canonical(actions):
    return sorted(json.dumps(action, sort_keys=True) for action in actions)


def take_step(game, step):
    seat = step["seat"]
    if "legal" in step:
        assert canonical(to_json(game.legal_actions(seat))) == canonical(step["legal"])
    if "legal_counts" in step:
        assert Counter(action.type for action in game.legal_actions(seat)) == step["legal_counts"]
    if "refused" in step:
        with pytest.raises(IllegalAction) as refusal:
            game.apply(seat, step["action"])
        assert refusal.value.code == step["refused"]
        return game
    game = game.apply(seat, step["action"])
    assert matches(step.get("state", {}), game.view(seat))
    return game


@pytest.mark.parametrize("stored", [False, True], ids=["in memory", "through snapshots"])
def test_recorded_games_are_reproduced(stored):
    for case in load_cases("europe"):
        body = case["game"]
        game = new_game(
            "europe", len(body["seats"]), body["seed"], body.get("options"), body.get("setup")
        )
        for index, step in enumerate(case["steps"]):
            try:
                game = take_step(game, step)
            except BaseException as error:
                error.add_note(f"In {case['name']}, step {index}.")
                raise
            if stored:
                game = load_game(json.loads(json.dumps(game.snapshot(), sort_keys=True)))
        assert matches(case["result"], game.result), case["name"]
