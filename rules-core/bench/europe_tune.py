"""Tune the weights of Europe's expert by an evolution strategy, and print them.

Each trial plays one deal twice, with the weights moved one way and then the other. Its seeds start
with `tune`, so the arena's are never seen.
"""

import argparse
from itertools import cycle
from math import tanh
from random import Random

from tqdm import trange

from signalbox_rules import new_game
from signalbox_rules.bots import Bot, make_bot
from signalbox_rules.europe._bots.expert import ExpertBot
from signalbox_rules.europe._bots.weights import Weights

# The expert is among the rivals so that the weights do not just exploit greedy's habits.
TABLES = [
    (preset, rivals)
    for rivals in (["greedy"], ["expert"], ["greedy"], ["greedy"] * 3)
    for preset in ("house", "published")
]
SIGNED = {"ticket_draw": 2.5, "blind_draw": 0.2}  # moved by these steps, the rest by a share
SHARE = 0.3
RATE = 0.04
DECISIVE_LEAD = 25


def moved(weights: Weights, steps: list[float]) -> Weights:
    return Weights(
        *(
            value + SIGNED[name] * step if name in SIGNED else value * (1 + SHARE) ** step
            for name, value, step in zip(Weights._fields, weights, steps, strict=True)
        )
    )


def outcome(weights: Weights, seed: str, preset: str, rivals: list[str]) -> float:
    """From -1 to 1: the lead over the best rival, where large leads count much alike."""
    expert = make_bot("europe", "expert", seed)
    assert isinstance(expert, ExpertBot)
    expert.weights = weights
    bots: list[Bot] = [make_bot("europe", rival, seed) for rival in rivals]
    place = Random(seed).randint(0, len(bots))
    bots.insert(place, expert)
    game = new_game("europe", len(bots), seed, {"preset": preset})
    while game.to_act:
        seat = game.to_act[0]
        game = game.apply(seat, bots[seat].choose(game.view(seat), game.legal_actions(seat)))
    scores = list(game.scores)
    return tanh((scores.pop(place) - max(scores)) / DECISIVE_LEAD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1500)
    parser.add_argument("--run", default="1", help="another name gives other deals")
    arguments = parser.parse_args()
    weights, random, tables = Weights(), Random(arguments.run), cycle(TABLES)
    for trial in trange(arguments.trials, unit="trial", disable=None):
        seed, table = f"tune-{arguments.run}-{trial}", next(tables)
        steps = [random.choice((-1.0, 1.0)) for _ in weights]
        ahead = outcome(moved(weights, steps), seed, *table)
        behind = outcome(moved(weights, [-step for step in steps]), seed, *table)
        weights = moved(weights, [RATE * (ahead - behind) * step for step in steps])
    for name, value in weights._asdict().items():
        print(f"{name}: float = {value:.3g}")


if __name__ == "__main__":
    main()
