"""A backup's form: JSON Lines, from a header to a line that counts the others."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from ..problems import Problem
from . import codec, keys

FORMAT = 1

Line = dict[str, Any]


class BadBackup(Exception):
    """Its text names the file and the cause."""


def read_lines(path: Path) -> Iterator[Line]:
    kind = None
    with path.open("rb") as file:
        texts = ((n, text) for n, text in enumerate(file, 1) if text.strip())
        for count, (number, text) in enumerate(texts):
            try:
                line = orjson.loads(text.removeprefix(b"\xef\xbb\xbf"))
                kind = line["kind"]
                _check(line, count)
            except Problem as problem:
                raise BadBackup(f"{path}, line {number}: {problem.detail}") from None
            except codec.DAMAGE:
                cause = "The line is damaged" if count else "This is not a Signalbox backup"
                raise BadBackup(f"{path}, line {number}: {cause}.") from None
            yield line
    if kind != "end":
        raise BadBackup(f"{path}: The file is cut short.")


def _check(line: Line, count: int) -> None:
    match line:
        case {"kind": "signalbox_backup", "format": int(version)} if count == 0:
            if version > FORMAT:
                raise Problem("unsupported_format", "A newer release wrote this backup. Upgrade.")
        case _ if count == 0:
            raise ValueError
        case {"kind": "game", "id": str(id), "game": [*game], "log": [*log], "receipts": [*kept]}:
            texts = all(isinstance(item, str) for item in (*game, *log, *kept))
            if (
                not texts
                or not keys.GAME_ID.fullmatch(id)
                or not game
                or (len(game) | len(kept)) % 2
            ):
                raise ValueError
        case {"kind": "mark", "id": str(), "receipt": str()}:
            pass
        case {"kind": "webhook", "bucket": bucket, "job": str()} if bucket in keys.BUCKETS:
            pass
        case {"kind": "end", "lines": lines} if lines == count:
            pass
        case _:
            raise ValueError
