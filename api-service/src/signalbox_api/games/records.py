"""Records: a finished game as a body that creates it again, and the verdict on such a body."""

from typing import Any

from signalbox_rules import to_json

from ..model.table import Table
from ..problems import Problem
from ..shapes.games import Record, Result, Verdict
from ..store.tables import Tables
from .access import Viewer
from .creating import build_table
from .history import moves_that_stand
from .tokens import Mint
from .views import outcome_view

RECORD_FORMAT = 1


def export(tables: Tables, table: Table, viewer: Viewer) -> Record:
    origin = table.origin
    if table.outcome is None:
        raise Problem("game_not_finished", "The record shows the deal, so it waits for the end.")
    if origin.seed_given and not viewer.host:
        detail = "The host chose this game's seed and may use it again, so only the host gets it."
        raise Problem("forbidden", detail)
    moves = (move for _, move in moves_that_stand(tables, table))
    return {
        "format": RECORD_FORMAT,
        "ruleset": origin.ruleset,
        "rules_version": origin.rules_version,
        "options": origin.options,
        "seed": origin.seed,
        "setup": origin.setup,
        "seats": [{"name": seat.display_name} for seat in table.seats],
        "actions": [{"seat": move.seat, "action": move.action, "by": move.by} for move in moves],
        "outcome": outcome_view(table.outcome),
    }


def judge(record: dict[str, Any]) -> Verdict:
    game = build_table(record, Mint(None)).table.game
    standings = game.standings()
    winners, scores = standings["winners"], standings["scores"]
    return {
        "state": game.view(None),
        "to_act": game.to_act,
        "legal_actions": [to_json(game.legal_actions(seat)) for seat in range(game.seats)],
        "result": None if game.to_act else Result(winners=winners, scores=scores),
        "standings": {"winners": winners, "scores": scores, "ranks": standings["ranks"]},
    }
