"""Webhook messages that their receivers have not taken yet.

They are kept by game, so that a user can be erased from them. A job in a queue only names one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import orjson

from ..model.origin import Origin
from . import codec, keys
from .client import Client
from .plan import Plan
from .queues import Kind, Queue, Queues, plan_add, plan_drop, plan_release

KINDS = (Kind.WEBHOOKS, Kind.NEW_WEBHOOKS, Kind.WEBHOOK_RETRIES)

Body = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Delivery:
    """As text it is also a job of the unsorted queue `webhooks`, and a line of a backup."""

    id: str
    owner: str
    body: str
    queued_at: int

    @classmethod
    def decode(cls, text: str | bytes) -> "Delivery":
        fields = orjson.loads(text)
        return cls(fields["id"], fields["owner"], fields["body"], fields["queued_at"])


def _outbox(game_id: str) -> str:
    """A hash: message id -> delivery. It outlasts its game."""
    return keys.in_bucket(keys.bucket_of(game_id), f"outbox:{game_id}")


def _place(job: str) -> tuple[str, str]:
    """The key and the field of a job's delivery."""
    game_id, _, message_id = job.partition(":")
    return _outbox(game_id), message_id


def plan_send(plan: Plan, origin: Origin, message_id: str, body: Body, at: int) -> None:
    assert origin.owner
    _plan_keep(plan, origin.id, Delivery(message_id, origin.owner, codec.encode(body), at))


def _plan_keep(plan: Plan, game_id: str, delivery: Delivery) -> None:
    queue = Queue(keys.bucket_of(game_id), Kind.NEW_WEBHOOKS, delivery.owner)
    plan.write("HSET", _outbox(game_id), delivery.id, codec.encode(delivery))
    plan_add(plan, queue, f"{game_id}:{delivery.id}", delivery.queued_at)


def plan_scrub(client: Client, plan: Plan, game_id: str, scrub: Callable[[Body], Body]) -> None:
    """Rewrite the game's waiting messages. The plan fails if one is delivered in the meantime."""

    def scrubbed(delivery: Delivery) -> Delivery:
        return replace(delivery, body=codec.encode(scrub(orjson.loads(delivery.body))))

    # Messages move from the unsorted queue to the outbox, so this order misses none.
    unsorted, key = Queue(keys.bucket_of(game_id), Kind.WEBHOOKS), _outbox(game_id)
    for job in _scan(client, unsorted, f"*msg_{game_id}_*"):
        plan_drop(plan, unsorted, job)
        _plan_keep(plan, game_id, scrubbed(Delivery.decode(job)))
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


def sort(client: Client, queue: Queue, job: str) -> None:
    """Take over a message that release 0.1.0 has queued, or a restore."""
    delivery, plan = Delivery.decode(job), Plan()
    game_id = orjson.loads(delivery.body)["data"]["game_id"]
    plan.require(_outbox(game_id), delivery.id, "")  # One that is there may have been scrubbed.
    _plan_keep(plan, game_id, delivery)
    plan_drop(plan, queue, job)
    plan_release(plan, queue.bucket, job)
    if not plan.commit(client):
        Queues(client).finish(queue, job)


def export(client: Client) -> Iterator[tuple[str, str]]:
    """Each waiting message, with its bucket, as a job for the unsorted queue."""
    # Messages only move to later kinds, so in this order none slips past.
    seen = set()
    for kind in KINDS:
        for queue in Queues(client).in_use():
            for job in _scan(client, queue, "*") if queue.kind == kind else ():
                delivery = Delivery.decode(job) if kind.unsorted else load(client, job)
                if delivery and delivery.id not in seen:
                    seen.add(delivery.id)
                    yield queue.bucket, codec.encode(delivery)


def _scan(client: Client, queue: Queue, pattern: str) -> Iterator[str]:
    key, cursor = queue.key, b"0"
    while True:
        cursor, found = client.call(key, "ZSCAN", key, cursor, "MATCH", pattern, "COUNT", 1000)
        yield from (job.decode() for job in found[::2])
        if cursor == b"0":
            return
