"""The one way to change a stored game: load it, decide, write if it is unchanged, else retry."""

import random
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..model.change import Change
from ..model.table import Table
from ..problems import Problem
from ..store.tables import Tables
from .tokens import Receipt

_ATTEMPTS = 40


class Decision(NamedTuple):
    changes: list[Change]  # the first is to the game that was loaded
    memo: dict[str, Any] | None = None  # what a repeat of the request will need


class Written(NamedTuple):
    table: Table
    memo: dict[str, Any]
    replayed: bool


def attempts() -> Iterator[int]:
    """Count the tries at a write. Each lost one means that another writer got through."""
    for attempt in range(_ATTEMPTS):
        if attempt > 2:
            time.sleep(random.uniform(0, 0.002 * attempt))
        yield attempt


def too_contended() -> Problem:
    return Problem("busy", "Too many requests are changing this game at once. Try again.")


def write(
    tables: Tables, game_id: str, receipt: Receipt | None, decide: Callable[[Table], Decision]
) -> Written:
    for attempt in attempts():
        # A cached table makes a move one round trip, as the write checks that it is current.
        cached = tables.cached(game_id) if attempt == 0 else None
        table, kept = cached, None
        if table is None:
            table, kept = tables.load_with_receipt(game_id, receipt.id if receipt else "")
        if receipt and kept:
            memo = receipt.memo_from(kept)
            if tables.confirm(table):
                return Written(table, memo, True)
            continue
        try:
            decision = decide(table)
        except Problem:
            if cached is None:
                raise
            continue  # Only the stored table can refuse.
        if tables.commit(decision.changes, receipt.to_store(decision.memo) if receipt else None):
            return Written(decision.changes[0].table, decision.memo or {}, False)
    raise too_contended()
