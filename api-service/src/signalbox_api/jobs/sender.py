"""Posts webhooks, signed as the Standard Webhooks specification says."""

import hmac
import ssl
from base64 import b64encode
from contextlib import suppress
from typing import NamedTuple

from urllib3 import BaseHTTPResponse, PoolManager, Retry
from urllib3.exceptions import HTTPError

from .. import __version__, clock
from ..ascii_json import to_ascii
from ..settings import Webhook
from ..store.outbox import Delivery
from ..time_limit import TimeLimit

_TIME_LIMIT_SECONDS = 15
_LONGEST_REPLY = 65_536
_IDLE_CONNECTIONS = 64
# The receiver works, and objects to this one message.
_ABOUT_THE_MESSAGE = (400, 409, 413, 422)


class Failure(NamedTuple):
    cause: str
    of_receiver: bool = True
    retry_after: float = 0


class Sender:
    """Keeps its connections, and one TLS context: to load the CA bundle takes tens of ms."""

    def __init__(self, receivers: int) -> None:
        context = ssl.create_default_context()
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # It refuses many a private CA.
        self._pools = PoolManager(
            max(1, receivers), maxsize=_IDLE_CONNECTIONS, ssl_context=context, retries=False
        )

    def post(self, webhook: Webhook, delivery: Delivery) -> Failure | None:
        """A redirect is a failure, and so is 410: only the operator chooses the address."""
        body = to_ascii(delivery.body.encode())  # Some receivers decode it before they check it.
        try:
            with TimeLimit(_TIME_LIMIT_SECONDS):
                reply = self._pools.request(
                    "POST",
                    webhook.url,
                    body=body,
                    headers=_headers(webhook, delivery.id, body),
                    redirect=False,
                    preload_content=False,
                )
        except (OSError, HTTPError) as error:
            return Failure(type(error).__name__)  # Its text may quote the address.
        _let_go(reply)
        if 200 <= reply.status < 300:
            return None
        of_receiver = reply.status not in _ABOUT_THE_MESSAGE
        return Failure(f"status {reply.status}", of_receiver, _retry_after(reply))


def _let_go(reply: BaseHTTPResponse) -> None:
    """The connection can serve again once the body is read. A long or slow one is not worth it."""
    with suppress(OSError, HTTPError), TimeLimit(1):
        reply.read(_LONGEST_REPLY, decode_content=False)
    reply.close()
    reply.release_conn()


def _retry_after(reply: BaseHTTPResponse) -> float:
    try:
        return Retry().get_retry_after(reply) or 0
    except (HTTPError, ValueError, OverflowError):
        return 0


def _headers(webhook: Webhook, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(clock.now() // 1000)
    signed = f"{message_id}.{timestamp}.".encode() + body
    signatures = (b64encode(hmac.digest(key, signed, "sha256")).decode() for key in webhook.secrets)
    login = {"Authorization": f"Basic {b64encode(webhook.login).decode()}"} if webhook.login else {}
    return {
        **login,
        "Content-Type": "application/json",
        "User-Agent": f"Signalbox/{__version__}",
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
    }
