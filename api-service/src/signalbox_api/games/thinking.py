"""Runs bots. Slow ones think in processes of their own, so that no other client waits for them."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import orjson
from gevent.queue import LifoQueue

from signalbox_rules import Action, Game, load_game
from signalbox_rules.bots import make_bot

from ..problems import Problem
from ..time_limit import TimeLimit

STAND_IN = "greedy"  # moves for a seat that has left or has run out of time
_QUICK_BOTS = ("random", STAND_IN)
_QUEUE_PER_PROCESS = 32
_TIME_LIMIT_SECONDS = 20

Ranking = Sequence[tuple[Action, float]]


def is_quick(bot: str) -> bool:
    return bot in _QUICK_BOTS


def _rank(game: Game, seat: int, bot: str, seed: str) -> Ranking:
    return make_bot(game.ruleset, bot, seed).rank(game.view(seat), game.legal_actions(seat))


class Thinkers:
    """A bounded pool of processes, each started when it is first needed."""

    def __init__(self, size: int) -> None:
        self._idle: LifoQueue[subprocess.Popen[bytes] | None] = LifoQueue(items=[None] * size)
        self.capacity = self._room = size * _QUEUE_PER_PROCESS

    def rank(self, game: Game, seat: int, bot: str, seed: str) -> Ranking:
        """The seat's legal actions with their values, best first."""
        if is_quick(bot):
            return _rank(game, seat, bot, seed)
        if self._room == 0:
            raise _busy()
        self._room -= 1
        try:
            with TimeLimit(_TIME_LIMIT_SECONDS):
                ranking = self._ask([game.snapshot(), seat, bot, seed])
        except (OSError, orjson.JSONDecodeError) as error:  # out of time, or its process died
            raise _busy() from error
        finally:
            self._room += 1
        actions = game.legal_actions(seat)
        return [(actions[place], value) for place, value in ranking]

    def _ask(self, question: list[Any]) -> Any:
        process = self._idle.get()
        try:
            if process is None or process.poll() is not None:
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                )
            assert process.stdin and process.stdout
            process.stdin.write(orjson.dumps(question) + b"\n")
            process.stdin.flush()
            return orjson.loads(process.stdout.readline())
        except BaseException:
            if process is not None:
                process.kill()  # It may still answer, and the next caller must not get that.
                process = None
            raise
        finally:
            self._idle.put(process)


def _busy() -> Problem:
    return Problem("busy", "The bot cannot think about this now. Try again shortly.")


def _answer_questions() -> None:
    """The life of a pool's process. It ends when its parent closes the pipe, or dies."""
    os.nice(5)
    for line in sys.stdin.buffer:
        snapshot, seat, bot, seed = orjson.loads(line)
        game = load_game(snapshot)
        places = {action: place for place, action in enumerate(game.legal_actions(seat))}
        ranking = [(places[action], value) for action, value in _rank(game, seat, bot, seed)]
        sys.stdout.buffer.write(orjson.dumps(ranking) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _answer_questions()
