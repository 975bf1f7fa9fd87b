"""Server-sent events."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import httpx

from ._calls import Call
from ._errors import SignalboxError, Silent, UnexpectedResponse, Unreachable, unexpected

_MEDIA_TYPE = "text/event-stream"
# The service speaks at once and then every few seconds, so a longer silence means that a proxy
# holds the stream back, or that the connection is dead.
SILENCE_SECONDS = 9.0


def stream_call(
    path: str,
    token: str | None,
    query: Mapping[str, Any],
    headers: Mapping[str, str | None] | None = None,
) -> Call:
    headers = {"Accept": _MEDIA_TYPE, **(headers or {})}
    return Call("GET", path, token, query, headers=headers, silence=SILENCE_SECONDS)


def check_is_stream(response: httpx.Response) -> None:
    if not response.headers.get("Content-Type", "").startswith(_MEDIA_TYPE):
        raise unexpected(response)


class Setbacks:
    """Decides from the failures of streams when long polls must take their place."""

    def __init__(self) -> None:
        self._silences = self._cuts = 0

    def rule_out_streams(self, error: SignalboxError, opened: bool, heard: bool) -> bool:
        """Counts the error that ended a stream: one that had `opened`, or been `heard` from."""
        if heard:
            self._cuts = 0
        if isinstance(error, Silent):
            # One silence in a stream that has worked may be a change of network.
            self._silences += 1 if heard else 2
        elif isinstance(error, Unreachable) and opened and not heard:
            self._cuts += 1
        return max(self._silences, self._cuts) >= 2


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
