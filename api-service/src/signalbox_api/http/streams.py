"""Server-sent events, in the narrow form that common readers agree on.

They are ASCII, and only a message with data ends in a blank line: some readers take every blank
line for an event.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson
from flask import Response
from werkzeug.http import parse_accept_header

from ..ascii_json import to_ascii
from ..games.following import News, follow
from ..model.table import Table
from ..problems import Problem
from .call import Call
from .compression import GZIPPED, GzipStream, accepts_gzip
from .replies import EVENT_STREAM, JSON, PRIVATE
from .waiting import Waiting, caps_on

_HEADERS = [*PRIVATE, ("X-Accel-Buffering", "no")]
_KEEP_ALIVE_SECONDS = (6, 7.5)  # OkHttp gives up after 10.
_KEEP_ALIVE = b":\n"
_MOST_KEEP_ALIVES = 4000  # in a row, as readers count them into the next message's size
LARGEST_MESSAGE = 2**16 - _MOST_KEEP_ALIVES * len(_KEEP_ALIVE) - 100  # Go's readers take 64 KB.


def wants_stream(environ: WSGIEnvironment, on_a_tie: bool = True) -> bool:
    """Whether `Accept` names the stream, and prefers it to JSON."""
    header = environ.get("HTTP_ACCEPT", "").lower()
    if EVENT_STREAM not in header:
        return False
    named = {kind.partition(";")[0].strip(): q for kind, q in parse_accept_header(header)}
    stream, json = named.get(EVENT_STREAM, 0), named.get(JSON, 0)
    return stream > json or (on_a_tie and stream == json > 0)


def may_wait(environ: WSGIEnvironment) -> bool:
    return "wait=" in environ["QUERY_STRING"] or wants_stream(environ)


def message(version: int, data: Any) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (version, to_ascii(orjson.dumps(data)))


def stream(
    call: Call, table: Table, after: int, write: Callable[[News], bytes], first: bytes = b""
) -> Response:
    """Sends `first`, and then what `write` makes of all news after a version.

    Only a stream with a first message is compressed: the others' messages are too small to gain.
    """
    packer = GzipStream() if first and accepts_gzip(call.environ) else None
    # The periods differ, so that clients who came at once do not stall the worker at once.
    seconds = random.uniform(*_KEEP_ALIVE_SECONDS)
    waiting = Waiting(call, table.origin.id, caps_on(call, table), seconds)
    news = follow(call.service.tables, waiting.watch, call.caller, after)
    body = _Body(_retry(1) + first, news, write, packer, waiting.close)
    headers = [*_HEADERS, GZIPPED] if packer else _HEADERS
    return Response(body, 200, headers, content_type=EVENT_STREAM, direct_passthrough=True)


class _Body:
    """It keeps nothing that it has sent, as thousands of these may be waiting."""

    __slots__ = ("_news", "_packer", "_quiet", "_unsent", "_write", "close")

    def __init__(
        self,
        first: bytes,
        news: Iterator[News | None],
        write: Callable[[News], bytes],
        packer: GzipStream | None,
        close: Callable[[], None],
    ) -> None:
        self._unsent = [first]
        self._news = news
        self._quiet = 0
        self._write = write
        self._packer = packer
        self.close = close

    def __iter__(self) -> Iterator[bytes]:
        while self._unsent:
            yield self._packer.pack(self._unsent.pop()) if self._packer else self._unsent.pop()
            yield b""  # gunicorn holds on to the last part until it gets another.
            self._wait()
        if self._packer:
            yield self._packer.end()

    def _wait(self) -> None:
        # After a problem the client reconnects, and hears then what is wrong.
        with suppress(StopIteration, Problem):
            news = next(self._news)
            self._quiet = 0 if news else self._quiet + 1
            if self._quiet <= _MOST_KEEP_ALIVES:
                self._unsent.append(self._write(news) if news else _KEEP_ALIVE)


def come_back_later(problem: Problem) -> Response:
    """A browser's EventSource gives up for good on any status but 200."""
    data = f": {problem.code}\n".encode() + _retry(problem.retry_after or 1)
    return Response(data, 200, _HEADERS, content_type=EVENT_STREAM)


def _retry(seconds: int) -> bytes:
    return b"retry: %d\n" % (1000 * seconds)
