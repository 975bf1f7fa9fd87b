"""Reads a request's body as JSON, whatever its Content-Type, within the size limits."""

import json
from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson

from ..problems import Problem
from .uploads import Uploads

MOST_DEPTH = 32
MOST_CONTAINERS = 30_000  # The longest record has up to four for each action.


def read_json(uploads: Uploads, environ: WSGIEnvironment, optional: bool = False) -> Any:
    if environ.get("HTTP_CONTENT_ENCODING", "identity").lower() != "identity":
        raise _malformed("The body has a Content-Encoding. Send it uncompressed.")
    data = uploads.receive(environ)
    if not data.strip():
        if optional:
            return {}
        raise _malformed("The body is empty. Send a JSON object.")
    containers = data.count(b"[") + data.count(b"{")
    if containers > MOST_CONTAINERS:  # A megabyte of them would stall the worker.
        raise Problem("too_large", f"The body has over {MOST_CONTAINERS:,} lists and objects.")
    value = _parse(data)
    if containers > MOST_DEPTH and _is_too_deep(value):
        raise _too_deep()
    return value


def _parse(data: bytes) -> Any:
    try:
        # Not json.loads, which lets in NaN and half a surrogate pair: no reply could hold those.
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
