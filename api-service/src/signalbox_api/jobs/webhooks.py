"""Delivers each webhook at least once, and decides when to try again."""

import random
import time
from collections import defaultdict
from collections.abc import Mapping

from .. import clock, logs
from ..settings import Webhook
from ..store import outbox
from ..store.queues import Kind, Queue
from ..store.store import Store
from .backoff import Backoff
from .sender import Failure, Sender

MOST_AT_ONCE = 384  # for each of the two lanes, within the usual limit of 1,024 open files
_LONGEST_PAUSE_MS = 600_000
_LONGEST_RETRY_AFTER_SECONDS = 6 * 3600
_GIVE_UP_AFTER_MS = 3 * clock.DAY


class Courier:
    def __init__(self, store: Store, webhooks: Mapping[str, Webhook]) -> None:
        self._store = store
        self._webhooks = webhooks
        self._sender = Sender(len(webhooks))
        self._fair_share = max(1, MOST_AT_ONCE // max(1, len(webhooks)))
        # By owner. Retries have their own, so that messages which always fail hold up no new one.
        self._backoffs: defaultdict[str, dict[Kind, Backoff]] = defaultdict(
            lambda: {Kind.NEW_WEBHOOKS: Backoff(), Kind.WEBHOOK_RETRIES: Backoff()}
        )

    def share(self, kind: Kind, owner: str) -> int:
        """How many of the owner's messages may be under way. It always leaves others theirs."""
        return min(self._fair_share, self._backoffs[owner][kind].window())

    def deliver(self, queue: Queue, job: str) -> None:
        client = self._store.client
        delivery = outbox.load(client, job)
        failure = self._attempt(queue, delivery) if delivery else None
        if delivery is None or failure is None:
            outbox.remove(client, queue, job)
            return
        facts = {"webhook_id": delivery.id, "key_name": delivery.owner, "cause": failure.cause}
        if _expired(delivery):
            logs.write("error", "Gave up on a webhook", **facts)
            self._store.counters.add_one("webhooks_abandoned")
            outbox.remove(client, queue, job)
            return
        logs.write("warning", "A webhook failed and will be tried again", **facts)
        # To wait as long again as the message is old doubles the pauses.
        age = clock.now() - delivery.queued_at
        pause = min(max(1000, age), _LONGEST_PAUSE_MS) * random.uniform(0.5, 1)
        outbox.retry(client, queue, job, clock.now() + int(max(pause, 1000 * failure.retry_after)))

    def _attempt(self, queue: Queue, delivery: outbox.Delivery) -> Failure | None:
        backoffs, started = self._backoffs[queue.owner], time.monotonic()
        if backoffs[queue.kind].failing and _expired(delivery):
            # At one attempt for each pause, old messages would pile up for ever.
            return Failure("the receiver is still failing")
        if webhook := self._webhooks.get(delivery.owner):
            failure = self._sender.post(webhook, delivery)
        else:
            failure = Failure("the key has no webhook setting here")
        if failure is None:
            for backoff in backoffs.values():
                backoff.succeeded()
            return None
        asked = min(failure.retry_after, _LONGEST_RETRY_AFTER_SECONDS)
        for backoff in backoffs.values():
            backoff.wait(asked)
        if failure.of_receiver:
            backoffs[queue.kind].failed(started)
        self._store.counters.add_one("webhook_failures")
        return failure._replace(retry_after=asked)


def _expired(delivery: outbox.Delivery) -> bool:
    return clock.now() - delivery.queued_at > _GIVE_UP_AFTER_MS
