from hashlib import sha256

import pytest

from europe.helpers import (
    DRAW,
    LONG,
    REGULAR,
    WHOLE_DECK,
    counted,
    keep,
    legal,
    named,
    play,
    position,
    refusal,
)
from signalbox_rules import InvalidInput, get_ruleset, new_game

UNSHUFFLED = "".join(letter * 12 for letter in "wproygbk") + "L" * 14


def shuffled(items, seed, label):
    keys = [sha256(f"{seed}/{label}/{index}".encode()).digest() for index in range(len(items))]
    return [item for _, item in sorted(zip(keys, items, strict=True))]


def offered(game, seat):
    return [ticket["id"] for ticket in game.view(seat)["offered_tickets"]]


def pinned(letters, seats=2, **options):
    return new_game("europe", seats, "pinned", options, {"train_cards": named(letters)})


def test_the_seed_deals_whole_hands_then_the_face_up_cards():
    deck = shuffled(UNSHUFFLED, "example", "trains")
    game = new_game("europe", 3, "example")
    for seat in range(3):
        assert game.view(seat)["hand"] == counted(deck[5 * seat : 5 * seat + 5])
    assert game.view()["face_up"] == named(deck[15:20])
    assert game.snapshot()["state"]["deck"] == "".join(deck[20:])


def test_each_seat_is_offered_one_long_ticket_and_three_regular_ones():
    regular = shuffled(REGULAR, "example", "tickets")
    long = shuffled(LONG, "example", "long_tickets")
    game = new_game("europe", 5, "example")
    for seat in range(5):
        assert offered(game, seat) == [long[seat], *regular[3 * seat : 3 * seat + 3]]
    assert game.snapshot()["state"]["ticket_pile"] == regular[15:]


def test_discards_are_sorted_and_shuffled_under_a_numbered_label():
    game = play(position(discards="Lkwbrg", rest="hand"), DRAW)
    top, *deck = shuffled("wrgbkL", "position", "discards/1")
    assert game.view(0)["hand"] == counted(top)
    assert game.snapshot()["state"]["deck"] == "".join(deck)


def test_pinned_cards_lie_on_the_shuffle_less_their_first_occurrences():
    rest = shuffled(UNSHUFFLED, "pinned", "trains")
    top = "rrLkk" + "wwwww" + "gbgbg" + "L"
    for letter in top:
        rest.remove(letter)
    game = pinned(top)
    assert game.view(0)["hand"] == counted("rrLkk")
    assert game.view()["face_up"] == named("gbgbg")
    assert game.snapshot()["state"]["deck"] == "L" + "".join(rest)


def test_the_whole_deck_can_be_pinned():
    assert pinned(UNSHUFFLED).snapshot()["state"]["deck"] == UNSHUFFLED[15:]


def test_pinned_tickets_come_first_in_any_letter_case():
    setup = {"tickets": [" Paris-Wien ", "berlin-roma"], "long_tickets": ["MOSKVA-PALERMO"]}
    rest = [t for t in shuffled(REGULAR, "s", "tickets") if t not in ("paris-wien", "berlin-roma")]
    game = new_game("europe", 2, "s", setup=setup)
    assert offered(game, 0) == ["moskva-palermo", "paris-wien", "berlin-roma", rest[0]]
    assert offered(game, 1)[1:] == rest[1:4]


@pytest.mark.parametrize(
    ("setup", "pointer"),
    [
        ({"train_cards": ["red"] * 13}, "/setup/train_cards/12"),
        ({"train_cards": ["locomotive"] * 15}, "/setup/train_cards/14"),
        ({"train_cards": ["gray"]}, "/setup/train_cards/0"),
        ({"train_cards": "red"}, "/setup/train_cards"),
        ({"tickets": ["moskva-palermo"]}, "/setup/tickets/0"),
        ({"tickets": ["paris-wien", "nowhere"]}, "/setup/tickets/1"),
        ({"tickets": ["paris-wien", "PARIS-WIEN"]}, "/setup/tickets/1"),
        ({"long_tickets": ["paris-wien"]}, "/setup/long_tickets/0"),
        ({"deck": []}, "/setup/deck"),
    ],
)
def test_an_impossible_setup_is_named(setup, pointer):
    with pytest.raises(InvalidInput) as error:
        new_game("europe", setup=setup)
    assert error.value.pointer == pointer


@pytest.mark.parametrize(
    "setup", [{"train_cards": ["red"]}, {"tickets": REGULAR[:1]}, {"long_tickets": LONG[:1]}]
)
def test_any_pinned_pile_tells_its_author_hidden_cards(setup):
    assert get_ruleset("europe").reveals_cards(setup)


def test_three_locomotives_at_set_up_are_replaced():
    view = pinned("LLLww" + "rrbbg", starting_cards=0).view()
    assert view["face_up"] == named("rrbbg")
    assert (view["deck_size"], view["discard_size"]) == (WHOLE_DECK.total() - 10, 5)


def test_face_up_cards_are_replaced_at_most_three_times_in_a_row():
    view = pinned("LLLww" + "LLLrr" + "LLLbb" + "LLLgg" + "kkkkk", starting_cards=0).view()
    assert view["face_up"] == named("LLLgg")
    assert view["discard_size"] == 15


def test_all_seats_choose_at_once_and_then_seat_0_starts():
    game = new_game("europe", 3, "opening")
    for seat, waiting in [(2, (0, 1)), (0, (1,))]:
        game = game.apply(seat, keep(*offered(game, seat)[:2]))
        assert (game.to_act, game.turn_id, game.view()["turn_seat"]) == (waiting, 0, None)
        assert refusal(game, keep(), seat).code == "not_your_turn"
    game = game.apply(1, keep(*offered(game, 1)))
    assert (game.to_act, game.turn_id) == ((0,), 1)
    assert [seat["tickets"] for seat in game.view()["seats"]] == [2, 4, 2]


def test_the_order_of_the_opening_choices_changes_no_view():
    start = new_game("europe", 2, "opening")
    first, second = (keep(*offered(start, seat)[:2]) for seat in range(2))
    assert start.apply(0, first).apply(1, second).view(0) == start.apply(1, second).apply(
        0, first
    ).view(0)


def test_at_least_two_opening_tickets_are_kept():
    game = new_game("europe", 2, "opening")
    assert sorted(len(action["tickets"]) for action in legal(game)) == [2] * 6 + [3] * 4 + [4]
    assert refusal(game, keep(offered(game, 0)[0])).code == "too_few_tickets"
    assert refusal(game, DRAW).code == "wrong_phase"


def test_rejected_opening_tickets_leave_the_game():
    game = new_game("europe", 2, "opening")
    game = play(game, keep(*offered(game, 0)[:2]), keep(*offered(game, 1)[:2]))
    assert game.view()["ticket_pile_size"] == 34
