"""Private effects, determinized games, and the standings that show everything."""

from collections import Counter
from random import Random

import pytest

from europe.helpers import (
    ABANDON,
    DRAW,
    DRAW_TICKETS,
    LONG,
    claim,
    keep,
    play,
    position,
    random_play,
    take,
    with_other_secrets,
)
from signalbox_rules import load_game, new_game

PILE = ["paris-wien", "berlin-roma", "angora-athina"]


@pytest.mark.parametrize(
    ("actions", "drawn", "shown"),
    [
        ([DRAW], 1, [{"type": "card_drawn", "card": "red"}]),
        ([DRAW, DRAW], 1, [{"type": "card_drawn", "card": "locomotive"}]),
        ([DRAW, take(0)], 1, []),
        ([DRAW_TICKETS], 1, [{"type": "ticket_drawn", "ticket": "paris-wien"}]),
        ([DRAW_TICKETS], 3, [{"type": "tickets_offered", "tickets": PILE}]),
        ([DRAW_TICKETS, keep("paris-wien")], 3, []),
    ],
)
def test_only_the_seat_that_drew_sees_what_it_drew(actions, drawn, shown):
    game = play(position(deck="rL", pile=PILE, tickets_drawn=drawn), *actions)
    for copy in (game, load_game(game.snapshot())):
        assert [copy.private_effects(seat) for seat in (0, 1)] == [shown, []]


@pytest.mark.parametrize(("seats", "preset"), [(2, "house"), (5, "published")])
def test_games_that_look_alike_are_determinized_alike(seats, preset):
    random = Random(seats)
    games = list(random_play(new_game("europe", seats, "alike", {"preset": preset}), random))
    for game in games[:seats] + games[seats:-1:7]:
        seat = random.randrange(seats)
        dealt = game.determinize(seat, "x")
        assert dealt == with_other_secrets(game, seat, random).determinize(seat, "x")
        assert dealt != game.determinize(seat, "y")
        state = load_game(dealt.snapshot()).snapshot()["state"]
        assert all(len({*p["tickets"], *p["offered"]} & {*LONG}) <= 1 for p in state["players"])
    assert games[-1].determinize(0, "x").result == games[-1].result


def test_cards_that_were_seen_to_move_stay_where_they_went():
    taken = play(position("", "bb", discards="kkk"), take(2))
    given_back = play(
        position("bb", deck="bww", failed_tunnel="keep_cards"),
        claim("munchen-venezia", "bb"),
        ABANDON,
    )
    for seed in range(5):
        assert taken.determinize(1, seed).view(0)["hand"] == {"red": 1}
        assert taken.determinize(1, seed).snapshot()["state"]["discards"] == "kkk"
        assert given_back.determinize(1, seed).view(0)["hand"] == {"blue": 2}


def test_cards_that_were_replaced_unseen_at_the_deal_are_dealt_anew():
    def dealt(color):
        cards = ["white"] * 10 + ["locomotive"] * 3 + [color] * 2 + ["green"] * 5
        return load_game(new_game("europe", 2, "deal", setup={"train_cards": cards}).snapshot())

    setup = dealt("red").snapshot()["state"]
    assert Counter(setup["discards"]) == Counter("LLLrr")
    assert dealt("red").determinize(0, "x") == dealt("blue").determinize(0, "x")


def test_standings_score_tickets_and_break_ties_in_mid_game():
    game = position(
        seats=4,
        routes=[["paris-zurich", "munchen-zurich", "munchen-wien"]],
        tickets=[["paris-wien"], ["berlin-roma"]],
    )
    standings = game.standings()
    assert [score["total"] for score in standings["scores"]] == [10 + 8 + 12 + 10, 12 - 9, 12, 12]
    assert (standings["winners"], standings["ranks"]) == ([0], [1, 4, 2, 2])
    assert game.result is None
