"""Plans the writes that store a table: its log, its snapshot, and all that follows from them."""

import secrets

from ..model.change import Change
from ..model.table import Table
from . import codec, deletions, game_log, keys, listing, log_codec, outbox, turn_jobs
from .client import Client
from .plan import Plan
from .rewriting import plan_rewrite


def plan_for(table: Table) -> Plan:
    """A plan that does nothing if the game has changed since this table was loaded."""
    plan = Plan()
    plan.require(keys.game(table.origin.id), "stamp", table.stamp)
    return plan


def plan_game(plan: Plan, table: Table) -> None:
    """A game with its job and index entries, but without its log."""
    _plan_origin(plan, table)
    _plan_table(plan, None, table)


def plan_change(client: Client, plan: Plan, change: Change) -> None:
    before, table, origin = change.before, change.table, change.table.origin
    texts = [log_codec.encode_entry(origin, entry) for entry in change.entries]
    if before is None and origin.owner and origin.lookup_key:
        plan.require_absent(listing.lookup_index(origin.owner, origin.lookup_key))
    if before is None or before.origin is not origin:
        _plan_origin(plan, table)
    if before and change.rewritten_log is None:
        game_log.plan_append(client, plan, change, texts)
    else:
        earlier = [log_codec.encode_entry(origin, entry) for entry in change.rewritten_log or ()]
        game_log.plan_replace(plan, table, earlier + texts)
    _plan_table(plan, before, table)
    if change.erasure:
        plan_rewrite(plan, keys.bucket_of(origin.id))
        deletions.plan_note(plan, origin.id, str(table.erasures))
        outbox.plan_scrub(client, plan, origin.id, change.erasure.from_webhook)
    for message_id, body in change.webhooks:
        outbox.plan_send(plan, origin, message_id, dict(body), change.at)
    message = ""
    if before and not change.unlogged:
        # With the entries, a worker that has the table before them need not load the game.
        message = "\n".join([before.stamp, table.stamp, *texts])
    plan.announce(keys.game(origin.id), message)


def _plan_origin(plan: Plan, table: Table) -> None:
    key, text = keys.game(table.origin.id), codec.encode_origin(table.origin)
    plan.write("HSET", key, "format", str(codec.FORMAT), "origin", text)


def _plan_table(plan: Plan, before: Table | None, table: Table) -> None:
    plan_snapshot(plan, table)
    turn_jobs.plan_update(plan, before, table)
    listing.plan_update(plan, before, table)


def plan_snapshot(plan: Plan, table: Table) -> None:
    """Gives the table its new stamp."""
    # A version could come twice, after a failover or a restore. A random stamp cannot.
    table.stamp = secrets.token_hex(8)
    snapshot, checksum = codec.encode_snapshot(table)
    values = ("stamp", table.stamp, "snapshot", snapshot, "checksum", checksum)
    plan.write("HSET", keys.game(table.origin.id), *values)
