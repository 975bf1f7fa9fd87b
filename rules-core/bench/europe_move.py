"""The CPU time that the rules take for one move of a 4-seat `published` game, part by part."""

import argparse
import json
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from signalbox_rules import Game, load_game, new_game, to_json, to_json_text
from signalbox_rules.bots import make_bot


class Move(NamedTuple):
    before: Game
    seat: int
    action: dict[str, Any]
    after: Game
    snapshot: dict[str, Any]


def record(seed: str) -> list[Move]:
    game, moves = new_game("europe", 4, seed, {"preset": "published"}), []
    bot = make_bot("europe", "greedy", seed)
    while game.to_act:
        seat = game.to_act[0]
        action = to_json(bot.choose(game.view(seat), game.legal_actions(seat)))
        after = game.apply(seat, action)
        moves.append(Move(game, seat, action, after, after.snapshot()))
        game = after
    return moves


def serve(move: Move) -> object:
    """All that a server asks of the rules to store a move and answer its player."""
    game = move.before.apply(move.seat, move.action)
    actions = to_json_text(game.legal_actions(move.seat))
    return game.view(move.seat), game.scores, actions, game.result, game.snapshot(), game.last_event


PARTS: dict[str, Callable[[Move], object]] = {
    "a whole move": serve,
    "  apply": lambda move: move.before.apply(move.seat, move.action),
    "  view": lambda move: move.after.view(move.seat),
    "  snapshot": lambda move: move.after.snapshot(),
    "load_game": lambda move: load_game(move.snapshot),
    "a list of actions": lambda move: move.before.legal_actions(move.seat),
    "  with its JSON text": lambda move: to_json_text(move.before.legal_actions(move.seat)),
}


def microseconds(work: Callable[[Move], object], moves: list[Move]) -> float:
    started = time.process_time()
    for move in moves:
        work(move)
    return 1e6 * (time.process_time() - started) / len(moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=5, help="the fastest one counts")
    arguments = parser.parse_args()
    games = [record(f"move-{number}") for number in range(arguments.games)]
    stages = {
        "all moves": [move for game in games for move in game],
        "first quarter": [move for game in games for move in game[: len(game) // 4]],
        "last quarter": [move for game in games for move in game[-len(game) // 4 :]],
    }
    print(f"{'µs of CPU':26}", *(f"{stage:>14}" for stage in stages))
    for name, work in PARTS.items():
        rounds = [[microseconds(work, m) for m in stages.values()] for _ in range(arguments.rounds)]
        print(f"{name:26}", *(f"{min(times):14.1f}" for times in zip(*rounds, strict=True)))
    sizes = [
        sum(len(json.dumps(move.snapshot, separators=(",", ":"))) for move in moves) / len(moves)
        for moves in stages.values()
    ]
    print(f"{'bytes in a snapshot':26}", *(f"{size:14.0f}" for size in sizes))


if __name__ == "__main__":
    main()
