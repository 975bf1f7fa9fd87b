"""Reads a request's body as JSON, whatever its Content-Type, within the size limits."""

import json
from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson
from gunicorn.http.errors import ParseException

from ..problems import Problem
from ..time_limit import TimeLimit

MOST_BYTES = 1024 * 1024
MOST_DEPTH = 32
MOST_CONTAINERS = 30_000  # The longest record has up to four for each action.
_UPLOAD_SECONDS = 30


def read_json(environ: WSGIEnvironment, optional: bool = False) -> Any:
    data = _read(environ)
    if not data.strip():
        if optional:
            return {}
        raise _malformed("The body is empty. Send a JSON object.")
    containers = data.count(b"[") + data.count(b"{")
    if containers > MOST_CONTAINERS:  # A megabyte of them would stall the worker.
        raise Problem("too_large", f"The body has over {MOST_CONTAINERS:,} lists and objects.")
    try:
        value = orjson.loads(data)
    except orjson.JSONDecodeError:
        value = _parse_any_encoding(data)
    if containers > MOST_DEPTH and _is_too_deep(value):
        raise _too_deep()
    return value


def _read(environ: WSGIEnvironment) -> bytes:
    too_large = "The body is larger than 1 MiB."
    if int(environ.get("CONTENT_LENGTH") or 0) > MOST_BYTES:
        raise Problem("too_large", too_large)
    if environ.get("HTTP_CONTENT_ENCODING", "identity").lower() != "identity":
        raise _malformed("The body has a Content-Encoding. Send it uncompressed.")
    try:
        with TimeLimit(_UPLOAD_SECONDS):
            data: bytes = environ["wsgi.input"].read(MOST_BYTES + 1)
    except (OSError, ParseException):
        raise _malformed("The body did not arrive whole.") from None
    if len(data) > MOST_BYTES:
        raise Problem("too_large", too_large)
    return data


def _parse_any_encoding(data: bytes) -> Any:
    try:
        return orjson.loads(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise _malformed(f"The body is not UTF-8 or UTF-16 text, at byte {error.start}.") from None
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise _too_deep() from None
        place = f"line {error.lineno}, column {error.colno}"
        raise _malformed(f"The body is not valid JSON: {error.msg}, at {place}.") from None


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_DEPTH):
        level = [
            item
            for outer in level
            if isinstance(outer, dict | list)
            for item in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(item, dict | list)
        ]
        if not level:
            return False
    return True


def _too_deep() -> Problem:
    return Problem("too_large", f"The body is nested more than {MOST_DEPTH} deep.")


def _malformed(detail: str) -> Problem:
    return Problem("malformed_json", detail)
