"""The indexes that list an API key's games, by status and by user, without a scan."""

import re

import orjson

from ..model.table import Table
from . import codec, keys
from .client import Client
from .plan import Plan

CURSOR = re.compile("[0-9]{13}" + keys.GAME_ID.pattern)


def _member(table: Table) -> str:
    return f"{table.origin.created_at:013}{table.origin.id}"


def _indexes(table: Table | None) -> set[str]:
    if table is None or (owner := table.origin.owner) is None:
        return set()
    status = table.status
    subsets: list[tuple[str | None, str]] = [(None, "all"), (None, status)]
    for number, seat in enumerate(table.seats):
        if seat.external_id is not None:
            subsets += (seat.external_id, "all"), (seat.external_id, status)
            if number in table.to_act and not seat.bot:
                subsets.append((seat.external_id, "to_act"))
    bucket = keys.bucket_of(table.origin.id)
    return {keys.index(bucket, owner, user, subset) for user, subset in subsets}


def plan_update(plan: Plan, before: Table | None, table: Table) -> None:
    old, new = _indexes(before), _indexes(table)
    if old == new:
        return
    game_id, member = table.origin.id, _member(table)
    for index in old - new:
        plan.write("ZREM", index, member)
    for index in new - old:
        plan.write("ZADD", index, "0", member)
    entries = codec.encode([member, sorted(new)])
    plan.write("HSET", keys.listed(keys.bucket_of(game_id)), game_id, entries)


def plan_removal(client: Client, plan: Plan, game_id: str) -> None:
    listed = keys.listed(keys.bucket_of(game_id))
    if entries := client.call(listed, "HGET", listed, game_id):
        member, indexes = orjson.loads(entries)
        for index in indexes:
            plan.write("ZREM", index, member)
        plan.write("HDEL", listed, game_id)


def find_page(
    client: Client, owner: str, user: str | None, subset: str, cursor: str | None, limit: int
) -> tuple[list[str], str | None]:
    """The ids of a page of games, newest first, and the cursor of the next page."""
    span = (f"({cursor}" if cursor else "+", "-", "LIMIT", 0, limit + 1)
    indexes = [keys.index(bucket, owner, user, subset) for bucket in keys.BUCKETS]
    found = client.call_each([("ZREVRANGEBYLEX", index, *span) for index in indexes])
    members = sorted((member.decode() for part in found for member in part), reverse=True)
    following = members[limit - 1] if len(members) > limit else None
    return [member[13:] for member in members[:limit]], following
