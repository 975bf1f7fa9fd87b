"""Train the London expert's network by self-play. docs/bots.md describes the method."""

import argparse
import time
from collections import deque
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from signalbox_rules.london._bots.features import STAGES, Described, describe
from signalbox_rules.london._bots.network import Network
from signalbox_rules.london._bots.positions import NO_POWER, answers, new_games
from signalbox_rules.london._bots.tables import SWITCH, Array
from signalbox_rules.london._cards import ROUNDS

HIDDEN = (256, 128, 64)
GAMES_AT_ONCE = 192
OPTION_SHARE = 0.2  # of games with objectives and, independently, with powers
TRACE = 0.7  # the λ of TD(λ)
NOISE = 0.35  # in points: how much worse a move may look and still be tried
BLUNDERS = 0.01  # the share of moves made at random, so that bad positions are known too
MEMORY = 32  # batches of games to learn from
REUSE = 2  # how often a position is learned from, on average
MINIBATCH = 512
AVERAGING = 0.02  # how fast the saved weights follow the trained ones, for each batch of games
LUCK_WEIGHT = 0.5  # of the openings' error, beside the value's

# A turn opens with one of ten cards, alone or after the switch. The network has an extra output
# for the luck that each opening brings, which only training uses.
OPENINGS = 2 * SWITCH


class Samples(NamedTuple):
    inputs: Array
    stage: Array
    to_come: Array  # the target of the stage's output
    opening: Array  # how the next turn opened
    surprise: Array  # how much that changed the expected total: the target of its output


def deal(rng: Generator, count: int) -> Array:
    def orders(size: int) -> Array:
        return rng.random((count, size)).argsort(axis=1)

    with_powers, with_objectives = rng.random((2, count, 1)) < OPTION_SHARE
    powers = np.where(with_powers, orders(NO_POWER), NO_POWER)
    return new_games(orders(ROUNDS), powers, with_objectives & (orders(5) < 2))


def opening_chances(games: Array) -> Array:
    cards, has_switch = games["cards"][:, :SWITCH], games["cards"][:, SWITCH:]
    left = games["cards"].sum(axis=1, keepdims=True)
    return np.hstack([cards / left, cards * has_switch / (left * np.maximum(left - 1, 1))])


def choose(rng: Generator, origin: Array, values: Array) -> tuple[Array, Array]:
    """For each game, the index of a good option, and the value of its best."""
    first = np.flatnonzero(np.diff(origin, prepend=-1))
    noise = np.where(rng.random(len(first)) < BLUNDERS, 100, NOISE)[origin]
    order = np.lexsort((-values - noise * rng.gumbel(size=len(values)), origin))
    return order[first], np.maximum.reduceat(values, first)


def self_play(network: Network, rng: Generator) -> tuple[Samples, Array]:
    """Play a batch of games. Returns their positions with targets, and the base games' totals."""
    games, playing = deal(rng, GAMES_AT_ONCE), np.arange(GAMES_AT_ONCE)
    base = (games["powers"][:, 0] == NO_POWER) & ~games["objectives"].any(axis=1)
    totals, history = np.zeros(GAMES_AT_ONCE), []
    seen = describe(games)
    value, outputs = network.judge(games, seen)
    while len(games):
        chances, lucks = opening_chances(games), outputs[:, STAGES:]
        opening = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)
        luck = lucks[np.arange(len(games)), opening] - (chances * lucks).sum(axis=1)
        origin, options = answers(games, opening % SWITCH, opening >= SWITCH)
        described = describe(options)
        values, outputs = network.judge(options, described)
        chosen, best = choose(rng, origin, values)
        history.append((playing, seen, value, opening, best - value, luck))
        totals[playing] = described.score[chosen]
        going_on = options["round"][chosen] < ROUNDS
        chosen, playing = chosen[going_on], playing[going_on]
        games, value, outputs = options.take(chosen), values[chosen], outputs[chosen]
        seen = Described(*(part[chosen] for part in described))

    # Surprises are measured to the best move, so trying others does not lower a target. Luck
    # averages to nothing, so taking it out leaves the targets as true and far less noisy.
    errors, samples = np.zeros(GAMES_AT_ONCE), []
    for playing, (inputs, stage, score), value, opening, surprise, luck in reversed(history):
        errors[playing] = surprise - luck + TRACE * errors[playing]
        samples.append((inputs, stage, value + errors[playing] - score, opening, surprise))
    return Samples(*map(np.concatenate, zip(*samples, strict=True))), totals[base]


def untrained(rng: Generator) -> Network:
    sizes = (describe(deal(rng, 1)).inputs.shape[1], *HIDDEN, STAGES + OPENINGS)
    layers = [
        (rng.normal(0, (2 / rows) ** 0.5, (rows, columns)).astype("f4"), np.zeros(columns, "f4"))
        for rows, columns in pairwise(sizes)
    ]
    layers[0][0][:] /= 4
    # About 8 points are to come for each underground card left in the game.
    rounds_played, cards_left = np.divmod(np.arange(STAGES), 5)
    layers[-1][1][:STAGES] = 8 * (5 * (ROUNDS - 1 - rounds_played) + cards_left + 1)
    return Network(layers)


def parameters(network: Network) -> list[Array]:
    return [array for layer in network.layers for array in layer]


def gradients(network: Network, samples: Samples) -> list[Array]:
    """Of the mean squared error, in the order of `parameters`."""
    *inputs, outputs = network.activations(samples.inputs)
    rows, error = np.arange(len(outputs)), np.zeros_like(outputs)
    for column, target, weight in (
        (samples.stage, samples.to_come, 1),
        (STAGES + samples.opening, samples.surprise, LUCK_WEIGHT),
    ):
        error[rows, column] = weight * (outputs[rows, column] - target) / len(rows)
    found: list[Array] = []
    for i in reversed(range(len(inputs))):
        found[:0] = inputs[i].T @ error, error.sum(axis=0)
        if i:
            error = (error @ network.layers[i][0].T) * (inputs[i] > 0)
    return found


class Adam:
    def __init__(self, network: Network) -> None:
        self._arrays = parameters(network)
        self._means = [np.zeros_like(array) for array in self._arrays]
        self._squares = [np.zeros_like(array) for array in self._arrays]
        self._steps = 0

    def step(self, slopes: list[Array], rate: float) -> None:
        self._steps += 1
        rate *= min(1, self._steps / 500)  # the averages are poor at first
        for array, mean, square, slope in zip(
            self._arrays, self._means, self._squares, slopes, strict=True
        ):
            slope += 1e-12  # keeps the averages clear of subnormal numbers, which are slow
            mean *= 0.9
            mean += slope
            square *= 0.995
            square += np.square(slope, out=slope)
            # The two averages are kept without their factors of 0.1 and 0.005.
            change = np.divide(mean, np.sqrt(square, out=slope) + 1e-6, out=slope)
            change *= rate * 0.1 / 0.005**0.5
            array -= change


def train(arguments: argparse.Namespace) -> None:
    rng = np.random.default_rng(arguments.seed)
    network = Network.load(arguments.resume) if arguments.resume else untrained(rng)
    average = Network([(weights.copy(), biases.copy()) for weights, biases in network.layers])
    adam, memory = Adam(network), deque[Samples](maxlen=MEMORY)
    totals: list[float] = []
    first_rate, last_rate = arguments.rate
    batches = max(1, arguments.games // GAMES_AT_ONCE)
    for batch, rate in enumerate(np.linspace(first_rate, last_rate, batches).tolist(), 1):
        samples, base_totals = self_play(network, rng)
        memory.append(samples)
        totals.extend(base_totals)
        for _ in range(REUSE * len(samples.stage) // MINIBATCH):
            picks = [
                (old, rng.integers(len(old.stage), size=MINIBATCH // len(memory))) for old in memory
            ]
            parts = [[field[rows] for field in old] for old, rows in picks]
            minibatch = Samples(*map(np.concatenate, zip(*parts, strict=True)))
            adam.step(gradients(network, minibatch), rate)
        for kept, trained in zip(parameters(average), parameters(network), strict=True):
            kept += max(AVERAGING, 1 / batch) * (trained - kept)
        if batch % 100 == 0 or batch == batches:
            average.save(arguments.out)
            played, minutes = batch * GAMES_AT_ONCE, time.process_time() / 60
            print(f"{played} games, {minutes:.1f} min, mean {np.mean(totals):.1f}", flush=True)
            totals.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="a file of weights to start from")
    parser.add_argument(
        "--rate",
        type=float,
        nargs=2,
        default=(6e-4, 3e-6),
        metavar=("FIRST", "LAST"),
        help="the learning rate, which changes in a straight line",
    )
    train(parser.parse_args())


if __name__ == "__main__":
    main()
