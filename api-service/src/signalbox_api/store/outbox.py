"""Webhook messages that their receivers have not taken yet.

They are kept by game, so that a user can be erased from them. A job in a queue only names one.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import orjson

from ..model.origin import Origin
from . import codec, keys
from .client import Client
from .plan import Plan
from .queues import Kind, Queue, plan_add, plan_drop, plan_release

KINDS = (Kind.NEW_WEBHOOKS, Kind.WEBHOOK_RETRIES)

Body = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Delivery:
    """A message, as an outbox and a backup hold it."""

    id: str
    owner: str
    body: str
    queued_at: int

    @classmethod
    def decode(cls, text: str | bytes) -> "Delivery":
        fields = orjson.loads(text)
        delivery = cls(fields["id"], fields["owner"], fields["body"], fields["queued_at"])
        if not keys.GAME_ID.fullmatch(delivery.game_id):
            raise ValueError("The message names no game.")
        return delivery

    @property
    def game_id(self) -> str:
        return self.id.split("_")[1]


def _place(job: str) -> tuple[str, str]:
    """The key and the field of a job's delivery."""
    game_id, _, message_id = job.partition(":")
    return keys.outbox(game_id), message_id


def plan_send(plan: Plan, origin: Origin, message_id: str, body: Body, at: int) -> None:
    assert origin.owner
    # After a restore or a failover a version comes again, and its messages are new ones.
    unique_id = f"{message_id}_{secrets.token_hex(6)}"
    plan_keep(plan, Delivery(unique_id, origin.owner, codec.encode(body), at))


def plan_keep(plan: Plan, delivery: Delivery) -> None:
    game_id = delivery.game_id
    queue = Queue(keys.bucket_of(game_id), Kind.NEW_WEBHOOKS, delivery.owner)
    plan.write("HSET", keys.outbox(game_id), delivery.id, codec.encode(delivery))
    plan_add(plan, queue, f"{game_id}:{delivery.id}", delivery.queued_at)


def plan_scrub(client: Client, plan: Plan, game_id: str, scrub: Callable[[Body], Body]) -> None:
    """Rewrite the game's waiting messages. The plan fails if one is delivered in the meantime."""

    def scrubbed(delivery: Delivery) -> Delivery:
        return replace(delivery, body=codec.encode(scrub(orjson.loads(delivery.body))))

    key = keys.outbox(game_id)
    for text in client.call(key, "HVALS", key):
        delivery = Delivery.decode(text)
        if (clean := scrubbed(delivery)) != delivery:
            plan.require(key, delivery.id, text.decode())
            plan.write("HSET", key, delivery.id, codec.encode(clean))


def load(client: Client, job: str) -> Delivery | None:
    key, field = _place(job)
    text = client.call(key, "HGET", key, field)
    return None if text is None else Delivery.decode(text)


def remove(client: Client, queue: Queue, job: str) -> None:
    plan = Plan()
    plan.write("HDEL", *_place(job))
    plan_drop(plan, queue, job)
    plan_release(plan, queue.bucket, job)
    plan.commit(client)


def retry(client: Client, queue: Queue, job: str, due: int) -> None:
    plan = Plan()
    plan_drop(plan, queue, job)
    plan_release(plan, queue.bucket, job)
    plan_add(plan, queue._replace(kind=Kind.WEBHOOK_RETRIES), job, due)
    plan.commit(client)
