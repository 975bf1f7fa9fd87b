"""A seat's move, and a hint for it."""

from typing import Any

from signalbox_rules import IllegalAction, InvalidInput, get_ruleset

from ..model.change import Change
from ..model.table import Table
from ..problems import Problem, from_rules, invalid
from ..store.tables import Tables
from .access import Caller, require_seat
from .thinking import Thinkers
from .tokens import Receipt
from .writing import Decision, Written, write


def act(
    tables: Tables,
    game_id: str,
    caller: Caller,
    action: object,
    decision: int | None,
    receipt: Receipt | None,
) -> Written:
    def decide(table: Table) -> Decision:
        seat = require_seat(table, caller)
        change = Change(table)
        try:
            move = get_ruleset(table.origin.ruleset).read_action(action)
            _require_current(table, seat, decision)
            _require_turn(table, seat)
            change.move(seat, move, "player")
        except (IllegalAction, InvalidInput) as error:
            raise from_rules(error, "/action") from None
        return Decision([change])

    return write(tables, game_id, receipt, decide)


def hint(thinkers: Thinkers, table: Table, caller: Caller, bot: str) -> list[dict[str, Any]]:
    seat = require_seat(table, caller)
    if not table.origin.hints:
        raise Problem("forbidden", "Hints are off in this game.")
    bots = get_ruleset(table.origin.ruleset).bots
    if bot not in bots:
        raise invalid("/bot", f"Must be one of {', '.join(bots)}.")
    _require_turn(table, seat)
    # A seed that the seat knows, so that a hint follows from its view alone.
    ranked = thinkers.rank(table.game, seat, bot, seed=str(table.decisions[seat]))
    return [{"action": action.to_json(), "value": value} for action, value in ranked]


def _require_current(table: Table, seat: int, decision: int | None) -> None:
    current = table.decisions[seat]
    if decision is not None and decision != current:
        detail = f"This move answers decision {decision}, but your seat is at decision {current}."
        raise Problem("stale_decision", f"{detail} Read the game again.")


def _require_turn(table: Table, seat: int) -> None:
    if seat in table.to_act:
        return
    if table.status == "waiting":
        raise Problem("game_not_started", "The game has not started: it still waits for a seat.")
    if table.status == "finished":
        raise Problem("game_over", "The game is over.")
    waiting = " and ".join(f"seat {other}" for other in table.to_act)
    raise Problem("not_your_turn", f"It is not your turn: the game waits for {waiting}.")
