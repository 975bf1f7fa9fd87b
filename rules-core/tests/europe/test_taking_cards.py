from europe.helpers import (
    DRAW,
    DRAW_TICKETS,
    PASS,
    claim,
    counted,
    effects,
    legal,
    named,
    play,
    position,
    refusal,
    take,
)


def test_a_turn_is_two_picks_and_the_slot_is_filled_between_them():
    first = play(position(deck="gb"), take(2))
    assert (first.to_act, first.turn_id, first.view()["phase"]) == ((0,), 1, "second_pick")
    assert first.last_event["effects"] == [
        {"type": "card_taken", "slot": 2, "card": "red"},
        {"type": "slot_filled", "slot": 2, "card": "green"},
    ]
    second = play(first, take(2))
    assert (second.to_act, second.turn_id) == ((1,), 2)
    assert second.view(0)["hand"] == counted("rg")
    assert second.view()["face_up"] == named("wpboy")


def test_the_second_pick_is_compulsory():
    game = play(position("k"), DRAW)
    for action in (PASS, DRAW_TICKETS, claim("amsterdam-bruxelles", "k")):
        assert refusal(game, action).code == "wrong_phase"


def test_a_face_up_locomotive_ends_the_turn():
    assert play(position(face_up="Lproy"), take(0)).to_act == (1,)


def test_a_blind_locomotive_counts_as_any_card():
    game = play(position(deck="LL"), DRAW, DRAW)
    assert game.view(0)["hand"] == {"locomotive": 2}


def test_face_up_cards_can_be_taken_when_the_deck_is_empty():
    game = position(rest="hand")
    assert refusal(game, DRAW).code == "deck_empty"
    game = play(game, take(0))
    assert refusal(game, take(0)).code == "slot_empty"
    assert legal(game) == [take(1), take(2), take(3), take(4)]


def test_discards_are_shuffled_only_when_a_card_is_needed():
    game = play(position(deck="g", discards="bbk", rest="hand"), DRAW)
    assert (game.view()["deck_size"], game.view()["discard_size"]) == (0, 3)
    game = play(game, DRAW)
    assert effects(game, "deck_shuffled") == [{"type": "deck_shuffled", "deck_size": 3}]
    assert (game.view()["deck_size"], game.view()["discard_size"]) == (2, 0)


def test_a_third_locomotive_replaces_all_face_up_cards():
    game = play(position(face_up="LLroy", deck="L" + "ggbbk"), take(4))
    assert effects(game, "face_up_replaced")[0]["face_up"] == named("ggbbk")
    assert game.view()["face_up"] == named("ggbbk")
    assert game.view()["discard_size"] == 5


def test_three_locomotives_stay_until_a_slot_is_filled():
    game = play(position(face_up="LLLoy"), DRAW, DRAW)
    assert game.view()["face_up"] == named("LLLoy")
    assert effects(play(game, take(4)), "face_up_replaced")


def test_replaced_cards_can_be_dealt_again_and_the_replacing_stops():
    game = play(position(face_up="LLLLy", deck="LL", rest="hand"), take(4))
    assert len(effects(game, "face_up_replaced")) == 3
    assert game.view()["face_up"] == named("LLLLL")
    assert legal(game) == [DRAW]
