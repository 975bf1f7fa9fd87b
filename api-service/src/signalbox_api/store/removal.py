"""Plans the removal of a game, with its job and its index entries."""

from .. import clock
from ..model.table import Table
from . import keys, links, listing, turn_jobs
from .client import Client
from .plan import Plan
from .rewriting import plan_rewrite


def plan_removal(client: Client, game_id: str, table: Table | None) -> Plan:
    """Delete a game as it was loaded or, given no table, what is left of one that has gone."""
    plan, key = Plan(), keys.game(game_id)
    plan.require(key, "stamp", table.stamp if table else "")
    for part in keys.of_game(game_id):
        plan.write("DEL", part)
    turn_jobs.plan_removal(plan, game_id, table)
    listing.plan_removal(client, plan, game_id)
    if table:
        links.plan_keep(plan, table)
    if table and table.origin.receipt_id:
        plan.expire(keys.create_receipt(table.origin.receipt_id), clock.now() + clock.DAY)
    plan_rewrite(plan, keys.bucket_of(game_id))
    plan.announce(key)
    return plan
