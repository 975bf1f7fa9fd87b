"""The queues of background work. A job is leased, not taken, so a dead process loses none."""

from dataclasses import dataclass

import orjson

from .. import clock
from . import codec, keys
from .client import Client, Script
from .plan import Plan

_CLAIM = Script("claim")

TURN_QUEUES = tuple(keys.turns(bucket) for bucket in keys.BUCKETS)
WEBHOOK_QUEUES = tuple(keys.webhooks(bucket) for bucket in keys.BUCKETS)


@dataclass(frozen=True, slots=True)
class Delivery:
    """A webhook message that its receiver has not taken yet."""

    id: str
    owner: str
    body: str
    queued_at: int
    failures: int = 0

    @classmethod
    def decode(cls, job: str) -> "Delivery":
        return cls(**orjson.loads(job))


class Queues:
    def __init__(self, client: Client) -> None:
        self._client = client

    def next_due(self, queues: tuple[str, ...]) -> dict[str, int]:
        """When each queue's first job is due. Empty queues are left out."""
        firsts = self._client.call_each([("ZRANGE", q, 0, 0, "WITHSCORES") for q in queues])
        return {q: int(float(first[1])) for q, first in zip(queues, firsts, strict=True) if first}

    def claim(self, queue: str, most: int, lease_ms: int) -> tuple[list[str], int | None]:
        """Jobs that are due, and when the queue's next one is."""
        now = clock.now()
        jobs, following = self._client.run(_CLAIM, [queue], [now, now + lease_ms, most])
        return [job.decode() for job in jobs], following and int(float(following))

    def finish(self, queue: str, job: str) -> None:
        self._client.call(queue, "ZREM", queue, job)

    def put_off(self, queue: str, job: str, delivery: Delivery, due: int) -> None:
        plan = Plan()
        plan.schedule(queue, codec.encode(delivery), due)
        plan.write("ZREM", queue, job)
        plan.commit(self._client)

    def waiting_webhooks(self) -> int:
        return sum(self._client.call_each([("ZCARD", queue) for queue in WEBHOOK_QUEUES]))
