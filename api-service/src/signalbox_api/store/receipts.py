"""Stores receipts, by which the repeat of a request with an idempotency key is recognised."""

from .. import clock
from ..model.change import Change
from ..model.table import Table
from . import keys
from .client import Client
from .plan import Plan

_MOST_IDLE_RECEIPTS = 1000  # in one game, of requests that added nothing to its log


def load_create_receipt(client: Client, receipt_id: str) -> bytes | None:
    key = keys.create_receipt(receipt_id)
    receipt: bytes | None = client.call(key, "HGET", key, "receipt")
    return receipt


def plan_create_receipt(plan: Plan, receipt_id: str, text: str) -> None:
    key = keys.create_receipt(receipt_id)
    plan.require(key, "receipt", "")
    plan.write("HSET", key, "receipt", text)
    plan.expire(key, clock.now() + clock.DAY)


def plan_receipt(plan: Plan, change: Change, receipt_id: str, text: str) -> None:
    if change.before is None and not change.table.origin.lookup_key:
        plan_create_receipt(plan, receipt_id, text)
        return
    key = keys.receipts(change.table.origin.id)
    plan.require(key, receipt_id, "")
    plan.write("HSET", key, receipt_id, text)


def has_room(client: Client, table: Table) -> bool:
    key = keys.receipts(table.origin.id)
    count: int = client.call(key, "HLEN", key)
    return count < table.version + _MOST_IDLE_RECEIPTS
