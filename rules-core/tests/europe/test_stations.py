import pytest

from europe.helpers import counted, legal, play, position, refusal, station

BUILT = ["paris", "roma", "kyiv"]


@pytest.mark.parametrize(
    ("built", "payments"), [(0, ["r", "b", "L"]), (1, ["rr", "rL", "bL"]), (2, ["rrL"]), (3, [])]
)
def test_stations_cost_one_two_then_three_cards_of_one_colour(built, payments):
    game = position("rrbL", stations=[BUILT[:built]])
    assert legal(game, city="wien") == [station("wien", cards) for cards in payments]


def test_a_station_takes_the_turn_and_the_cards():
    game = play(position("rb"), station("wien", "r"))
    view = game.view(0)
    assert (game.to_act, view["stations"], view["hand"]) == ((1,), {"wien": 0}, counted("b"))
    assert (view["seats"][0]["stations"], view["discard_size"], game.scores) == (2, 1, (0, 0))


@pytest.mark.parametrize(
    ("built", "city", "cards", "code"),
    [
        (3, "atlantis", "", "unknown_city"),
        (3, "wien", "", "no_stations_left"),
        (1, "wien", "", "city_has_station"),
        (1, "paris", "", "city_has_station"),
        (1, "riga", "rb", "wrong_payment"),
        (1, "riga", "r", "wrong_payment"),
        (1, "riga", "rr", "cards_not_in_hand"),
    ],
)
def test_the_first_rule_that_fails_gives_the_code(built, city, cards, code):
    game = position("rb", stations=[BUILT[:built], ["wien"]])
    assert refusal(game, station(city, cards)).code == code
