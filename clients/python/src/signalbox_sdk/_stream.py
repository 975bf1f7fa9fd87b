"""Follows a game's server-sent events across any number of connections."""

import json
import re
from collections.abc import AsyncGenerator, Iterator

from ._errors import SignalboxError, UnexpectedResponse, Unreachable, unexpected
from ._retry import back_off
from ._transport import LONGEST_WAIT, Attempts, Call, Transport
from .types import Event

_MEDIA_TYPE = "text/event-stream"


class EventParser:
    """Reads one connection. A message that was cut short is never handed on.

    It works on bytes because httpx's `iter_lines` also breaks at U+2028, which a name may hold.
    """

    def __init__(self) -> None:
        self.retry_seconds = 0.0
        self._rest = b""
        self._fields: list[tuple[bytes, bytes]] = []

    def feed(self, chunk: bytes) -> Iterator[Event]:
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

    def _end_message(self) -> Iterator[Event]:
        fields, self._fields = self._fields, []
        data = b"\n".join(value for name, value in fields if name == b"data")
        if data and dict(fields).get(b"event", b"") in (b"", b"message"):
            yield _event(data)


def _event(data: bytes) -> Event:
    try:
        event: Event = json.loads(data)
        if isinstance(event["version"], int):
            return event
    except (ValueError, TypeError, KeyError):
        pass
    raise UnexpectedResponse("The stream holds a message that is not a Signalbox event.")


async def follow(transport: Transport, path: str, after: int) -> AsyncGenerator[Event, None]:
    """Each event after a version, once and in order, until the service says there is no more."""
    attempts = Attempts(transport.wire, transport.retry)
    empty_connections = 0
    while True:
        start, parser = after, EventParser()
        call = Call("GET", path, query={"after": after}, accept=_MEDIA_TYPE, wait=LONGEST_WAIT)
        try:
            async with transport.open(call) as response:
                if response.status_code == 204:
                    return
                if not response.headers.get("Content-Type", "").startswith(_MEDIA_TYPE):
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
