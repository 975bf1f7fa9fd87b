import pytest

from europe.helpers import claim, counted, effects, legal, play, position, refusal


def payments(game, route):
    return [action["cards"] for action in legal(game, "claim_route", route=route)]


@pytest.mark.parametrize(
    ("route", "cards", "points"),
    [
        ("amsterdam-bruxelles", "k", 1),
        ("berlin-essen", "bL", 2),
        ("berlin-wien", "LLL", 4),
        ("berlin-danzig", "oooo", 7),
        ("palermo-smyrna", "ggggLL", 15),
        ("petrograd-stockholm", "bbbbbbbb", 21),
    ],
)
def test_a_route_takes_its_length_and_scores_by_it(route, cards, points):
    game = play(position(cards), claim(route, cards))
    view = game.view(0)
    assert (view["routes"], view["hand"], game.scores) == ({route: 0}, {}, (points, 0))
    assert view["seats"][0]["trains"] == 24 - len(cards)
    assert effects(game, "route_claimed")[0]["points"] == points


def test_every_distinct_payment_is_listed_once():
    game = position("bbrLL")
    assert payments(game, "berlin-essen") == [counted(cards) for cards in ("bb", "bL", "LL")]
    assert payments(game, "wien-zagrab") == [counted(cards) for cards in ("rL", "bb", "bL", "LL")]


@pytest.mark.parametrize(
    ("route", "cards", "words"),
    [
        ("berlin-essen", "rr", "Berlin–Essen costs 2 blue cards"),
        ("berlin-essen", "b", "2 blue cards"),
        ("berlin-essen", "bbb", "2 blue cards"),
        ("berlin-essen", "", "2 blue cards"),
        ("wien-zagrab", "rb", "2 cards of any one colour"),
        ("athina-smyrna", "bb", "at least 1 locomotive"),
        ("amsterdam-london", "bL", "costs 2 locomotives."),
    ],
)
def test_a_wrong_payment_is_told_the_price(route, cards, words):
    error = refusal(position("bbbrrLL"), claim(route, cards))
    assert error.code == "wrong_payment"
    assert words in error.detail


def test_a_ferry_takes_its_locomotives_or_more():
    assert payments(position("bbLL"), "athina-smyrna") == [counted("bL"), counted("LL")]


def test_cards_must_be_in_hand():
    error = refusal(position("bL"), claim("berlin-essen", "bb"))
    assert (error.code, error.detail) == (
        "cards_not_in_hand",
        "Berlin–Essen costs 2 blue cards (locomotives are wild). "
        "You lack 1 blue card for that payment, but your hand can pay in another way.",
    )


@pytest.mark.parametrize("seats", [4, 5])
def test_two_seats_may_share_a_double_route_at_a_large_table(seats):
    game = position("r", "w", seats=seats)
    game = play(game, claim("budapest-wien-1", "r"), claim("budapest-wien-2", "w"))
    assert game.view()["routes"] == {"budapest-wien-1": 0, "budapest-wien-2": 1}


@pytest.mark.parametrize(("seats", "for_others"), [(3, ["budapest-wien-2"]), (4, [])])
def test_a_view_names_the_tracks_that_are_closed_to_its_seat(seats, for_others):
    game = position("w", seats=seats, routes=[["budapest-wien-1"]])
    assert game.view(0)["closed_routes"] == ["budapest-wien-2"]
    assert game.view(1)["closed_routes"] == game.view()["closed_routes"] == for_others


def test_the_last_trains_can_be_placed():
    game = position("oooo", routes=[["palermo-smyrna"]], trains=10)
    assert play(game, claim("berlin-danzig", "oooo")).view()["seats"][0]["trains"] == 0


@pytest.mark.parametrize(
    ("route", "cards", "code"),
    [
        ("berlin-atlantis", "", "unknown_route"),
        ("berlin-frankfurt", "kkk", "unknown_route"),
        ("berlin-frankfurt-1", "", "route_taken"),
        ("berlin-frankfurt-2", "", "double_route_closed"),
        ("berlin-wien", "", "not_enough_trains"),
        ("berlin-essen", "rr", "wrong_payment"),
        ("berlin-essen", "bb", "cards_not_in_hand"),
    ],
)
def test_the_first_rule_that_fails_gives_the_code(route, cards, code):
    routes = [["petrograd-stockholm"], ["berlin-frankfurt-1"]]
    assert refusal(position(routes=routes, trains=10), claim(route, cards)).code == code
