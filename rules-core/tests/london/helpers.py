"""Short ways to reach a position."""

from random import Random

import pytest

from signalbox_rules import IllegalAction, get_ruleset, new_game
from signalbox_rules.london import Draw, Pass

BOARD = get_ruleset("london").board()
POWERS = [power["id"] for power in BOARD["powers"]]
PENCILS = ["green", "pink", "purple", "blue"]  # from D3, H4, C6 and F8
EXTRAS = {"objectives": True, "powers": True}
JOKERS = ("street_joker", "underground_joker")


def deck(*top):
    """These cards first, then the others, with the switch too late to be flipped."""
    return [
        *top,
        *(card for card in BOARD["cards"][5:10] + BOARD["cards"][:5] if card not in top),
    ] + ([] if "switch" in top else ["switch"])


def dealt(*top, seats=1, power=None, objectives=None):
    """A game in which every round opens with these cards, and green has this power."""
    setup = {"pencils": PENCILS, "decks": [deck(*top)] * 4, "objectives": objectives}
    if power:
        others = [other for other in POWERS if other != power]
        setup["powers"] = dict(zip(PENCILS, [power, *others], strict=True))
    options = {"powers": bool(power), "objectives": bool(objectives)}
    return new_game("london", seats, "test", options, setup)


def move(text):
    """From "pass", "D3-D2" or "D3-D2 joker". Anything but a text is left as it is."""
    if not isinstance(text, str):
        return text
    section, _, power = text.partition(" ")
    return Pass() if text == "pass" else Draw(*section.split("-"), power or None)


def play(game, *moves, seat=0):
    for text in moves:
        game = game.apply(seat, move(text))
    return game


def refusal(game, text, seat=0):
    with pytest.raises(IllegalAction) as caught:
        game.apply(seat, move(text))
    return caught.value


def pass_round(game):
    number = game.view()["round"]
    while game.to_act and game.view()["round"] == number:
        game = game.apply(game.to_act[0], Pass())
    return game


def pass_game(game):
    while game.to_act:
        game = pass_round(game)
    return game


def sheet(game, seat=0):
    return game.view()["sheets"][seat]


def line(game, seat=0):
    return sheet(game, seat)["lines"][-1]


def random_positions(seats, seed, options):
    """Every position of a game in which seats answer in any order, and seldom pass."""
    rng, game = Random(seed), new_game("london", seats, str(seed), options)
    yield game
    while game.to_act:
        seat = rng.choice(game.to_act)
        actions = game.legal_actions(seat)
        game = game.apply(seat, rng.choice([*actions[:-1] * 3, actions[-1]]))
        yield game
