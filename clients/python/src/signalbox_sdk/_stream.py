"""Server-sent events, and a game's events across any number of connections."""

import json
import re
from collections.abc import AsyncGenerator, Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import httpx

from ._errors import SignalboxError, UnexpectedResponse, Unreachable, unexpected
from ._retry import back_off
from ._transport import LONGEST_WAIT, Attempts, Call, Transport
from .types import Event

_MEDIA_TYPE = "text/event-stream"


def stream_call(
    path: str,
    token: str | None,
    query: Mapping[str, Any],
    headers: Mapping[str, str | None] | None = None,
) -> Call:
    headers = {"Accept": _MEDIA_TYPE, **(headers or {})}
    return Call("GET", path, token, query, headers=headers, wait=LONGEST_WAIT)


def is_stream(response: httpx.Response) -> bool:
    return bool(response.headers.get("Content-Type", "").startswith(_MEDIA_TYPE))


class MessageParser:
    """Reads one connection. A message that was cut short is never handed on.

    It works on bytes because httpx's `iter_lines` also breaks at U+2028, which a name may hold.
    """

    def __init__(self, version_of: Callable[[Any], object]) -> None:
        """A message in which `version_of` finds no version came from some other service."""
        self._version_of = version_of
        self.retry_seconds = 0.0
        self._rest = b""
        self._fields: list[tuple[bytes, bytes]] = []

    @property
    def mid_message(self) -> bool:
        return bool(self._rest) or b"data" in dict(self._fields)

    def feed(self, chunk: bytes) -> Iterator[Any]:
        # A CR at the very end stays in the buffer, as its LF may be in the next chunk.
        *lines, self._rest = re.split(rb"\r\n|\n|\r(?!\Z)", self._rest + chunk)
        for line in lines:
            name, _, value = line.partition(b":")
            if name == b"retry" and value.strip().isdigit():
                self.retry_seconds = float(value) / 1000
            elif line:
                self._fields.append((name, value.strip()))
            else:
                yield from self._end_message()

    def _end_message(self) -> Iterator[Any]:
        fields, self._fields = self._fields, []
        data = b"\n".join(value for name, value in fields if name == b"data")
        if data and dict(fields).get(b"event", b"") in (b"", b"message"):
            yield self._message(data)

    def _message(self, data: bytes) -> Any:
        with suppress(ValueError, TypeError, KeyError):
            if isinstance(self._version_of(message := json.loads(data)), int):
                return message
        raise UnexpectedResponse("The stream holds a message that is not Signalbox's.")


async def follow_events(
    transport: Transport, path: str, token: str | None, after: int
) -> AsyncGenerator[Event, None]:
    """Each event after a version, once and in order, until the service says there is no more."""
    attempts = Attempts(transport.wire, transport.retry)
    empty_connections = 0
    while True:
        start, parser = after, MessageParser(lambda event: event["version"])
        try:
            async with transport.open(stream_call(path, token, {"after": after})) as response:
                if response.status_code == 204:
                    return
                if not is_stream(response):
                    raise unexpected(response)
                async for chunk in transport.wire.chunks(response):
                    for event in parser.feed(chunk):
                        if event["version"] > after + 1:
                            raise Unreachable(f"The stream left out event {after + 1}.")
                        if event["version"] > after:
                            after = event["version"]
                            yield event
                    attempts.failures = 0
        except SignalboxError as error:
            if after > start:
                attempts.failures = 0
            await attempts.recover(error)
            continue
        # In an outage the service answers 200 and closes at once, so only progress skips the pause.
        empty_connections = 0 if after > start else empty_connections + 1
        if empty_connections:
            asked = min(parser.retry_seconds, transport.retry.max_retry_after)
            await transport.wire.sleep(asked + back_off(transport.retry, empty_connections))
