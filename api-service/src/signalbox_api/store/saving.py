"""Plans the writes that store a table: its log, its snapshot, and all that follows from them."""

import secrets

from ..model.change import Change
from ..model.table import Table
from . import codec, game_log, keys, listing, log_codec, outbox, turn_jobs
from .client import Client
from .expiry import expiry_of
from .plan import Plan


def plan_for(table: Table) -> Plan:
    """A plan that does nothing if the game has changed since this table was loaded."""
    plan = Plan()
    plan.require(keys.game(table.origin.id), "stamp", table.stamp)
    return plan


def plan_game(plan: Plan, table: Table, log: list[str] | None, ttl: int | None) -> None:
    """A whole game, with its job and index entries. Without `log`, the stored one stays."""
    _plan_origin(plan, table)
    if log is not None:
        game_log.plan_replace(plan, table, log)
    _plan_table(plan, None, table, ttl)


def plan_change(client: Client, plan: Plan, change: Change, ttl: int | None) -> None:
    before, table, origin = change.before, change.table, change.table.origin
    texts = [log_codec.encode_entry(origin, entry) for entry in change.entries]
    if before is None or before.origin is not origin:
        _plan_origin(plan, table)
    if before and change.rewritten_log is None:
        game_log.plan_append(client, plan, change, texts)
    else:
        earlier = [log_codec.encode_entry(origin, entry) for entry in change.rewritten_log or ()]
        game_log.plan_replace(plan, table, earlier + texts)
    _plan_table(plan, before, table, ttl)
    if change.erasure:
        outbox.plan_scrub(client, plan, origin.id, change.erasure.from_webhook)
    for message_id, body in change.webhooks:
        outbox.plan_send(plan, origin, message_id, dict(body), change.at)
    message = ""
    if before and not change.unlogged:
        # With the entries, a worker that has the table before them need not load the game.
        message = "\n".join([before.stamp, table.stamp, str(table.expires_at or ""), *texts])
    plan.announce(keys.game(origin.id), message)


def _plan_origin(plan: Plan, table: Table) -> None:
    key, text = keys.game(table.origin.id), codec.encode_origin(table.origin)
    plan.write("HSET", key, "format", str(codec.FORMAT), "origin", text)


def _plan_table(plan: Plan, before: Table | None, table: Table, ttl: int | None) -> None:
    plan_snapshot(plan, table, ttl)
    turn_jobs.plan_update(plan, before, table)
    listing.plan_update(plan, before, table)


def plan_snapshot(plan: Plan, table: Table, ttl: int | None) -> None:
    """Gives the table its new stamp and expiry."""
    # A version could come twice, after a failover or a restore. A random stamp cannot.
    table.stamp = secrets.token_hex(8)
    table.expires_at = expiry_of(table, ttl)
    snapshot, checksum = codec.encode_snapshot(table)
    values = ("stamp", table.stamp, "snapshot", snapshot, "checksum", checksum)
    plan.write("HSET", keys.game(table.origin.id), *values)
    for part in keys.of_game(table.origin.id):
        plan.expire(part, table.expires_at)
