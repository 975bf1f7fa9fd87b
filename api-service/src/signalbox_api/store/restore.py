"""Adds the games of a backup to a store. Jobs and indexes follow from the games."""

from pathlib import Path

from .. import clock
from . import keys
from .backup_file import BadBackup, Line, read_lines
from .plan import Plan
from .saving import plan_create_receipt
from .store import Store


def restore_backup(store: Store, path: Path) -> tuple[int, int]:
    """How many games were added, and how many were there already. Safe to repeat."""
    try:
        for _ in read_lines(path):
            pass
    except BadBackup as fault:
        raise BadBackup(f"{fault} Nothing was restored.") from None
    outcomes = [added for line in read_lines(path) if (added := _restore(store, line)) is not None]
    return outcomes.count(True), outcomes.count(False)


def _restore(store: Store, line: Line) -> bool | None:
    """For a game, whether it was added."""
    plan = Plan()
    if line["kind"] == "game":
        return store.tables.adopt(line["id"], line["game"], line["log"], line["receipts"])
    if line["kind"] == "mark":
        plan_create_receipt(plan, line["id"], line["receipt"])
    elif line["kind"] == "webhook":
        plan.schedule(keys.webhooks(line["bucket"]), line["job"], clock.now())
    else:
        return None
    plan.commit(store.client)
    return None
