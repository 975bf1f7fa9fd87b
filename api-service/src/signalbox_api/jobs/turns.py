"""Moves for bots and for seats that are out of time, and tidies up after expired games."""

from hashlib import sha256

from .. import clock
from ..games.thinking import STAND_IN, Thinkers
from ..model.change import Change
from ..model.table import Table
from ..problems import Problem
from ..store.tables import Tables


def play_turn(tables: Tables, thinkers: Thinkers, game_id: str) -> None:
    """Safe to run twice at once: only one write can follow a given state of the game."""
    try:
        table = tables.load(game_id)
    except Problem as problem:
        if problem.code != "game_not_found":
            raise
        tables.remove(game_id, None)
        return
    change = Change(table)
    late = table.deadline is not None and change.at >= table.deadline
    turn = table.game.turn_id
    while change.table.game.turn_id == turn and (seat := _next(change.table, late)) is not None:
        bot = change.table.seats[seat].bot
        seed = _bot_seed(change.table, seat)
        action, _ = thinkers.rank(change.table.game, seat, bot or STAND_IN, seed)[0]
        change.at = max(change.at, clock.now())  # The next seat's time starts after the thinking.
        change.move(seat, action, "bot" if bot else "timeout")
    if change.entries:
        tables.commit([change])  # A write that came first has queued the job again.
    else:
        tables.reschedule(table)


def _next(table: Table, late: bool) -> int | None:
    return next((seat for seat in table.to_act if late or table.seats[seat].bot), None)


def _bot_seed(table: Table, seat: int) -> str:
    """Repeatable from the deal, which neither the bot nor its opponents can work out from it."""
    return sha256(f"{table.origin.seed}/bot/{seat}/{table.decisions[seat]}".encode()).hexdigest()
