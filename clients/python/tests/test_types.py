"""`types` is generated. It must keep the released names and fields, and type each game."""

from typing import Any, get_args, get_type_hints

import pytest

from signalbox_sdk import types

RELEASED = """Action CreatedGame Deal Event EventPage FieldError Game GameFilter GamePage GameRecord
    GameSettings GameSummary Health Hint JoinedGame NewSeat ProblemType Readiness RecordedAction
    Replay Result Ruleset RulesetSummary SeatGame SeatInfo Status Tokens You"""


def test_the_released_names_stay():
    assert set(RELEASED.split()) <= set(types.__all__) <= set(dir(types))
    assert types.Action == dict[str, Any]
    assert types.NewSeat(open=True) == {"open": True}


def test_the_shared_shapes_fit_any_ruleset():
    game = get_type_hints(types.SeatGame)
    assert (game["ruleset"], game["state"], game["you"]) == (str, Any, types.You)
    assert {"version", "type"} <= types.Event.__required_keys__
    assert {"action", "rematch_id"} <= types.Event.__optional_keys__


@pytest.mark.parametrize("game", ["London", "Europe"])
def test_each_game_has_its_state_and_actions(game):
    def shape(part):
        return getattr(types, game + part)

    assert shape("View") in get_args(get_type_hints(shape("Game"))["state"])
    assert get_type_hints(shape("You"))["legal_actions"] == list[shape("Action")]
    assert shape("PassAction") in get_args(shape("Action"))
