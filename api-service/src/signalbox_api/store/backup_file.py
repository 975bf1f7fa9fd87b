"""A backup's form: JSON Lines, from a header to a line that counts the others."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from . import codec, keys
from .deletions import DELETED
from .outbox import Delivery

FORMAT = 2

Line = dict[str, Any]


class BadBackup(Exception):
    """Its text names the file and the cause."""


class NotOurs(BadBackup):
    """The file is no backup, or that of a newer release."""


def encode_line(line: Line) -> bytes:
    return json.dumps(line, separators=(",", ":")).encode() + b"\n"  # ASCII survives any editor.


def read_lines(path: Path) -> Iterator[Line]:
    with path.open("rb") as start:
        encoding = json.detect_encoding(start.read(4))
    kind = None
    with path.open(encoding=encoding, errors="surrogateescape") as file:
        texts = ((n, text) for n, text in enumerate(file, 1) if text.strip())
        try:
            for count, (number, text) in enumerate(texts):
                line = _read_line(text, count, f"{path}, line {number}")
                kind = line["kind"]
                yield line
        except UnicodeError:
            raise (BadBackup if kind else NotOurs)(
                f"{path}: This is not {encoding} text."
            ) from None
    if kind != "end":
        raise BadBackup(f"{path}: The file is cut short.")


def _read_line(text: str, count: int, place: str) -> Line:
    try:
        text.encode()
        line: Line = orjson.loads(text)
        if not _is_readable(line, count):
            raise NotOurs(f"{place}: A newer release wrote this backup. Upgrade.")
    except codec.DAMAGE as error:
        if not count:
            raise NotOurs(f"{place}: This is not a Signalbox backup.") from None
        recoded = " It is not UTF-8 any more." if isinstance(error, UnicodeError) else ""
        raise BadBackup(f"{place}: The line is damaged.{recoded}") from None
    return line


def _is_readable(line: Line, count: int) -> bool:
    """False if it is from a newer release. It raises if it is damaged."""
    match line:
        case {"kind": "signalbox_backup", "format": int(version)} if count == 0:
            return version <= FORMAT
        case _ if count == 0:
            sound = False
        case {"kind": "game", "id": str(id), "game": [*game], "log": [*log], "receipts": [*kept]}:
            texts = all(isinstance(item, str) for item in (*game, *log, *kept))
            paired = len(game) > 0 and not (len(game) | len(kept)) % 2
            sound = texts and paired and bool(keys.GAME_ID.fullmatch(id))
        case {"kind": "mark", "id": str(), "receipt": str()}:
            sound = True
        case {"kind": "webhook", "job": str(job)}:
            sound = bool(Delivery.decode(job))
        case {"kind": "deletions", "id": str(id), "what": str(what)}:
            sound = bool(keys.GAME_ID.fullmatch(id)) and (what == DELETED or int(what) > 0)
        case {"kind": "links", "id": str(id), "what": str(what)}:
            sound = bool(keys.GAME_ID.fullmatch(id)) and len(orjson.loads(what)) == 2
        case _:
            sound = line == {"kind": "end", "lines": count}
    if not sound:
        raise ValueError
    return True
