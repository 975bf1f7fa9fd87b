"""The queues of background work: one for each bucket, kind of job and owner.

A queue is a sorted set of job -> when it is due. A job is leased, not taken, so a dead process
loses none. The lease is kept apart, so the job keeps its place and its true age.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from .. import clock
from . import keys
from .client import Client, Script
from .plan import Plan

_CLAIM = Script("claim")
_RENEW = Script("renew")

LEASE_MS = 3000


class Kind(StrEnum):
    DEADLINES = "deadlines"
    AWAITED_BOTS = "awaited_bots"  # in games that a person plays
    AWAITED_SLOW_BOTS = "awaited_slow_bots"
    UNATTENDED_BOTS = "unattended_bots"
    UNATTENDED_SLOW_BOTS = "unattended_slow_bots"
    NEW_WEBHOOKS = "new_webhooks"
    WEBHOOK_RETRIES = "webhook_retries"
    TURN_RETRIES = "turn_retries"  # games whose job has failed

    @property
    def timed(self) -> bool:
        """Other jobs are due at once, whatever their score, so no wrong clock can hold them."""
        return self in (Kind.DEADLINES, Kind.TURN_RETRIES, Kind.WEBHOOK_RETRIES)


class Queue(NamedTuple):
    bucket: str
    kind: Kind
    owner: str = ""  # the name of an API key, or empty for all games without one

    @property
    def key(self) -> str:
        return keys.in_bucket(self.bucket, f"queue:{self.kind}:{self.owner}")

    @classmethod
    def from_key(cls, key: str) -> "Queue | None":
        """None for a queue of a later release."""
        _, tag, name = key.split(":", 2)
        kind, _, owner = name.removeprefix("queue:").partition(":")
        try:
            return cls(tag.strip("{}"), Kind(kind), owner)
        except ValueError:
            return None


class Claim(NamedTuple):
    jobs: list[str]
    following: int | None  # the score of the first job that is not leased
    held_ms: int | None  # until the first lease runs out


def _register(bucket: str) -> str:
    """A sorted set: a queue that may have jobs -> a time before which none of them is due.

    A new job can bring that time forward, and a claim puts it right. So a sweep reads no queue.
    """
    return keys.in_bucket(bucket, "queues")


def _leases(bucket: str) -> str:
    """A sorted set: job -> when its lease ends."""
    return keys.in_bucket(bucket, "leases")


def plan_add(plan: Plan, queue: Queue, job: str, due: int) -> None:
    plan.schedule(queue.key, job, due)
    plan.write("ZADD", _register(queue.bucket), "LT", str(due), queue.key)


def plan_drop(plan: Plan, queue: Queue, job: str) -> None:
    plan.write("ZREM", queue.key, job)


def plan_tidy(plan: Plan, queue: Queue) -> None:
    """Take the queue out of the register if it is empty, as its next claim would."""
    plan.write("UNLIST", _register(queue.bucket), queue.key)


def plan_release(plan: Plan, bucket: str, job: str) -> None:
    plan.write("ZREM", _leases(bucket), job)


class Queues:
    def __init__(self, client: Client) -> None:
        self._client = client

    def in_use(self) -> dict[Queue, int]:
        """Every queue that may have a job, with a time before which none of them is due."""
        reads = [("ZRANGE", _register(bucket), 0, -1, "WITHSCORES") for bucket in keys.BUCKETS]
        return {
            queue: int(float(score))
            for found in self._client.call_each(reads)
            for key, score in zip(found[::2], found[1::2], strict=True)
            if (queue := Queue.from_key(key.decode()))
        }

    def first_due(self) -> dict[Queue, int | None]:
        """The score of each queue's first job, leased or not. None if it has just run empty."""
        queues = self.in_use()
        firsts = self._client.call_each([("ZRANGE", q.key, 0, 0, "WITHSCORES") for q in queues])
        return {
            queue: int(float(first[1])) if first else None
            for queue, first in zip(queues, firsts, strict=True)
        }

    def count(self, queues: Iterable[Queue]) -> int:
        return sum(self._client.call_each([("ZCARD", queue.key) for queue in queues]))

    def claim(self, queue: Queue, most: int) -> Claim:
        names = [queue.key, _leases(queue.bucket), _register(queue.bucket)]
        arguments = [clock.now(), most, LEASE_MS, int(queue.kind.timed)]
        jobs, following, held_ms = self._client.run(_CLAIM, names, arguments)
        return Claim([job.decode(errors="replace") for job in jobs], following, held_ms)

    def renew(self, bucket: str, jobs: Sequence[str]) -> None:
        self._client.run(_RENEW, [_leases(bucket)], [LEASE_MS, *jobs])

    def finish(self, queue: Queue, job: str) -> None:
        plan = Plan()
        plan_drop(plan, queue, job)
        plan_release(plan, queue.bucket, job)
        plan.commit(self._client)
