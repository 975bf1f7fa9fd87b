from hashlib import sha256

import pytest

from london.helpers import EXTRAS, PENCILS, dealt, deck, pass_round, play, sheet
from signalbox_rules import InvalidInput, get_ruleset, new_game

COLORS = ["purple", "blue", "pink", "green"]
SYMBOLS = ["circle", "triangle", "square", "pentagon", "joker"]
CARDS = [f"{kind}_{symbol}" for kind in ("underground", "street") for symbol in SYMBOLS] + [
    "switch"
]
POWERS = ["double_section", "joker", "switch", "circle"]
OBJECTIVES = [
    "eight_interchanges",
    "all_districts",
    "all_tourist_sites",
    "all_center_stations",
    "six_thames_crossings",
]


def shuffled(items, seed, label):
    keys = [sha256(f"{seed}/{label}/{i}".encode()).hexdigest() for i in range(len(items))]
    return [item for _, item in sorted(zip(keys, items, strict=True))]


def test_the_published_example_of_a_seed():
    assert sheet(new_game("london", seed="example"))["pencils"] == [
        "blue",
        "purple",
        "green",
        "pink",
    ]


@pytest.mark.parametrize("seed", ["example", "0", "Überfahrt 駅", "x" * 128])
def test_a_seed_deals_as_the_same_shuffles_when_pinned(seed):
    setup = {
        "pencils": shuffled(COLORS, seed, "pencils"),
        "decks": [shuffled(CARDS, seed, f"round/{r}") for r in (1, 2, 3, 4)],
        "objectives": shuffled(OBJECTIVES, seed, "objectives")[:2],
        "powers": dict(zip(COLORS, shuffled(POWERS, seed, "powers"), strict=True)),
    }
    pinned = new_game("london", 2, "another seed", EXTRAS, setup)
    assert new_game("london", 2, seed, EXTRAS).snapshot() == pinned.snapshot()
    assert pinned.view()["objectives"] == setup["objectives"]
    assert pinned.view()["powers"] == setup["powers"]


def test_what_is_not_pinned_still_comes_from_the_seed():
    free = new_game("london", 1, "s", EXTRAS).view()
    pinned = new_game("london", 1, "s", EXTRAS, {"pencils": PENCILS}).view()
    assert pinned["sheets"][0]["pencils"] == PENCILS != free["sheets"][0]["pencils"]
    assert all(pinned[key] == free[key] for key in ("flipped", "objectives", "powers"))


def test_options_are_off_by_default():
    game = new_game("london")
    assert game.options == {"objectives": False, "powers": False}
    assert (game.view()["objectives"], game.view()["powers"]) == ([], {})


@pytest.mark.parametrize("places", [[0], [0, 2], [0, 1, 2], [0, 1, 2, 3]])
def test_pencils_travel_round_the_table(places):
    game = dealt(seats=len(places))
    for r in (1, 2, 3, 4):
        view = game.view()
        assert [s["pencil"] for s in view["sheets"]] == [PENCILS[(r - 1 - p) % 4] for p in places]
        assert view["controller"] == (r - 1) % len(places)
        game = pass_round(game)


@pytest.mark.parametrize(
    ("options", "setup", "pointer"),
    [
        ({}, {"pencils": ["blue"] * 4}, "/setup/pencils/1"),
        ({}, {"decks": [deck()] * 3}, "/setup/decks"),
        ({}, {"decks": [deck()] * 3 + [[*deck()[:10], "street_joker"]]}, "/setup/decks/3/10"),
        ({}, {"objectives": OBJECTIVES[:2]}, "/setup/objectives"),
        ({}, {"powers": dict(zip(COLORS, POWERS, strict=True))}, "/setup/powers"),
        (EXTRAS, {"objectives": OBJECTIVES[:1] * 2}, "/setup/objectives/1"),
        (EXTRAS, {"powers": dict.fromkeys(COLORS, "joker")}, "/setup/powers/blue"),
        (EXTRAS, {"powers": {"purple": "joker"}}, "/setup/powers/blue"),
        ({"powers": 1}, {}, "/options/powers"),
    ],
)
def test_a_bad_setup_is_refused_by_name(options, setup, pointer):
    with pytest.raises(InvalidInput) as caught:
        new_game("london", options=options, setup=setup)
    assert caught.value.pointer == pointer


def test_a_setup_can_be_changed_after_the_deal():
    setup = {"pencils": list(PENCILS), "decks": [deck() for _ in range(4)]}
    game = new_game("london", setup=setup)
    expected = play(game, "pass").snapshot()
    setup["pencils"].reverse()
    setup["decks"][0].reverse()
    assert play(game, "pass").snapshot() == expected


def test_only_pinned_decks_tell_hidden_cards():
    assert get_ruleset("london").reveals_cards({"decks": [deck()] * 4})
    assert not get_ruleset("london").reveals_cards({"pencils": PENCILS})
