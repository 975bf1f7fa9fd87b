"""A client's wait for a game, which ends early if the client hangs up."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
import orjson
from flask import Response, current_app
from werkzeug.http import parse_accept_header

from ..games.following import Events, follow, wait_for_change
from ..model.table import Table
from ..problems import Problem
from .call import Call
from .replies import JSON, PRIVATE
from .service import Service

EVENT_STREAM = "text/event-stream"
_STREAM_HEADERS = [*PRIVATE, ("X-Accel-Buffering", "no")]
_READABLE = 1


class _Waiting:
    __slots__ = ("_hang_up", "_watchers", "watch")

    def __init__(self, service: Service, environ: WSGIEnvironment, game_id: str) -> None:
        self._watchers = service.watchers
        self.watch = service.watchers.add(game_id)
        # A waiting client sends nothing, so a readable socket means that it has gone.
        loop: Any = gevent.get_hub().loop
        self._hang_up = loop.io(environ["gunicorn.socket"].fileno(), _READABLE)
        self._hang_up.start(self._end)

    def _end(self) -> None:
        self._hang_up.stop()
        self.watch.end()

    def close(self) -> None:
        self._hang_up.close()
        self._watchers.remove(self.watch)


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


class LongPoll(Response):
    """A reply that waits once Flask has let go of the request, which saves memory."""

    def __init__(
        self,
        call: Call,
        game_id: str,
        after: int,
        seconds: float,
        show: Callable[[Table], Response],
    ) -> None:
        super().__init__()
        app, service = current_app._get_current_object(), call.service  # type: ignore[attr-defined]

        def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterator[bytes]:
            try:
                with closing(_Waiting(service, environ, game_id)) as waiting:
                    table = wait_for_change(service.tables, waiting.watch, game_id, after, seconds)
                with app.request_context(environ):
                    response = show(table)
            except Exception as error:
                with app.request_context(environ):
                    response = app.handle_user_exception(error)
            yield from response(environ, start_response)

        self._answer = answer

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterator[bytes]:
        return self._answer(environ, start_response)


def stream(
    call: Call, game_id: str, after: int, write: Callable[[Table, Events], bytes], *first: bytes
) -> Response:
    """`write` makes the messages for a run of events."""
    service, opening = call.service, [*first]
    waiting = _Waiting(service, call.environ, game_id)

    def messages() -> Iterator[bytes]:
        yield _retry(1) + b"".join(opening)
        opening.clear()
        try:
            for news in follow(service.tables, waiting.watch, game_id, after):
                yield write(*news) if news else b": keep-alive\n\n"
                del news
        except Problem:
            return  # The client reconnects, and hears then what is wrong.

    response = Response(messages(), 200, _STREAM_HEADERS, content_type=EVENT_STREAM)
    response.call_on_close(waiting.close)
    return response


def come_back_later(problem: Problem) -> Response:
    """A browser's EventSource gives up for good on any status but 200."""
    data = f": {problem.code}\n".encode() + _retry(problem.retry_after or 1)
    return Response(data, 200, _STREAM_HEADERS, content_type=EVENT_STREAM)


def _retry(seconds: int) -> bytes:
    return b"retry: %d\n\n" % (1000 * seconds)


def message(version: int, data: Any) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (version, orjson.dumps(data))
