"""Adds the games of a backup to a store. Jobs and indexes follow from the games."""

from pathlib import Path

from .. import clock, logs
from ..model.log import replay
from . import codec, keys, listing, log_codec, turn_jobs
from .backup_file import BadBackup, Line, read_lines
from .plan import Plan
from .receipts import plan_create_receipt
from .saving import plan_snapshot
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
        return _add_game(store, line["id"], line["game"], line["log"], line["receipts"])
    if line["kind"] == "mark":
        plan_create_receipt(plan, line["id"], line["receipt"])
    elif line["kind"] == "webhook":
        plan.schedule(keys.webhooks(line["bucket"]), line["job"], clock.now())
    else:
        return None
    plan.commit(store.client)
    return None


def _add_game(
    store: Store, game_id: str, fields: list[str], log: list[str], receipts: list[str]
) -> bool:
    """With its job and index entries. False if it is there."""
    plan, stored = Plan(), dict(zip(fields[::2], fields[1::2], strict=True))
    plan.require(keys.game(game_id), "stamp", "")
    plan.write("HSET", keys.game(game_id), *fields)
    plan.write_all("RPUSH", keys.log(game_id), log)
    plan.write_all("HSET", keys.receipts(game_id), receipts)
    try:
        codec.check_format(stored["format"])
        origin = codec.decode_origin(stored["origin"])
        table = replay(origin, log_codec.decode_log(origin, [text.encode() for text in log]))
    except codec.DAMAGE:
        logs.write("warning", "Restoring a game that is damaged", game_id=game_id)
    else:
        # Nothing tells since when the players have been kept from it, so none of the time counts.
        if table.deadline is not None and table.changed_at < clock.now():
            table.outages = ((table.changed_at, clock.now()),)
        plan_snapshot(plan, table, store.game_ttl)
        turn_jobs.plan_update(plan, None, table)
        listing.plan_update(plan, None, table)
    return plan.commit(store.client)
