from london.helpers import BOARD, dealt, pass_game, pass_round, play, refusal, sheet

UNDERGROUND = BOARD["cards"][:5]


def test_a_turn_waits_for_every_seat_in_any_order():
    game = dealt(seats=3)
    second = play(game, "pass", seat=1)
    assert (game.to_act, second.to_act) == ((0, 1, 2), (0, 2))
    assert [s["to_act"] for s in second.view()["sheets"]] == [True, False, True]
    assert second.turn_id == game.turn_id
    assert second.legal_actions(1) == []
    assert refusal(second, "pass", seat=1).code == "not_your_turn"
    following = play(play(second, "pass", seat=2), "pass", seat=0)
    assert (following.to_act, following.view()["turn"]) == ((0, 1, 2), 2)
    assert following.turn_id > game.turn_id


def test_the_fifth_underground_card_is_the_last_turn():
    game = play(dealt(*UNDERGROUND), *["pass"] * 3)
    assert not game.view()["last_turn"]
    game = play(game, "pass")
    assert game.view()["last_turn"]
    view = play(game, "pass").view()
    assert (view["round"], view["turn"], view["flipped"]) == (2, 1, UNDERGROUND[:1])


def test_a_switch_can_bring_the_last_card():
    view = play(dealt(*UNDERGROUND[:4], "switch", UNDERGROUND[4]), *["pass"] * 4).view()
    assert view["ask"] == {
        "cards": ["switch", "underground_joker"],
        "symbol": "any",
        "switch": True,
    }
    assert (view["turn"], view["last_turn"]) == (5, True)


def test_effects_tell_of_cards_rounds_and_the_end():
    game = dealt("underground_square", "switch", *UNDERGROUND[:2], seats=2)
    assert game.last_event is None
    game = play(game, "D3-D2")
    action = {"type": "draw", "from": "D3", "to": "D2"}
    assert game.last_event == {"seat": 0, "action": action, "effects": []}
    game = play(game, "pass", seat=1)
    flipped = {"type": "cards_flipped", "cards": ["switch", "underground_circle"]}
    assert game.last_event["effects"] == [flipped]
    assert pass_round(game).last_event["effects"] == [
        {"type": "round_scored", "round": 1, "points": [2, 0], "scores": [2, 0]},
        {"type": "cards_flipped", "cards": ["underground_square"]},
    ]
    assert pass_game(game).last_event["effects"] == [
        {"type": "round_scored", "round": 4, "points": [0, 0], "scores": [2, 0]},
        {"type": "game_over", "winners": [0]},
    ]


def test_nothing_is_asked_after_the_fourth_round():
    game = dealt()
    assert game.result is None
    game = pass_game(game)
    assert (game.to_act, game.legal_actions(0), game.view()["ask"]) == ((), [], None)
    assert len(sheet(game)["lines"]) == 4
    assert refusal(game, "pass").code == "game_over"
