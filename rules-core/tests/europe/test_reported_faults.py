"""Faults that users have reported in other implementations of the game. None may happen here."""

import pytest

from europe.helpers import (
    DRAW,
    DRAW_TICKETS,
    claim,
    effects,
    final_result,
    keep,
    legal,
    named,
    play,
    position,
    refusal,
    take,
)


def test_three_locomotives_among_the_last_five_cards_do_not_loop():
    game = play(position(face_up="LLroy", deck="L", rest="hand"), take(4))
    assert game.view()["face_up"] == named("LLroL")
    assert not effects(game, "face_up_replaced")
    assert legal(game) == [take(2), take(3)]


def test_face_up_cards_are_checked_again_after_they_are_replaced():
    game = play(position(face_up="LLroy", deck="L" + "LLLgg" + "bbbkk"), take(4))
    assert len(effects(game, "face_up_replaced")) == 2
    assert game.view()["face_up"] == named("bbbkk")


@pytest.mark.parametrize(("first", "slot"), [(DRAW, 0), (take(1), 0), (take(1), 1)])
def test_a_face_up_locomotive_cannot_be_taken_second(first, slot):
    game = play(position(face_up="Lproy", deck="L"), first)
    assert take(slot) not in legal(game)
    assert refusal(game, take(slot)).code == "locomotive_second_pick"


@pytest.mark.parametrize(
    ("face_up", "deck", "pick"),
    [("-----", "r", DRAW), ("--r--", "", take(2)), ("LLr--", "", take(2)), ("LLLLr", "L", take(4))],
)
def test_a_turn_does_not_hang_on_the_last_card(face_up, deck, pick):
    game = play(position(face_up=face_up, deck=deck, rest="hand"), pick)
    assert game.to_act == (1,)
    assert game.view(0)["hand"] == {"red": 1}


def test_emptied_slots_are_refilled_in_order_once_cards_are_discarded():
    game = play(position("bb", face_up="-r--y", rest="hand"), claim("berlin-essen", "bb"))
    assert game.view()["face_up"] == named("brb-y")


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_one_seat_cannot_hold_both_tracks(seats):
    game = position("w", seats=seats, routes=[["budapest-wien-1"]])
    assert not legal(game, route="budapest-wien-2")
    assert refusal(game, claim("budapest-wien-2", "w")).code == "double_route_closed"


@pytest.mark.parametrize("seats", [2, 3])
def test_both_tracks_cannot_be_used_with_three_seats_or_fewer(seats):
    game = position("r", seats=seats, routes=[[], ["budapest-wien-2"]])
    assert not legal(game, route="budapest-wien-1")
    assert refusal(game, claim("budapest-wien-1", "r")).code == "double_route_closed"


def test_the_seat_that_began_the_last_round_has_a_last_turn():
    game = position("", "k", seats=3, routes=[[], ["palermo-smyrna"]], trains=10, turn=2)
    game = play(game, claim("amsterdam-bruxelles", "k"))
    for seat in (2, 0, 1):
        assert game.to_act == (seat,)
        game = play(game, DRAW, DRAW)
    assert game.to_act == ()


@pytest.mark.parametrize("tickets_drawn", [1, 3])
def test_the_only_ticket_drawn_cannot_be_refused(tickets_drawn):
    game = play(position(pile=["paris-wien"], tickets_drawn=tickets_drawn), DRAW_TICKETS)
    assert [ticket["id"] for ticket in game.view(0)["tickets"]] == ["paris-wien"]
    assert refusal(game, keep(), seat=0).code == "not_your_turn"


@pytest.mark.parametrize(("tickets_drawn", "choice"), [(1, []), (3, [keep("paris-wien")])])
def test_a_ticket_drawn_on_the_last_turn_costs_its_penalty(tickets_drawn, choice):
    game = position(pile=["paris-wien", "berlin-roma"], turns_left=1, tickets_drawn=tickets_drawn)
    assert play(game, DRAW_TICKETS, *choice).result["scores"][0]["ticket_points"] == -8


def test_a_tie_break_is_not_ignored():
    routes = [["berlin-wien", "athina-sofia"], ["brest-paris"]]
    result = final_result(routes=routes, stations=[["riga"]])
    assert [score["total"] for score in result["scores"]] == [26, 26]
    assert result["winners"] == [1]


def test_a_claim_with_too_few_trains_is_refused():
    game = position("ggg", routes=[["petrograd-stockholm"]], trains=10, last_round_trains=0)
    assert not legal(game, route="berlin-wien")
    error = refusal(game, claim("berlin-wien", "ggg"))
    assert (error.code, error.detail) == (
        "not_enough_trains",
        "Berlin–Wien needs 3 trains and you have 2.",
    )
