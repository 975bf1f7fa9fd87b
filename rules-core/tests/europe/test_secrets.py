"""Games that differ only in what a viewer may not see look the same to that viewer."""

import json
from random import Random

import pytest

from europe.helpers import (
    ABANDON,
    CITIES,
    DRAW,
    DRAW_TICKETS,
    PASS,
    ROUTES,
    TICKETS,
    claim,
    keep,
    pay,
    play,
    position,
    random_play,
    station,
    take,
    with_other_secrets,
)
from signalbox_rules import IllegalAction, new_game

GAMES = [(2, "house"), (3, "published"), (5, "published")]


def seen_by(game, viewer):
    actions = () if viewer is None else game.legal_actions(viewer)
    return game.view(viewer), actions, game.last_event, game.scores, game.to_act, repr(game)


def answer(game, seat, action):
    try:
        game.apply(seat, action)
    except IllegalAction as error:
        return error.code, error.detail, error.params
    return "accepted"


def probes(random):
    yield from (DRAW, DRAW_TICKETS, ABANDON, PASS, take(random.randrange(5)), pay("L"), keep())
    yield from (keep(ticket) for ticket in TICKETS)
    for name in random.sample(list(ROUTES), 10):
        yield claim(name, random.choice("rbL") * ROUTES[name]["length"])
    yield station(random.choice(CITIES), "r")


@pytest.mark.parametrize(("seats", "preset"), GAMES)
def test_views_events_and_refusals_do_not_depend_on_secrets(seats, preset):
    random = Random(seats)
    *games, _ = random_play(new_game("europe", seats, "secrets", {"preset": preset}), random)
    for game in games:
        viewer = random.choice([None, *game.to_act, random.randrange(seats)])
        other = with_other_secrets(game, viewer, random)
        assert other.snapshot() != game.snapshot()
        assert seen_by(other, viewer) == seen_by(game, viewer)
        for action in probes(random) if viewer is not None else ():
            assert answer(other, viewer, action) == answer(game, viewer, action)


@pytest.mark.parametrize(("seats", "preset"), GAMES)
def test_no_ticket_of_another_seat_is_named_before_the_end(seats, preset):
    *games, _ = random_play(new_game("europe", seats, "named", {"preset": preset}), Random(seats))
    for game in games:
        public = json.dumps([game.view(), game.last_event])
        assert not [ticket for ticket in TICKETS if f'"{ticket}"' in public]
        assert not game.view().keys() & {"seat", "hand", "tickets", "offered_tickets"}


def assert_only_seat_0_can_tell(first, second):
    assert first.view(0) != second.view(0)
    for viewer in (None, 1):
        assert seen_by(first, viewer) == seen_by(second, viewer)


def test_a_blind_draw_is_secret():
    first, second = position(deck="LL"), position(deck="gb")
    for _ in range(2):
        first, second = play(first, DRAW), play(second, DRAW)
        assert_only_seat_0_can_tell(first, second)


@pytest.mark.parametrize("count", [1, 3])
def test_drawn_tickets_are_secret(count):
    pile = ["paris-wien", "berlin-roma", "essen-kyiv", "london-wien"]
    games = [position(pile=order, tickets_drawn=count) for order in (pile, pile[::-1])]
    assert_only_seat_0_can_tell(*(play(game, DRAW_TICKETS) for game in games))


def test_which_tickets_were_kept_is_secret():
    game = new_game("europe", 2, "kept")
    first, second = (game.apply(0, action) for action in game.legal_actions(0)[:2])
    assert first.last_event["action"] == {"type": "keep_tickets", "count": 2}
    assert_only_seat_0_can_tell(first, second)
