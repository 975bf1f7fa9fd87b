"""Plans the writes that store a table: its log, its snapshot, and all that follows from them."""

import secrets

from .. import clock
from ..model.change import Change
from ..model.table import Table
from . import codec, keys, listing, log_codec, outbox, turn_jobs
from .client import Client
from .plan import Plan

# A finished game's log is packed if it is longer than this. Most are shorter, and stay at format 1.
_WORTH_PACKING_BYTES = 24_000


def plan_for(table: Table) -> Plan:
    """A plan that does nothing if the game has changed since this table was loaded."""
    plan = Plan()
    plan.require(keys.game(table.origin.id), "stamp", table.stamp)
    return plan


def plan_change(client: Client, plan: Plan, change: Change, ttl: int | None) -> None:
    before, table, origin = change.before, change.table, change.table.origin
    key, rewritten = keys.game(origin.id), change.rewritten_log is not None
    needs_format_2 = any(map(log_codec.needs_format_2, change.entries))
    if before is None or rewritten:
        text, extra, needed = codec.encode_origin(origin)
        plan.write("HSET", key, "format", str(needed), "origin", text, "origin_extra", extra)
    texts = [log_codec.encode_entry(origin, entry) for entry in change.entries]
    if _plan_log(client, plan, change, texts) or needs_format_2:
        plan.write("HSET", key, "format", "2")
    plan_snapshot(plan, table, ttl)
    turn_jobs.plan_update(plan, before, table)
    listing.plan_update(plan, before, table)
    if change.erasure:
        outbox.plan_scrub(client, plan, origin.id, change.erasure.from_webhook)
    for message_id, body in change.webhooks:
        outbox.plan_send(plan, origin, message_id, dict(body), change.at)
    if before is None or rewritten:
        plan.announce(key)
    else:  # With the entries, a worker that has the table before them need not load the game.
        plan.announce(
            key, "\n".join([before.stamp, table.stamp, str(table.expires_at or ""), *texts])
        )


def _plan_log(client: Client, plan: Plan, change: Change, texts: list[str]) -> bool:
    """Whether the log is packed."""
    before, table, key = change.before, change.table, keys.log(change.table.origin.id)
    rewrites, earlier = change.rewritten_log is not None, []
    if change.rewritten_log is not None:
        earlier = [log_codec.encode_entry(table.origin, entry) for entry in change.rewritten_log]
    elif table.outcome and before and not before.outcome and before.version > log_codec.BLOCK:
        earlier = [text.decode(errors="replace") for text in client.call(key, "LRANGE", key, 0, -1)]
    whole = earlier + texts
    packs = table.outcome is not None and sum(map(len, whole)) > _WORTH_PACKING_BYTES
    packs = packs and len(whole) == table.version
    if packs or rewrites:
        plan.write("DEL", key)
    plan.write_all("RPUSH", key, log_codec.pack(whole) if packs else whole if rewrites else texts)
    return packs


def plan_snapshot(plan: Plan, table: Table, ttl: int | None) -> None:
    """Gives the table its new stamp and expiry."""
    # A version could come twice, after a failover or a restore. A random stamp cannot.
    table.stamp = secrets.token_hex(8)
    table.expires_at = None
    if ttl is not None:
        table.expires_at = max(clock.now() + ttl, (table.deadline or 0) + _margin(ttl))
    snapshot, checksum, extra = codec.encode_snapshot(table)
    values = ("snapshot", snapshot, "checksum", checksum, "snapshot_extra", extra)
    plan.write("HSET", keys.game(table.origin.id), "stamp", table.stamp, *values)
    for part in keys.of_game(table.origin.id):
        plan.expire(part, table.expires_at)


def expires_too_soon(table: Table, ttl: int | None) -> bool:
    deadline, expiry = table.deadline, table.expires_at
    return deadline is not None and expiry is not None and expiry < deadline + _margin(ttl) // 2


def _margin(ttl: int | None) -> int:
    """How long a game outlasts its deadline, at least."""
    return min(ttl or clock.DAY, clock.DAY)


def plan_create_receipt(plan: Plan, receipt_id: str, text: str) -> None:
    key = keys.create_receipt(receipt_id)
    plan.require(key, "receipt", "")
    plan.write("HSET", key, "receipt", text)
    plan.expire(key, clock.now() + clock.DAY)
