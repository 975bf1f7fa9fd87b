"""A client's wait for a game, which ends early if the client hangs up."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
import orjson
from flask import Response, current_app

from ..games.following import follow, wait_for_change
from ..model.table import Table
from ..problems import Problem
from .call import Call
from .replies import PRIVATE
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


def wants_stream(environ: WSGIEnvironment) -> bool:
    return EVENT_STREAM in environ.get("HTTP_ACCEPT", "").lower()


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


def stream(service: Service, environ: WSGIEnvironment, game_id: str, after: int) -> Response:
    waiting = _Waiting(service, environ, game_id)

    def messages() -> Iterator[bytes]:
        yield _retry(1)
        try:
            for events in follow(service.tables, waiting.watch, game_id, after):
                yield b"".join(map(_message, events)) or b": keep-alive\n\n"
        except Problem:
            return  # The client reconnects, and hears then what is wrong.

    response = Response(messages(), 200, _STREAM_HEADERS, content_type=EVENT_STREAM)
    response.call_on_close(waiting.close)
    return response


def come_back_later(environ: WSGIEnvironment, problem: Problem) -> Response | None:
    """A browser's EventSource gives up for good on any status but 200."""
    if not wants_stream(environ):
        return None
    data = f": {problem.code}\n".encode() + _retry(problem.retry_after or 1)
    return Response(data, 200, _STREAM_HEADERS, content_type=EVENT_STREAM)


def _retry(seconds: int) -> bytes:
    return b"retry: %d\n\n" % (1000 * seconds)


def _message(event: dict[str, Any]) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (event["version"], orjson.dumps(event))
