"""One entry a line, on standard error. Callers never pass a token, a body or a seed."""

import logging
import os
import time
import traceback
from contextlib import suppress
from typing import Any

import orjson

from . import clock

_LEVELS = {"debug": 10, "info": 20, "warning": 30, "error": 40, "critical": 50}
LEVEL_NAMES = tuple(_LEVELS)
_least = _LEVELS["info"]
_for_people = False


def write(level: str, message: str, **fields: Any) -> None:
    if _LEVELS[level] < _least:
        return
    line = (_as_text if _for_people else _as_json)(level, message, fields)
    # One write keeps the lines of several processes apart. A lost log must not fail a move.
    with suppress(OSError):
        os.write(2, line)


def _as_json(level: str, message: str, fields: dict[str, Any]) -> bytes:
    entry = {"time": clock.rfc3339(clock.now()), "level": level, "message": message, **fields}
    return orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE)


def _as_text(level: str, message: str, fields: dict[str, Any]) -> bytes:
    facts = (f"{name}={v}" for name, v in fields.items() if v is not None)
    line = " ".join([time.strftime("%H:%M:%S"), f"{level:7}", message, *facts])
    # A control character from a client must not reach the terminal.
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line).encode() + b"\n"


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


def set_up(level: str, form: str | None = None) -> None:
    global _least, _for_people
    _least = _LEVELS[level]
    _for_people = form == "text" if form else os.isatty(2)
    logging.basicConfig(level=logging.WARNING, handlers=[Handler()], force=True)
    logging.captureWarnings(True)
