"""The server under test: requests that are bounded in time and size, and repeated when asked."""

import json
import re
import secrets
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import monotonic, sleep

import httpx

from .expectations import Failure
from .replies import Reply

Stop = Callable[[bytes], bool]

_LARGEST_REPLY = 16 * 2**20
_LONGEST_WAIT = 300.0  # Seconds of Retry-After for one request, in all.
_MOST_WAITS = 20
_RECONNECT_PAUSES = (0.1, 0.5)
HEADER_VALUE = re.compile(r"[!-~]+")


class Unreachable(Exception):
    """The server cannot be tested at all."""


class NoAnswer(Failure):
    """A request got no usable reply. The server may be down, or only this request may hurt it."""


class OutOfPatience(NoAnswer):
    """The server keeps asking the kit to wait, and would do the same for every other case."""


def new_key() -> str:
    """An idempotency key, long enough for the routes that return tokens."""
    return secrets.token_hex(16)


class Server:
    def __init__(
        self,
        client: httpx.Client,
        api_key: str | None = None,
        on_wait: Callable[[float, Reply], None] = lambda seconds, reply: None,
    ) -> None:
        self._client = client
        self._on_wait = on_wait
        self.api_key = api_key

    @property
    def key_header(self) -> dict[str, str]:
        return {"X-API-Key": self.api_key} if self.api_key else {}

    def probe(self) -> None:
        """Raises Unreachable unless something like the Signalbox API answers."""
        try:
            self.send("GET", "/v1/rulesets").accepted().need(list, "rulesets")
        except NoAnswer as failure:
            raise Unreachable(f"no answer from the server: {failure.actual}") from None
        except Failure as failure:
            raise Unreachable(f"this is not the root of a Signalbox API: {failure}") from None

    def send(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        token: str | None = None,
        key: str | None = None,
        headers: Mapping[str, str] | None = None,
        until: Stop | None = None,
    ) -> Reply:
        """Sends a JSON value, or bytes as they are. `until` cuts a stream short."""
        fields = httpx.Headers()
        if body is not None:
            fields["Content-Type"] = "application/json"
        if token is not None:
            fields["Authorization"] = f"Bearer {token}"
        if key is not None:
            fields["Idempotency-Key"] = key
        fields.update(headers)
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = self._client.build_request(method, path, content=content, headers=fields)
        return self._persist(request, f"{method} {_generic(path)}", until)

    def _persist(self, request: httpx.Request, label: str, until: Stop | None) -> Reply:
        waited = 0.0
        for _ in range(_MOST_WAITS):
            reply = self._reconnect(request, label, until)
            if reply.status not in (429, 503) or (pause := _retry_after(reply)) is None:
                return reply
            if (waited := waited + pause) > _LONGEST_WAIT:
                break
            self._on_wait(pause, reply)
            sleep(pause)
        advice = reply.headers["Retry-After"][:40]
        raise OutOfPatience(label, "an answer", f"{reply.summary()} (Retry-After: {advice})")

    def _reconnect(self, request: httpx.Request, label: str, until: Stop | None) -> Reply:
        repeatable = request.method != "POST" or "Idempotency-Key" in request.headers
        pauses = list(_RECONNECT_PAUSES) if repeatable else []
        while True:
            try:
                return self._exchange(request, label, until)
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                if not pauses or isinstance(error, httpx.TimeoutException):
                    cause = f"{type(error).__name__}: {error}"
                    raise NoAnswer(label, "an answer", cause) from None
                sleep(pauses.pop(0))

    def _exchange(self, request: httpx.Request, label: str, until: Stop | None) -> Reply:
        # httpx times each read alone, which a body that trickles for ever would never exceed.
        deadline = monotonic() + (self._client.timeout.read or float("inf"))
        response = self._client.send(request, stream=True)
        content = bytearray()
        try:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > _LARGEST_REPLY:
                    raise NoAnswer(label, "an answer", "a body of more than 16 MiB")
                if until is not None and until(bytes(content)):
                    break
                if monotonic() > deadline:
                    raise httpx.ReadTimeout("the body did not end in time")
        finally:
            response.close()
        return Reply(label, response.status_code, response.headers, bytes(content))


def _generic(path: str) -> str:
    """The path without its game's id, so that a failure reads the same on every run."""
    return re.sub(r"^/v1/games/[^/?]+", "/v1/games/{id}", path)


def _retry_after(reply: Reply) -> float | None:
    """Seconds to wait, from either form of the header. None if the server gave no advice."""
    value = reply.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return max(0.0, float((moment - datetime.now(UTC)).total_seconds()))
