"""What every response gets: CORS, a request id, a log line and a place in the metrics."""

import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent

from .. import logs
from ..store.keys import GAME_ID
from .replies import Headers
from .service import Service
from .streams import may_wait

_REQUEST_ID = re.compile("(?!sb_)[A-Za-z0-9_.:-]{1,64}")
_METHODS = {"GET", "HEAD", "POST", "DELETE", "OPTIONS"}
_EXPOSED = (
    "Access-Control-Expose-Headers",
    "Date, ETag, Location, Retry-After, Idempotency-Replayed, Preference-Applied, X-Request-Id",
)
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-None-Match,"
        " Last-Event-ID, Prefer, X-API-Key, X-Request-Id, *",
    ),
    ("Access-Control-Max-Age", "7200"),
]
ANY_ORIGIN = [("Access-Control-Allow-Origin", "*"), _EXPOSED]


class Envelope:
    """WSGI middleware, which costs a move less than Flask's hooks do."""

    def __init__(self, app: WSGIApplication, service: Service) -> None:
        self._app = app
        self._origins = service.settings.cors_origins
        self._metrics = service.metrics

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not request_id or not _REQUEST_ID.fullmatch(request_id):
            request_id = random.randbytes(12).hex()
        environ["signalbox.request_id"] = request_id
        environ["PATH_INFO"] = environ["PATH_INFO"].rstrip("/") or "/"

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            headers += self._cors(environ)
            headers += ("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff")
            self._record(environ, status[:3], time.perf_counter() - began)
            return start_response(status, headers, exc_info)

        if environ["REQUEST_METHOD"] == "OPTIONS" and "HTTP_ORIGIN" in environ:
            start("204 No Content", list(_PREFLIGHT))
            return []
        if may_wait(environ):
            # A greenlet keeps the memory of its deepest call, and this one may live long.
            body: Iterable[bytes] = gevent.spawn(self._app, environ, start).get()
            return body
        return self._app(environ, start)

    def _cors(self, environ: WSGIEnvironment) -> Headers:
        if self._origins is None or environ["PATH_INFO"].startswith("/sdk/"):
            return ANY_ORIGIN
        origin = environ.get("HTTP_ORIGIN", "")
        allowed = [("Access-Control-Allow-Origin", origin), _EXPOSED]
        return [("Vary", "Origin"), *(allowed if origin in self._origins else ())]

    def _record(self, environ: WSGIEnvironment, status: str, seconds: float) -> None:
        # Only known words are recorded: a caller could put a token in any part of a URL.
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
        route = environ.get("signalbox.route", "other")
        game_id = GAME_ID.match(environ["PATH_INFO"], len("/v1/games/"))
        self._metrics.observe(method, route, status, seconds)
        logs.write(
            "info",
            "request",
            request_id=environ["signalbox.request_id"],
            method=method,
            route=route,
            game_id=game_id and game_id[0],
            status=int(status),
            code=environ.get("signalbox.code"),
            ms=round(1000 * seconds, 2),
        )
