import pytest

from europe.helpers import ABANDON, DRAW, DRAW_TICKETS, claim, play, position
from signalbox_rules import InvalidInput, get_ruleset, load_game, new_game

HOUSE = {
    "preset": "house",
    "trains": 24,
    "starting_cards": 5,
    "tickets_drawn": 1,
    "failed_tunnel": "lose_cards",
    "last_round_trains": 3,
    "first_seat": 0,
}
PUBLISHED = {
    "preset": "published",
    "trains": 45,
    "starting_cards": 4,
    "tickets_drawn": 3,
    "failed_tunnel": "keep_cards",
    "last_round_trains": 2,
    "first_seat": 0,
}


@pytest.mark.parametrize("options", [None, {}, {"preset": "house"}, dict.fromkeys(HOUSE)])
def test_house_is_the_default(options):
    assert new_game("europe", options=options).options == HOUSE


def test_published_preset():
    game = new_game("europe", options={"preset": "published"})
    assert game.options == game.view()["options"] == PUBLISHED


@pytest.mark.parametrize("name", list(HOUSE)[1:])
@pytest.mark.parametrize(("preset", "other"), [(HOUSE, PUBLISHED), (PUBLISHED, HOUSE)])
def test_one_option_overrides_its_preset_and_leaves_the_rest(preset, other, name):
    game = new_game("europe", options={name: other[name], "preset": preset["preset"]})
    assert game.options == preset | {name: other[name]}


@pytest.mark.parametrize("trains", [10, 45])
def test_trains(trains):
    view = new_game("europe", 3, options={"trains": trains}).view()
    assert [seat["trains"] for seat in view["seats"]] == [trains] * 3


@pytest.mark.parametrize("cards", [0, 8])
def test_starting_cards(cards):
    game = new_game("europe", 5, options={"starting_cards": cards})
    assert [sum(game.view(seat)["hand"].values()) for seat in range(5)] == [cards] * 5


@pytest.mark.parametrize("count", [1, 2, 3])
def test_tickets_drawn(count):
    assert (
        play(position(tickets_drawn=count), DRAW_TICKETS).view()["ticket_pile_size"] == 40 - count
    )


@pytest.mark.parametrize(("rule", "hand"), [("lose_cards", {}), ("keep_cards", {"blue": 2})])
def test_failed_tunnel(rule, hand):
    game = position("bb", deck="bww", failed_tunnel=rule)
    assert play(game, claim("munchen-venezia", "bb"), ABANDON).view(0)["hand"] == hand


@pytest.mark.parametrize("threshold", range(6))
def test_last_round_trains(threshold):
    game = position("ggg", routes=[["berlin-danzig"]], trains=10, last_round_trains=threshold)
    view = play(game, claim("berlin-wien", "ggg")).view()
    assert view["seats"][0]["trains"] == 3
    assert view["turns_left"] == (2 if threshold >= 3 else None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("preset", "classic"),
        ("trains", 9),
        ("trains", 46),
        ("trains", 24.5),
        ("starting_cards", -1),
        ("starting_cards", 9),
        ("tickets_drawn", 0),
        ("tickets_drawn", 4),
        ("tickets_drawn", True),
        ("failed_tunnel", "keep"),
        ("last_round_trains", -1),
        ("last_round_trains", 6),
        ("stations", 3),
    ],
)
def test_a_bad_option_is_named(name, value):
    with pytest.raises(InvalidInput) as error:
        new_game("europe", options={name: value})
    assert error.value.pointer == f"/options/{name}"


@pytest.mark.parametrize("first", range(3))
def test_the_first_seat_starts_with_the_same_deal(first):
    plain, game = new_game("europe", 3, "s"), new_game("europe", 3, "s", {"first_seat": first})
    assert game.snapshot()["state"] == plain.snapshot()["state"]
    for seat in range(3):
        game = game.apply(seat, game.legal_actions(seat)[0])
    order = []
    for _ in range(4):
        assert load_game(game.snapshot()).to_act == game.to_act == (game.view()["turn_seat"],)
        order += game.to_act
        game = play(game, DRAW, DRAW)
    assert order == [(first + turn) % 3 for turn in range(4)]


def test_the_first_seat_must_be_at_the_table():
    with pytest.raises(
        InvalidInput, match="/options/first_seat: Must be a seat from 0 to 2, not 3"
    ):
        new_game("europe", 3, options={"first_seat": 3})


def test_a_rematch_moves_the_first_seat_on_and_keeps_the_rest():
    rematch = get_ruleset("europe").rematch_options
    assert rematch(None, 2) == {"first_seat": 1}
    assert rematch(PUBLISHED | {"first_seat": 1}, 3) == PUBLISHED | {"first_seat": 2}
    assert rematch(PUBLISHED | {"first_seat": 2}, 3) == PUBLISHED
    assert get_ruleset("london").rematch_options({"powers": True}, 2) == {"powers": True}
