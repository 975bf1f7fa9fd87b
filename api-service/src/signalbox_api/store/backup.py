"""Backups: JSON Lines that any set-up can restore, taken while the service runs.

Each game is read at one moment, with its receipts. Jobs and indexes follow from the games.
"""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from .. import clock
from ..problems import Problem
from . import codec, keys
from .client import Client, Script
from .plan import Plan
from .queues import WEBHOOK_QUEUES
from .store import Store
from .tables import plan_mark

_EXPORT = Script("export")
_FORMAT = 1

Line = dict[str, Any]


class BadBackup(Exception):
    """Its text names the file, the line and the cause."""


def write_backup(client: Client, path: Path) -> int:
    """Returns the number of games. An older file is replaced only by a whole new one."""
    games = lines = 0
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".signalbox-") as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)  # It holds the seeds of live games.
        with draft.open("wb") as file:
            for line in _export(client):
                file.write(orjson.dumps(line) + b"\n")
                games, lines = games + (line["kind"] == "game"), lines + 1
            file.write(orjson.dumps({"kind": "end", "lines": lines}) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return games


def _export(client: Client) -> Iterator[Line]:
    yield {"kind": "signalbox_backup", "format": _FORMAT, "at": clock.rfc3339(clock.now())}
    for server in client.one_key_per_server(WEBHOOK_QUEUES):
        for key in _scan(client, server):
            kind, _, name = key.split(":", 2)[2].partition(":")
            if kind == "game":
                yield from _export_game(client, name)
            elif kind == "mark" and (receipt := client.call(key, "HGET", key, "receipt")):
                yield {"kind": "mark", "id": name, "receipt": receipt.decode()}
    for bucket, queue in zip(keys.BUCKETS, WEBHOOK_QUEUES, strict=True):
        for job in client.call(queue, "ZRANGE", queue, 0, -1):
            yield {"kind": "webhook", "bucket": bucket, "job": job.decode()}


def _scan(client: Client, server: str) -> Iterator[str]:
    cursor, seen = b"0", set[bytes]()
    while True:
        cursor, found = client.call(server, "SCAN", cursor, "MATCH", "signalbox:{*", "COUNT", 1000)
        yield from (key.decode() for key in found if key not in seen)  # SCAN may repeat a key.
        seen.update(found)
        if cursor == b"0":
            return


def _export_game(client: Client, game_id: str) -> Iterator[Line]:
    parts = client.run(_EXPORT, keys.of_game(game_id), [])
    game, log, receipts = ([item.decode(errors="replace") for item in part] for part in parts)
    if game:
        yield {"kind": "game", "id": game_id, "game": game, "log": log, "receipts": receipts}


def restore_backup(store: Store, path: Path) -> tuple[int, int]:
    """How many games were added, and how many were there already. Safe to repeat."""
    for _ in _read(path):
        pass  # A file that is cut or damaged must restore nothing.
    outcomes = [stored for line in _read(path) if (stored := _restore(store, line)) is not None]
    return outcomes.count(True), outcomes.count(False)


def _read(path: Path) -> Iterator[Line]:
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
                raise BadBackup(f"{path}, line {number}: {cause}. Nothing was restored.") from None
            yield line
    if kind != "end":
        raise BadBackup(f"{path}: The file is cut short. Nothing was restored.")


def _check(line: Line, count: int) -> None:
    match line:
        case {"kind": "signalbox_backup", "format": int(version)} if count == 0:
            if version > _FORMAT:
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


def _restore(store: Store, line: Line) -> bool | None:
    """For a game, whether it was added."""
    plan = Plan()
    if line["kind"] == "game":
        return store.tables.adopt(line["id"], line["game"], line["log"], line["receipts"])
    if line["kind"] == "mark":
        plan_mark(plan, line["id"], line["receipt"])
    elif line["kind"] == "webhook":
        plan.schedule(keys.webhooks(line["bucket"]), line["job"], clock.now())
    else:
        return None
    plan.commit(store.client)
    return None
