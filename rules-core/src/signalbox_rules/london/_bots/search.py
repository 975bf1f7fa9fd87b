"""Expectimax over the cards left, as deep as a fixed amount of work allows."""

import numpy as np

from .._cards import ROUNDS
from .network import Network
from .positions import answers
from .tables import SWITCH, Array

# How many positions to look beyond at each depth. Work is counted, never timed.
WIDTHS = (4, 24, 12)
MARGIN = 2.0  # a move that looks this many points worse than the best is not searched
_DOUBT = 0.5  # the network's usual error between two moves, in points


def _next_turns(positions: Array) -> tuple[Array, Array, Array, Array]:
    """Each way the next turn can open: the position's index, the card, the switch, the chance."""
    cards = positions["cards"]
    row, card = np.nonzero(cards[:, :SWITCH])
    left, has_switch = cards.sum(axis=1)[row], cards[row, SWITCH]
    later = np.flatnonzero(has_switch)
    chance = np.concatenate([1 / left, 1 / (left[later] * (left[later] - 1))])
    switch = np.arange(len(chance)) >= len(row)
    return np.append(row, row[later]), np.append(card, card[later]), switch, chance


def _look_ahead(network: Network, positions: Array, weight: Array, depth: int) -> Array:
    """The expected total of each position when the next card gets its best answer."""
    row, card, switch, chance = _next_turns(positions)
    turn, options = answers(positions.take(row), card, switch)
    first = np.searchsorted(turn, np.arange(len(row)))
    values = network.final_scores(options)
    if depth < len(WIDTHS):
        behind = np.maximum.reduceat(values, first)[turn] - values
        values = _refined(network, options, values, (weight[row] * chance)[turn], behind, depth)
    return np.bincount(row, chance * np.maximum.reduceat(values, first))


def _refined(
    network: Network, options: Array, values: Array, weight: Array, behind: Array, depth: int
) -> Array:
    """The values, improved by a look beyond the options that are likeliest to be played."""
    weight = weight * np.exp(-behind / _DOUBT)
    candidates = np.flatnonzero((behind < MARGIN) & (options["round"] < ROUNDS))
    chosen = candidates[np.argsort(-weight[candidates], kind="stable")[: WIDTHS[depth]]]
    if len(chosen):
        values[chosen] = _look_ahead(network, options.take(chosen), weight[chosen], depth + 1)
    return values


def expected_totals(network: Network, options: Array) -> Array:
    """The final total to expect from each answer to this card."""
    values = network.final_scores(options)
    behind = values.max() - values
    if np.count_nonzero(behind < MARGIN) < 2:
        return values
    return _refined(network, options, values, np.ones(len(options)), behind, 0)
