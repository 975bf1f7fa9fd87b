"""Asks bots to rank actions. CPU work in the caller's process would stall its other clients."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from signalbox_rules import Action, Game, get_ruleset, load_game
from signalbox_rules.bots import make_bot

from ..problems import Problem
from ..time_limit import TimeLimit
from .processes import ProcessPool, answer_questions

_QUEUE_PER_PROCESS = 32
_TIME_LIMIT_SECONDS = 20

Ranking = Sequence[tuple[Action, float]]


class Thinkers:
    def __init__(self, size: int, niceness: int = 5) -> None:
        self._pool = ProcessPool([sys.executable, "-P", "-m", __name__, str(niceness)], size)
        self._room = size * _QUEUE_PER_PROCESS

    def rank(self, game: Game, seat: int, bot: str, seed: str) -> Ranking:
        """The seat's legal actions with their values, best first."""
        if bot in get_ruleset(game.ruleset, game.rules_version).quick_bots:
            return _rank(game, seat, bot, seed)
        if self._room == 0:
            raise _busy()
        self._room -= 1
        try:
            with TimeLimit(_TIME_LIMIT_SECONDS):
                ranking = self._pool.ask([game.snapshot(), seat, bot, seed])
        except OSError as error:  # out of time, or its process died
            raise _busy() from error
        finally:
            self._room += 1
        actions = game.legal_actions(seat)
        return [(actions[place], value) for place, value in ranking]


def _rank(game: Game, seat: int, bot: str, seed: str) -> Ranking:
    player = make_bot(game.ruleset, bot, seed, rules_version=game.rules_version)
    return player.rank(game.view(seat), game.legal_actions(seat))


def _busy() -> Problem:
    return Problem("busy", "The bot cannot think about this now. Try again shortly.")


def _answer(question: list[Any]) -> list[tuple[int, float]]:
    snapshot, seat, bot, seed = question
    game = load_game(snapshot)
    places = {action: place for place, action in enumerate(game.legal_actions(seat))}
    return [(places[action], value) for action, value in _rank(game, seat, bot, seed)]


if __name__ == "__main__":
    os.nice(int(sys.argv[1]))
    answer_questions(_answer)
