"""What holds in every game, whatever the seats, the options and the moves."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from europe.helpers import CITIES, NAMES, ROUTES, TICKETS, WHOLE_DECK, counted, random_play
from signalbox_rules import IllegalAction, new_game
from signalbox_rules.europe import (
    AbandonTunnel,
    BuildStation,
    ClaimRoute,
    DrawCard,
    DrawTickets,
    KeepTickets,
    Pass,
    PayTunnel,
    TakeCard,
)

OPTIONS = st.fixed_dictionaries(
    {"preset": st.sampled_from(["house", "published"])},
    optional={
        "trains": st.integers(10, 45),
        "starting_cards": st.integers(0, 8),
        "tickets_drawn": st.integers(1, 3),
        "failed_tunnel": st.sampled_from(["lose_cards", "keep_cards"]),
        "last_round_trains": st.integers(0, 5),
    },
)
SEEDS = st.text(st.characters(codec="utf-8"), min_size=1, max_size=8)


def examples(count):
    phases = [Phase.generate]
    return settings(
        max_examples=count, derandomize=True, deadline=None, database=None, phases=phases
    )


def check_cards(state, view):
    piles = [state["deck"], state["discards"], state["face_up"].replace("-", "")]
    piles += [player["hand"] for player in state["players"]]
    if view["phase"] == "tunnel":
        piles += [state["tunnel"]["cards"], state["tunnel"]["turned"]]
    assert Counter("".join(piles)) == WHOLE_DECK
    assert [seat["cards"] for seat in view["seats"]] == [len(p["hand"]) for p in state["players"]]
    if view["phase"] == "turn" and None in view["face_up"]:
        assert view["deck_size"] == view["discard_size"] == 0


def check_pieces(view):
    for index, seat in enumerate(view["seats"]):
        own = [ROUTES[name] for name, owner in view["routes"].items() if owner == index]
        assert 0 <= seat["trains"] == view["options"]["trains"] - sum(r["length"] for r in own)
        assert 0 <= seat["stations"] == 3 - list(view["stations"].values()).count(index)
        twins = [view["routes"][r["twin"]] for r in own if r["twin"] in view["routes"]]
        assert index not in twins
        assert len(view["seats"]) > 3 or not twins


def tickets_in_play(state):
    held = [t for player in state["players"] for t in player["tickets"] + player["offered"]]
    return sorted(held + state["ticket_pile"])


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
@examples(20)
@given(options=OPTIONS, seed=SEEDS)
def test_nothing_is_lost_or_doubled_and_every_game_ends(seats, options, seed):
    after_opening = None
    for game in random_play(new_game("europe", seats, seed, options), Random(seed)):
        state, view = game.snapshot()["state"], game.view()
        check_cards(state, view)
        check_pieces(view)
        tickets = tickets_in_play(state)
        assert len(set(tickets)) == len(tickets)
        if view["phase"] != "opening":
            after_opening = after_opening or tickets
            assert tickets == after_opening
        assert game.turn_id <= 1000
    assert game.result["winners"]


def payments_near(size):
    """Every payment of one colour and locomotives, and some of the wrong size or mixed."""
    for wild in range(size + 1):
        yield from (counted(color * (size - wild) + "L" * wild) for color in "wproygbk")
    yield from map(counted, ("L" * (size - 1), "L" * (size + 1), "rb" + "L" * (size - 2)))


FEW_CARDS = [counted(c) for n in range(4) for c in combinations_with_replacement(NAMES, n)]
CANDIDATES = {
    DrawCard(),
    DrawTickets(),
    AbandonTunnel(),
    Pass(),
    *map(TakeCard, range(5)),
    *map(PayTunnel, FEW_CARDS),
    *(ClaimRoute(name, c) for name, r in ROUTES.items() for c in payments_near(r["length"])),
    *(BuildStation(city, c) for city in CITIES for n in (1, 2, 3) for c in payments_near(n)),
}


@examples(12)
@given(seats=st.integers(2, 5), options=OPTIONS, seed=SEEDS)
@pytest.mark.slow
def test_exactly_the_listed_actions_are_accepted(seats, options, seed):
    random = Random(seed)
    *games, _ = random_play(new_game("europe", seats, seed, options), random)
    last_of_each_phase = {game.view()["phase"]: game for game in games}
    for game in [*last_of_each_phase.values(), random.choice(games), games[seats]]:
        seat = game.to_act[0]
        offered = [ticket["id"] for ticket in game.view(seat)["offered_tickets"]]
        tickets = [*offered, next(ticket for ticket in TICKETS if ticket not in offered)]
        keeps = {KeepTickets(kept) for n in range(6) for kept in combinations(tickets, n)}
        accepted = []
        for action in CANDIDATES | keeps:
            with suppress(IllegalAction):
                game.apply(seat, action)
                accepted.append(action)
        assert Counter(game.legal_actions(seat)) == Counter(accepted)
