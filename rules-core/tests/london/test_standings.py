"""London before its end: as if it ended now, and with its unflipped cards dealt anew."""

from london.helpers import JOKERS, dealt, pass_round, play


def test_seats_that_tie_share_a_rank():
    game = play(dealt(*JOKERS, seats=3), "D3-D2")
    assert (game.standings()["winners"], game.standings()["ranks"]) == ([0], [1, 2, 2])


def test_an_unused_circle_counts_as_it_would_at_the_end_of_the_round():
    game = play(dealt(*JOKERS, power="circle"), "D3-D2")
    (score,) = game.standings()["scores"]
    assert score["total"] == pass_round(game).scores[0] > game.scores[0]
    assert (score["rated_total"], score["rating"]) == (score["total"] - 10, 1)


def test_a_determinized_game_keeps_the_cards_that_were_flipped_and_no_others():
    game = play(pass_round(dealt(*JOKERS)), "pass")
    first, second, *_ = game.snapshot()["state"]["decks"].split()
    twins = [game.determinize(0, seed).snapshot()["state"]["decks"].split() for seed in range(20)]
    assert {(decks[0][:10], decks[1][:2]) for decks in twins} == {(first[:10], second[:2])}
    assert all(len({decks[round_] for decks in twins}) == 20 for round_ in (1, 2, 3))


def test_games_that_differ_only_in_unflipped_cards_are_determinized_alike():
    one, two = dealt("street_joker", "switch"), dealt("street_joker", "underground_circle")
    assert one != two
    assert one.determinize(0, "x") == two.determinize(0, "x")
