"""Taking a move back: who may, which moves go with it, and what time the seat has then."""

from dataclasses import replace
from typing import NamedTuple

from signalbox_rules import Game, IllegalAction

from ..model.change import Change
from ..model.entries import Move, TakenBack
from ..model.table import Table
from ..pacing import paced
from ..problems import Problem
from ..store.tables import Tables
from .access import Caller, require_player
from .history import moves_that_stand, table_at

# By `params.reason`.
_REFUSALS = {
    "off": "Take-backs are off in this game.",
    "game_over": "The game is over.",
    "forfeited": "You are out of the game.",
    "no_move": "You have no move to take back.",
    "out_of_time": "That would need time that you no longer have.",
    "answered": "Another player has acted on that move.",
    "shown": "Something hidden has been shown since you chose that move.",
}


class _Step(NamedTuple):
    version: int
    move: Move
    before: Game
    after: Game


def take_back(change: Change, caller: Caller, seat: int, tables: Tables) -> None:
    table = change.table
    player = require_player(table, caller, seat)
    if not table.settings["takebacks"]:
        raise _refusal("off")
    if table.outcome or player.forfeited:
        raise _refusal("game_over" if table.outcome else "forfeited")
    own, *later = _since_last_move(tables, table, seat)
    if own.move.by != "player":
        raise _refusal("out_of_time")
    game = _without(own, [step for step in later if step.move.by != "bot"])
    people = [number for number, sitter in enumerate(table.seats) if not sitter.bot]
    if people[1:] and any(step.after.showed_hidden(n) for step in (own, *later) for n in people):
        raise _refusal("shown")
    time_left = _time_left(tables, table, own, change.at)
    if time_left is not None and time_left <= 0:
        raise _refusal("out_of_time")
    undone = (own.version, *(step.version for step in later if step.move.by == "bot"))
    change.add(TakenBack(seat=seat, undone=undone, game=game.snapshot(), time_left=time_left))


def _since_last_move(tables: Tables, table: Table, seat: int) -> list[_Step]:
    """The seat's last move that stands, and those after it. A game's given start is not its own."""
    game = table.origin.deal()
    steps: list[_Step] = []
    for version, move in paced(moves_that_stand(tables, table)):
        step = _Step(version, move, game, game := game.apply(move.seat, move.action))
        if move.seat == seat and version > table.origin.actions_given:
            steps = [step]
        elif steps:
            steps.append(step)
    if not steps:
        raise _refusal("no_move")
    return steps


def _without(own: _Step, of_people: list[_Step]) -> Game:
    """The game before a move, with the later moves that people made beside it in the same turn."""
    game = own.before
    for step in of_people:
        if step.before.turn_id != game.turn_id:
            raise _refusal("answered")
        try:
            game = game.apply(step.move.seat, step.move.action)
        except IllegalAction:
            raise _refusal("answered") from None
    return game


def _time_left(tables: Tables, table: Table, own: _Step, now: int) -> int | None:
    """What the seat has now, less what it was given because the move ended its turn."""
    seat, clock, bank = own.move.seat, table.current_clock, table.settings["clock"]
    if clock is None:
        return None
    left = clock.time_left(seat, now)
    if own.after.turn_id == own.before.turn_id and seat in own.after.to_act:
        return left
    if bank:
        return left - 1000 * bank["increment_seconds"]
    then = replace(table_at(tables, table, own.version - 1), outages=own.move.outages).current_clock
    return min(left, then.time_left(seat, own.move.at)) if then else left


def _refusal(reason: str) -> Problem:
    return Problem("cannot_take_back", _REFUSALS[reason], params={"reason": reason})
