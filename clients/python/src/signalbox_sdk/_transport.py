"""Turns a call into requests: credentials, one idempotency key, and retries."""

import json
import logging
import math
import os
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

import httpx

from ._calls import Call, json_form
from ._errors import (
    RateLimited,
    SignalboxError,
    Silent,
    Unavailable,
    Unreachable,
    WaitTimeout,
    error_for,
    read_json,
    unreadable,
)
from ._retry import Retry, back_off
from ._wire import Wire

DEFAULT_URL = "http://127.0.0.1:8000"
DEFAULT_TIMEOUT = 30.0
_LONGEST_WAIT = 60
# Below the 30 seconds after which many proxies cut a silent request.
POLL_SECONDS = 25

log = logging.getLogger("signalbox_sdk")
T = TypeVar("T")


class Exchange:
    """A request and its open response.

    It is no generator, as a loop that ends closes those in any order, even under their users.
    """

    def __init__(self, transport: "Transport", call: Call, request: httpx.Request) -> None:
        self._transport, self._call, self._request = transport, call, request
        self._response: httpx.Response | None = None

    async def __aenter__(self) -> httpx.Response:
        wire = self._transport.wire
        try:
            self._response = response = await wire.open(self._request)
            if not response.is_success:
                await wire.read(response)
                raise error_for(response)
        except BaseException as error:
            await self.__aexit__(type(error), error, None)
            raise
        return response

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self._response is not None:
            await self._transport.wire.release(self._response)
        if isinstance(error, httpx.RequestError):
            cause = str(error).rstrip(".") or type(error).__name__
            silent = self._call.silence is not None and isinstance(error, httpx.ReadTimeout)
            detail = f"No reply from {self._transport.url}: {cause}."
            raise (Silent if silent else Unreachable)(detail) from error


class Attempts:
    """Counts failures in a row, and pauses after each."""

    def __init__(self, wire: Wire, retry: Retry, deadline: float = math.inf) -> None:
        self.failures = 0
        self._wire = wire
        self._retry = retry
        self._deadline = deadline

    async def recover(self, error: SignalboxError) -> None:
        """Returns when it is time to try again, or raises the error if that has no point."""
        self.failures += 1
        asked = error.retry_after or 0
        pause = asked + back_off(self._retry, self.failures)
        if (
            not isinstance(error, Unavailable | RateLimited)
            or self.failures >= self._retry.attempts
            or asked > self._retry.max_retry_after
        ):
            raise error
        if pause >= (left := self._deadline - time.monotonic()):
            await self._wire.sleep(max(left, 0))
            raise WaitTimeout(f"The time ran out while trying again. {error.detail}") from error
        log.info("%s Trying again in %.1f s.", error.detail, pause)
        await self._wire.sleep(pause)


class Transport:
    def __init__(
        self, wire: Wire, url: str | None, api_key: str | None, timeout: float, retry: Retry | None
    ) -> None:
        self.wire = wire
        self.url = base_url(url)
        self.retry = retry or Retry()
        self._timeout = timeout
        api_key = os.environ.get("SIGNALBOX_API_KEY") if api_key is None else api_key
        self._api_key = _header_value("API key", api_key) if api_key else None

    async def json(self, call: Call, sign: str) -> Any:
        """The reply's object. One that lacks the key `sign` came from some other service."""
        return await self._repeat(call, lambda: self.json_once(call, sign))

    async def json_once(self, call: Call, sign: str) -> Any:
        response = await self._send_once(call)
        if isinstance(body := read_json(response), dict) and sign in body:
            return body
        raise unreadable(response)

    async def send(self, call: Call, attempts: Attempts | None = None) -> httpx.Response:
        """The successful reply, read in full."""
        return await self._repeat(call, lambda: self._send_once(call), attempts)

    async def _repeat(
        self, call: Call, attempt: Callable[[], Awaitable[T]], attempts: Attempts | None = None
    ) -> T:
        """Every attempt sends the same key and body."""
        attempts = attempts or Attempts(self.wire, self.retry, call.deadline)
        while True:
            try:
                return await attempt()
            except SignalboxError as error:
                error.idempotency_key = call.idempotency_key
                await attempts.recover(error)

    async def _send_once(self, call: Call) -> httpx.Response:
        async with self.open(call) as response:
            await self.wire.read(response)
            return response

    def open(self, call: Call) -> Exchange:
        """One attempt, with the body still to be read. A failure while reading is Unreachable."""
        return Exchange(self, call, self._request(call))

    def _request(self, call: Call) -> httpx.Request:
        headers = {"Accept": "application/json", **without_nones(call.headers)}
        # A token goes alone. With the key too, a seat's view would hold what only the host may see.
        if call.token is not None:
            headers["Authorization"] = f"Bearer {_header_value('token', call.token)}"
        elif self._api_key:
            headers["X-API-Key"] = self._api_key
        if call.idempotency_key is not None:
            headers["Idempotency-Key"] = _header_value("idempotency key", call.idempotency_key)
        body = None
        if call.body is not None:
            headers["Content-Type"] = "application/json"
            body = json.dumps(without_nones(call.body), default=json_form, allow_nan=False)
        silence = call.silence or self._timeout + min(call.query.get("wait") or 0, _LONGEST_WAIT)
        # The reply to a wait's last poll sets out at the deadline, and needs time to arrive.
        left = max(call.deadline - time.monotonic(), 0) + 2
        return self.wire.http.build_request(
            call.method,
            self.url + call.path,
            params=without_nones(call.query),
            content=body,
            headers=headers,
            timeout=httpx.Timeout(min(self._timeout, left), read=min(silence, left)),
        )


def base_url(url: str | None) -> str:
    """The service's address with no closing slash: as given, from the environment, or local."""
    text = (url or os.environ.get("SIGNALBOX_URL") or DEFAULT_URL).strip().rstrip("/")
    try:
        parts = httpx.URL(text)
        parts.raw_host.decode("ascii").encode("idna")
        usable = parts.scheme in ("http", "https") and parts.host and 0 < (parts.port or 1) < 65536
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    # A user and password would take the place of a seat's token in the Authorization header.
    if not usable or parts.userinfo or re.search(r"[?#\s]", text):
        shown = re.sub(r"[^/]*@", "…@", text)
        raise ValueError(f"The server's URL must look like {DEFAULT_URL}, not {shown!r}.")
    return text


def without_nones(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _header_value(name: str, secret: str) -> str:
    # Checked here because httpx's own error would quote the secret.
    if not re.fullmatch(r"[ -~]+", secret := secret.strip()):
        raise ValueError(f"The {name} must be printable ASCII text, and not empty.")
    return secret
