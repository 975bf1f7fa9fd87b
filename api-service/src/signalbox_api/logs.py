"""One JSON object a line, on standard error. Callers never pass a token, a body or a seed."""

import logging
import os
import traceback
from contextlib import suppress
from typing import Any

import orjson

from . import clock

_LEVELS = {"debug": 10, "info": 20, "warning": 30, "error": 40, "critical": 50}
LEVEL_NAMES = tuple(_LEVELS)
_least = _LEVELS["info"]


def write(level: str, message: str, **fields: Any) -> None:
    if _LEVELS[level] < _least:
        return
    entry = {"time": clock.rfc3339(clock.now()), "level": level, "message": message, **fields}
    # One write keeps the lines of several processes apart. A lost log must not fail a move.
    with suppress(OSError):
        os.write(2, orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE))


def failure(message: str, error: BaseException, **fields: Any) -> None:
    """Log where an unexpected error arose, but not its text, which could quote a secret."""
    frames = traceback.extract_tb(error.__traceback__)
    trace = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    write("error", message, error=type(error).__name__, trace=trace, **fields)


class Handler(logging.Handler):
    """Gives the libraries' logs the same form."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            failure(str(record.msg), record.exc_info[1], logger=record.name)
        else:
            level = record.levelname.lower()
            write(level if level in _LEVELS else "info", record.getMessage(), logger=record.name)


def set_up(level: str) -> None:
    global _least
    _least = _LEVELS[level]
    logging.basicConfig(level=logging.WARNING, handlers=[Handler()], force=True)
    logging.captureWarnings(True)
