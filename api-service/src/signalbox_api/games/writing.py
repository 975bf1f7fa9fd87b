"""The one way to change a stored game: load it, decide, write if it is unchanged, else retry."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from .. import clock
from ..model.change import Change
from ..model.table import Table
from ..problems import Problem
from ..store.tables import Tables
from .access import Caller, recognise
from .allowances import check_allowances, payer_of
from .due import call_off_if_lapsed
from .tokens import Receipt
from .webhooks import messages

_ATTEMPTS = 40


class Extras(NamedTuple):
    """What a write holds beside the change to its game."""

    memo: dict[str, Any] | None = None  # what a repeat of the request will need
    others: Sequence[Change] = ()  # to games of its series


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
    tables: Tables,
    game_id: str,
    caller: Caller,
    receipt: Receipt | None,
    decide: Callable[[Change], Extras | None],
) -> Written:
    """`decide` fills in the change, or raises a Problem. It may be called several times."""
    for attempt in attempts():
        # A cached table makes a move one round trip, as the write checks that it is current.
        cached = tables.cached(game_id) if attempt == 0 else None
        table, kept = cached, None
        if table is None:
            table, kept = tables.load_with_receipt(game_id, receipt.id if receipt else None)
        if receipt and kept:
            memo = receipt.memo_from(kept)
            if tables.confirm(table):
                return Written(table, memo, True)
            continue
        change = Change(table, clock.now(), payer_of(recognise(table, caller)))
        if call_off_if_lapsed(change):  # Its job may be late.
            commit(tables, [change])
            continue
        try:
            extras = decide(change) or Extras()
            changes = [change, *extras.others]
            check_allowances(changes)
        except Problem:
            if cached is None:
                raise
            continue  # Only the stored table can refuse.
        memo = extras.memo or {}
        if not table.settings["spectators"]:  # A revoked token must see nothing later.
            memo["version"] = change.table.version
        if commit(tables, changes, receipt.to_store(memo) if receipt else None):
            return Written(change.table, memo, False)
    raise too_contended()


def commit(
    tables: Tables, changes: Sequence[Change], receipt: tuple[str, str] | None = None
) -> bool:
    """Store the changes with their webhooks. False if another write came first."""
    for change in changes:
        owner = change.table.origin.owner
        if owner and owner in tables.webhook_owners:
            change.webhooks = messages(change, tables)
    return tables.commit(changes, receipt)
