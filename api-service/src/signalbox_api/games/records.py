"""Records: a finished game as a body that creates it again, and the verdict on such a body."""

from typing import Any

from signalbox_rules import to_json

from ..model.log import Move
from ..model.table import Table
from ..problems import Problem
from ..store.tables import Tables
from .access import Viewer
from .creating import lay_table
from .tokens import Mint
from .views import seat_names

RECORD_FORMAT = 1


def export(tables: Tables, table: Table, viewer: Viewer) -> dict[str, Any]:
    origin = table.origin
    if table.status != "finished":
        raise Problem("game_not_finished", "The record shows the deal, so it waits for the end.")
    if origin.seed_given and not viewer.host:
        detail = "The host chose this game's seed and may use it again, so only the host gets it."
        raise Problem("forbidden", detail)
    moves = (e for e in tables.entries(origin, 0, table.version) if isinstance(e, Move))
    return {
        "format": RECORD_FORMAT,
        "ruleset": origin.ruleset,
        "rules_version": origin.rules_version,
        "options": origin.options,
        "seed": origin.seed,
        "setup": origin.setup,
        "seats": [{"name": name} for name in seat_names(table)],
        "actions": [{"seat": move.seat, "action": move.action, "by": move.by} for move in moves],
    }


def judge(record: dict[str, Any]) -> dict[str, Any]:
    game = lay_table(record, Mint(None)).table.game
    return {
        "state": game.view(None),
        "to_act": game.to_act,
        "legal_actions": [to_json(game.legal_actions(seat)) for seat in range(game.seats)],
        "result": game.result,
    }
