"""How many turns it takes to collect the cards for some routes and claim them."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from .._board import Route
from .._cards import COLORS
from .weights import Weights

# A count for each colour in order, then the locomotives.
Counts = tuple[int, ...]

_INDEX: dict[str, int] = {color: index for index, color in enumerate(COLORS)}


class Demand(NamedTuple):
    colors: list[tuple[int, int]]  # a colour's index, and a number of its cards
    sets: list[int]  # of any one colour, largest first
    locomotives: int
    actions: float


def demand_of(routes: Iterable[Route], station_prices: Iterable[int], weights: Weights) -> Demand:
    colors, sets = [], list(station_prices)
    locomotives, actions = 0, float(len(sets))
    for route in routes:
        # A tunnel is tried with one card in reserve.
        cards = route.length - route.locomotives + route.tunnel
        if route.color != "gray":
            colors.append((_INDEX[route.color], cards))
        elif cards:
            sets.append(cards)
        locomotives += route.locomotives
        actions += 1 + weights.tunnel_turns * route.tunnel
    return Demand(colors, sorted(sets, reverse=True), locomotives, actions)


def effort(demand: Demand, hand: Counts, weights: Weights) -> tuple[float, int]:
    """The turns needed, and how many cards of the hand are to spare."""
    *spare, wild = hand
    for color, cards in demand.colors:
        spare[color] -= cards
    spare.sort()
    for cards in demand.sets:
        # The smallest pile that is enough, or else the largest.
        pile = -1
        while pile > -len(spare) and spare[pile - 1] >= cards:
            pile -= 1
        spare[pile] -= cards
        spare.sort()
    wild -= demand.locomotives
    while wild > 0 and spare[0] < 0:
        wild -= 1
        spare[0] += 1
        spare.sort()
    # A locomotive takes a whole turn to pick, and is worth about two other cards.
    missing, left_over, squares = max(0, -2 * wild), max(0, 2 * wild), 0
    for count in spare:
        if count < 0:
            missing -= count
            squares += count * count
        else:
            left_over += count
    # Two cards come each turn, but a colour comes only so often.
    return demand.actions + sqrt(missing * missing / 4 + weights.one_color * squares), left_over
