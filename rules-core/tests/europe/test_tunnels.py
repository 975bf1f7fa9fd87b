import pytest

from europe.helpers import (
    ABANDON,
    DRAW,
    claim,
    counted,
    effects,
    legal,
    named,
    pay,
    play,
    position,
    refusal,
)

BLUE, GRAY = "munchen-venezia", "sarajevo-sofia"


def test_a_tunnel_that_costs_no_more_is_claimed_at_once():
    game = play(position("bb", deck="wrg"), claim(BLUE, "bb"))
    view = game.view()
    assert (game.to_act, view["routes"], view["discard_size"]) == ((1,), {BLUE: 0}, 5)
    assert view["tunnel"] == {
        "seat": 0,
        "route": BLUE,
        "cards": {"blue": 2},
        "turned": named("wrg"),
        "extra": 0,
        "outcome": "claimed",
    }


@pytest.mark.parametrize(
    ("route", "cards", "turned", "extra"),
    [
        (BLUE, "bb", "bLb", 3),
        (BLUE, "bL", "brg", 1),
        (BLUE, "LL", "bbL", 1),
        (BLUE, "LL", "bbb", 0),
        (GRAY, "rL", "rbL", 2),
    ],
)
def test_locomotives_and_the_colour_paid_cost_more(route, cards, turned, extra):
    game = play(position(cards, deck=turned), claim(route, cards))
    assert effects(game, "tunnel_cards_turned") == [
        {"type": "tunnel_cards_turned", "route": route, "turned": named(turned), "extra": extra}
    ]


def test_the_extra_is_paid_in_the_colour_paid_or_in_locomotives():
    game = play(position("rrrrgL", deck="rLw"), claim(GRAY, "rr"))
    assert (game.turn_id, game.view()["discard_size"]) == (1, 0)
    assert legal(game) == [pay("rr"), pay("rL"), ABANDON]
    for cards in ("r", "rrL", "gL"):
        assert refusal(game, pay(cards)).code == "wrong_payment"
    assert refusal(game, pay("LL")).code == "cards_not_in_hand"
    assert refusal(game, DRAW).code == "wrong_phase"
    view = play(game, pay("rL")).view(0)
    assert (view["routes"], view["hand"], view["discard_size"]) == ({GRAY: 0}, counted("rg"), 7)


def test_after_locomotives_alone_only_locomotives_pay():
    game = play(position("LLLb", deck="Lbb"), claim(BLUE, "LL"))
    assert legal(game) == [pay("L"), ABANDON]
    assert refusal(game, pay("b")).detail == (
        "The tunnel's extra cost is 1 locomotive:"
        " you paid with locomotives alone, so only those count and pay."
    )


def test_a_seat_that_cannot_pay_must_still_abandon():
    assert legal(play(position("bb", deck="bww"), claim(BLUE, "bb"))) == [ABANDON]


@pytest.mark.parametrize(("rule", "discards"), [("lose_cards", 5), ("keep_cards", 3)])
def test_an_abandoned_tunnel_stays_free_and_ends_the_turn(rule, discards):
    game = play(position("bbb", deck="bww", failed_tunnel=rule), claim(BLUE, "bb"), ABANDON)
    view = game.view()
    assert (game.to_act, view["routes"], view["discard_size"]) == ((1,), {}, discards)
    assert (view["tunnel"]["outcome"], view["seats"][0]["trains"]) == ("abandoned", 24)
    assert effects(game, "tunnel_abandoned")[0]["cards_lost"] == (rule == "lose_cards")


@pytest.mark.parametrize(("deck", "discards"), [("", ""), ("g", ""), ("g", "k"), ("g", "kk")])
def test_as_many_cards_are_turned_as_there_are_but_never_the_payment(deck, discards):
    game = play(position("bb", deck=deck, discards=discards, rest="hand"), claim(BLUE, "bb"))
    assert game.view()["tunnel"]["turned"] == named(deck + discards)
    assert game.view()["routes"] == {BLUE: 0}


def test_the_latest_attempt_stays_in_view():
    game = play(position("bb", deck="wrg"), claim(BLUE, "bb"))
    assert play(game, DRAW, DRAW).view()["tunnel"] == game.view()["tunnel"]


def test_no_tunnel_is_settled_before_it_is_tried():
    assert {refusal(position("b"), action).code for action in (pay("b"), ABANDON)} == {
        "wrong_phase"
    }
