"""Train the London expert's network by self-play. docs/bots.md describes the method."""

import argparse
import time
from collections import deque
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from signalbox_rules.london._cards import ROUNDS
from signalbox_rules.london._expert.features import STAGES, describe
from signalbox_rules.london._expert.network import Network
from signalbox_rules.london._expert.positions import NO_POWER, answers, new_games
from signalbox_rules.london._expert.tables import SWITCH, Array

HIDDEN = (256, 128, 32)
GAMES_AT_ONCE = 192
OPTION_SHARE = 0.2  # of games with objectives and, independently, with powers
TRACE = 0.6  # the λ of TD(λ)
NOISE = 0.25  # in points: how much worse a move may look and still be tried
BLUNDERS = 0.01  # the share of moves made at random, so that bad positions are known too
MEMORY = 12  # batches of games to learn from
REUSE = 2  # how often a position is learned from, on average
MINIBATCH = 512
AVERAGING = 0.02  # how fast the saved weights follow the trained ones, for each batch of games


class Samples(NamedTuple):
    inputs: Array
    stage: Array
    to_come: Array


def deal(rng: Generator, count: int) -> Array:
    def orders(size: int) -> Array:
        return rng.random((count, size)).argsort(axis=1)

    with_powers, with_objectives = rng.random((2, count, 1)) < OPTION_SHARE
    powers = np.where(with_powers, orders(NO_POWER), NO_POWER)
    return new_games(orders(ROUNDS), powers, with_objectives & (orders(5) < 2))


def flip(rng: Generator, games: Array) -> tuple[Array, Array]:
    """A random card of those left, and whether the switch came first."""
    keys = np.where(games["cards"], rng.random(games["cards"].shape), -1)
    return keys[:, :SWITCH].argmax(axis=1), keys.argmax(axis=1) == SWITCH


def self_play(network: Network, rng: Generator) -> tuple[Samples, Array]:
    """Play a batch of games. Returns their positions with targets, and the base games' totals."""
    games, playing = deal(rng, GAMES_AT_ONCE), np.arange(GAMES_AT_ONCE)
    base = (games["powers"][:, 0] == NO_POWER) & ~games["objectives"].any(axis=1)
    totals, history = np.zeros(GAMES_AT_ONCE), []
    while len(games):
        origin, options = answers(games, *flip(rng, games))
        described = describe(options)
        values = network.final_scores(options, described)
        noise = np.where(rng.random(len(games)) < BLUNDERS, 100, NOISE)[origin]
        first = np.searchsorted(origin, np.arange(len(games)))
        chosen = np.lexsort((-values - noise * rng.gumbel(size=len(values)), origin))[first]
        best = np.maximum.reduceat(values, first)
        going_on = options["round"][chosen] < ROUNDS
        kept = [part[chosen[going_on]] for part in described]
        history.append((playing, going_on, best, values[chosen], kept))
        totals[playing] = described.score[chosen]
        games, playing = options.take(chosen[going_on]), playing[going_on]

    # A position's target starts from the best next move, so trying others does not lower it.
    returns, samples = totals.copy(), []
    for playing, going_on, best, value, (inputs, stage, score) in reversed(history):
        samples.append((inputs, stage, returns[playing[going_on]] - score))
        returns[playing] = best + TRACE * (returns[playing] - value)
    return Samples(*map(np.concatenate, zip(*samples, strict=True))), totals[base]


def untrained(rng: Generator) -> Network:
    sizes = (describe(deal(rng, 1)).inputs.shape[1], *HIDDEN, STAGES)
    layers = [
        (rng.normal(0, (2 / rows) ** 0.5, (rows, columns)).astype("f4"), np.zeros(columns, "f4"))
        for rows, columns in pairwise(sizes)
    ]
    layers[0][0][:] /= 4
    # About 8 points are to come for each underground card left in the game.
    rounds_played, cards_left = np.divmod(np.arange(STAGES), 5)
    layers[-1][1][:] = 8 * (5 * (ROUNDS - 1 - rounds_played) + cards_left + 1)
    return Network(layers)


def parameters(network: Network) -> list[Array]:
    return [array for layer in network.layers for array in layer]


def gradients(network: Network, samples: Samples) -> list[Array]:
    """Of the mean squared error, in the order of `parameters`."""
    *inputs, outputs = network.activations(samples.inputs)
    at = np.arange(len(outputs)), samples.stage
    error = np.zeros_like(outputs)
    error[at] = (outputs[at] - samples.to_come) / len(outputs)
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
    parser.add_argument("--games", type=int, default=1_800_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="a file of weights to start from")
    parser.add_argument(
        "--rate",
        type=float,
        nargs=2,
        default=(3e-4, 3e-6),
        metavar=("FIRST", "LAST"),
        help="the learning rate, which changes in a straight line",
    )
    train(parser.parse_args())


if __name__ == "__main__":
    main()
