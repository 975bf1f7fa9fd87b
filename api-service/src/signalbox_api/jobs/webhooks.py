"""Delivers webhooks at least once, signed as the Standard Webhooks specification says."""

import hmac
import random
from base64 import b64encode
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from .. import __version__, clock, logs
from ..settings import Webhook
from ..store.queues import Delivery
from ..store.store import Store
from ..time_limit import TimeLimit

TIME_LIMIT_SECONDS = 10
_LONGEST_PAUSE_MS = 600_000
_GIVE_UP_AFTER_MS = 3 * clock.DAY


def deliver(store: Store, webhooks: Mapping[str, Webhook], queue: str, job: str) -> None:
    delivery = Delivery.decode(job)
    webhook = webhooks.get(delivery.owner)
    failure = _post(webhook, delivery) if webhook else "the key has no webhook setting here"
    if failure is None:
        store.queues.finish(queue, job)
        return
    facts = {"webhook_id": delivery.id, "key_name": delivery.owner, "cause": failure}
    store.counters.add_one("webhook_failures")
    if clock.now() - delivery.queued_at > _GIVE_UP_AFTER_MS:
        logs.write("error", "Gave up on a webhook", **facts)
        store.counters.add_one("webhooks_abandoned")
        store.queues.finish(queue, job)
        return
    logs.write("warning", "A webhook failed and will be tried again", **facts)
    pause = min(1000 * 2**delivery.failures, _LONGEST_PAUSE_MS) * random.uniform(0.5, 1)
    again = replace(delivery, failures=delivery.failures + 1)
    store.queues.put_off(queue, job, again, clock.now() + int(pause))


def _post(webhook: Webhook, delivery: Delivery) -> str | None:
    """Why it failed, or None. A redirect is a failure: only the operator chooses the address."""
    url = urlsplit(webhook.url)
    target = (url.path or "/") + (f"?{url.query}" if url.query else "")
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    try:
        with TimeLimit(TIME_LIMIT_SECONDS), closing(connect(url.netloc)) as link:
            link.request("POST", target, delivery.body.encode(), _headers(webhook, delivery))
            status = link.getresponse().status
    except (OSError, HTTPException) as error:
        return type(error).__name__
    return None if 200 <= status < 300 else f"status {status}"


def _headers(webhook: Webhook, delivery: Delivery) -> dict[str, str]:
    timestamp = str(clock.now() // 1000)
    signed = f"{delivery.id}.{timestamp}.{delivery.body}".encode()
    signatures = (b64encode(hmac.digest(key, signed, "sha256")).decode() for key in webhook.secrets)
    return {
        "Content-Type": "application/json",
        "User-Agent": f"Signalbox/{__version__}",
        "webhook-id": delivery.id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
    }
