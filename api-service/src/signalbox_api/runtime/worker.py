"""gunicorn's gevent worker, with a quick and gentle stop and errors in the API's own form."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
import orjson
from gunicorn.http import errors
from gunicorn.http.message import Request
from gunicorn.http.parser import RequestParser
from gunicorn.workers.ggevent import GeventWorker

from .. import logs
from ..http.uploads import PIECE_BYTES
from ..problems import Problem

_QUIET_SECONDS = 0.3
_TURN_SECONDS = 0.001
_MOST_HEAD_BYTES = 32_768  # as in nginx


class _Request(Request):
    def parse(self, unreader: Any) -> Any:
        # gunicorn would hold 800 KB of unfinished headers, and read a megabyte of a body ahead.
        self.max_buffer_headers, unreader.max_body_chunk = _MOST_HEAD_BYTES, PIECE_BYTES
        return super().parse(unreader)


class Worker(GeventWorker):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        RequestParser.mesg_class = _Request
        self.on_stop: Callable[[], None] = lambda: None
        self._idle_since: dict[socket.socket, float] = {}

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        self._idle_since[client] = time.monotonic()
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle_since.pop(client, None)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        self._idle_since.pop(sock, None)
        loop: Any = gevent.get_hub().loop
        began = loop.now()  # It stands still until this greenlet waits for something.
        super().handle_request(listener_name, req, sock, addr)
        self._idle_since[sock] = time.monotonic()
        # A client whose next bytes have always arrived would keep the worker to itself.
        if loop.now() == began:
            gevent.sleep(_TURN_SECONDS)
        if getattr(req.body.reader, "length", None) != 0:  # What is left of it, if that is known.
            self._discard_body(req)

    def _discard_body(self, req: Any) -> None:
        """gunicorn would do it a kilobyte at a time, at 60 ms for a megabyte."""
        try:
            with gevent.Timeout(self.cfg.keepalive, TimeoutError):
                while req.body.read(PIECE_BYTES):
                    gevent.sleep(_TURN_SECONDS)
        except Exception:  # The request has had its answer.
            raise StopIteration from None  # which closes the connection

    def handle_exit(self, sig: Any, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._wind_down)

    def _wind_down(self) -> None:
        """Waiting clients and idle connections would hold the worker until it is killed."""
        self.on_stop()
        while True:
            for client, since in list(self._idle_since.items()):
                if time.monotonic() - since > _QUIET_SECONDS:
                    # A request that has already arrived is still read and answered. On the
                    # socket itself, gevent would fail the pending read instead.
                    with suppress(OSError), client.dup() as twin:
                        twin.shutdown(socket.SHUT_RD)
            gevent.sleep(0.1)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        """gunicorn would answer in HTML, and log the header or URL at fault, token and all."""
        if not isinstance(exc, Exception):
            return
        if isinstance(exc, errors.LimitRequestLine | errors.LimitRequestHeaders):
            problem = Problem("too_large", "The URL or the headers are too long.")
        elif isinstance(exc, errors.ParseException):
            problem = Problem("malformed_request", f"This is not HTTP: {type(exc).__name__}.")
        else:
            logs.failure("A request failed", exc)
            problem = Problem("internal_error", "The service failed.")
        body = orjson.dumps(problem.to_json())
        head = [
            f"HTTP/1.1 {problem.status} {problem.title}",
            "Connection: close",
            "Content-Type: application/problem+json",
            f"Content-Length: {len(body)}",
            "Access-Control-Allow-Origin: *",
        ]
        with suppress(OSError):
            client.sendall("\r\n".join(head).encode() + b"\r\n\r\n" + body)
