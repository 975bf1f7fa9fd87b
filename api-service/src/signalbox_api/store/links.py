"""Keeps the links of a removed game to its rematches, so that its series stays in one piece."""

import orjson

from ..model.table import Table
from . import codec, keys
from .client import Client
from .plan import Plan

Links = tuple[str | None, tuple[str, ...]]  # `rematch_of` and `rematch_ids`


def plan_keep(plan: Plan, table: Table) -> None:
    earlier, later = table.origin.rematch_of, table.rematch_ids
    if len(later) + bool(earlier) > 1:
        plan_write(plan, table.origin.id, codec.encode((earlier, later)))


def plan_write(plan: Plan, game_id: str, text: str) -> None:
    plan.write("HSET", keys.links(keys.bucket_of(game_id)), game_id, text)


def load(client: Client, game_id: str) -> Links:
    key = keys.links(keys.bucket_of(game_id))
    text = client.call(key, "HGET", key, game_id)
    links: Links = codec.tupled(orjson.loads(text)) if text else (None, ())
    return links
