"""Builds responses: JSON through orjson, problems, ETags and compression."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from http import HTTPStatus
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Response, request

from ..problems import Problem
from .compression import GZIPPED, WORTH_COMPRESSING, accepts_gzip, gzipped

Headers = list[tuple[str, str]]

JSON = "application/json"
EVENT_STREAM = "text/event-stream"
PROBLEM = "application/problem+json"
_VARY = "Authorization, X-API-Key, Accept, Accept-Encoding"
PRIVATE = [("Cache-Control", "private, no-cache"), ("Vary", _VARY)]
PUBLIC = [("Cache-Control", "no-cache"), ("Vary", "Accept-Encoding")]
_STATUS_LINES = {status.value: f"{status.value} {status.phrase}" for status in HTTPStatus}
_REPLAYED = ("Idempotency-Replayed", "true")


class _Reply(Response):
    """Goes through Flask as it is. Building and tidying a full Response costs a move 6% more."""

    def __init__(self, status: int, headers: Headers, *body: bytes) -> None:
        self._parts = _STATUS_LINES[status], headers, body

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        status, headers, body = self._parts
        start_response(status, headers)
        return () if environ["REQUEST_METHOD"] == "HEAD" else body


def send(data: bytes, content_type: str, headers: Headers, status: int = 200) -> Response:
    """If the reply may be cached, `headers` must vary on `Accept-Encoding`."""
    if len(data) >= WORTH_COMPRESSING and accepts_gzip(request.environ):
        data, headers = gzipped(data), [*headers, GZIPPED]
    described = ("Content-Type", content_type), ("Content-Length", str(len(data)))
    return _Reply(status, [*headers, *described], data)


def private(value: Any, status: int = 200, replayed: bool = False, *more: Any) -> Response:
    """JSON that depends on who asked. `more` are further headers."""
    headers = [*PRIVATE, *more, *[_REPLAYED] * replayed]
    return send(orjson.dumps(value), JSON, headers, status)


def unless_known(
    tag: str, content_type: str, headers: Headers, render: Callable[[], bytes]
) -> Response:
    """304 if the client has the representation with this tag, and then nothing is rendered."""
    headers = [*headers, ("ETag", f'W/"{tag}"')]
    if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(tag):
        return _Reply(304, headers)
    return send(render(), content_type, headers)


class Tagged(NamedTuple):
    data: bytes
    tag: str


def tagged(value: Any) -> Tagged:
    data = orjson.dumps(value)
    return Tagged(data, sha256(data).hexdigest()[:16])


def unchanging(reply: Tagged) -> Response:
    """JSON that is the same for everyone until the service is upgraded."""
    return unless_known(reply.tag, JSON, PUBLIC, lambda: reply.data)


def no_content(*more: tuple[str, str]) -> Response:
    return _Reply(204, [*PRIVATE, *more])


def minimal(replayed: bool) -> Response:
    """For a client that sent `Prefer: return=minimal`."""
    return no_content(("Preference-Applied", "return=minimal"), *[_REPLAYED] * replayed)


def problem_reply(problem: Problem, *more: tuple[str, str]) -> Response:
    headers = [("Cache-Control", "no-store"), *more]
    if problem.retry_after is not None:
        headers.append(("Retry-After", str(problem.retry_after)))
    if problem.status == 401:
        headers.append(("WWW-Authenticate", 'Bearer realm="signalbox"'))
    return send(orjson.dumps(problem.to_json()), PROBLEM, headers, problem.status)
