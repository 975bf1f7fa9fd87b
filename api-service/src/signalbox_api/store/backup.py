"""Writes a backup while the service runs. It holds every game, or is not written."""

import glob
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .. import clock, logs
from . import codec, keys
from .backup_file import FORMAT, BadBackup, Line, NotOurs, encode_line, read_lines
from .client import Client, Script, StoreUnavailable
from .migration import queued_webhooks
from .outbox import Delivery
from .session import Session, layout, session

WRONG_STORE = "Give the service's own --data-dir (`make run` uses .data) or SIGNALBOX_REDIS_URL."

_NOTES = ("deletions", "links")  # the hashes that tell of games which have gone
_EXPORT = Script("export")


def write_backup(client: Client, path: Path, force: bool) -> int:
    """Returns the number of games. An older file is replaced only by a whole new one."""
    _refuse_other_file(path, force)
    path, games, lines, store_id = path.resolve(), set[str](), 0, _store_id(client)
    prefix = f".{path.name}.draft-"
    for left in path.parent.glob(f"{glob.escape(prefix)}*"):  # by a backup that was killed
        shutil.rmtree(left, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=prefix) as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)  # It holds the seeds of live games.
        with draft.open("wb") as file:
            for line in _export(client, store_id):
                file.write(encode_line(line))
                lines += 1
                if line["kind"] == "game":
                    games.add(line["id"])
            file.write(encode_line({"kind": "end", "lines": lines}))
            file.flush()
            os.fsync(file.fileno())
        if not force:
            _refuse_to_lose(path, store_id, games)
        draft.replace(path)
    return len(games)


def _store_id(client: Client) -> str | None:
    """A name that a store gets at its first backup."""
    key = keys.store("00")
    if (name := client.call(key, "HGET", key, "id")) is None:
        with suppress(StoreUnavailable):  # A Redis that is full can still be backed up.
            client.call(key, "HSETNX", key, "id", secrets.token_hex(8))
            name = client.call(key, "HGET", key, "id")
    return name.decode() if name else None


def _refuse_other_file(path: Path, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise BadBackup(f"{path} is not an ordinary file. Name a file for the backup.")
    if path.exists() and not force:
        try:
            next(read_lines(path))
        except NotOurs as other:
            raise BadBackup(f"{other} It is left as it is. To replace it, add --force.") from None
        except BadBackup:  # It is empty.
            pass


def _refuse_to_lose(path: Path, store_id: str | None, games: set[str]) -> None:
    """The games of an older backup must not give way to an empty store, or to another one."""
    held = 0
    with suppress(FileNotFoundError, BadBackup):
        for line in read_lines(path):
            if line["kind"] == "game":
                if line["id"] in games:
                    return
                held += 1
            elif games and store_id and line.get("store") == store_id:
                return
    if held:
        found = "has none of them" if games else "is empty"
        raise BadBackup(
            f"{path} holds games ({held}), and this store {found}, so the file is left as it is."
            f" {WRONG_STORE} If this is the right store, add --force."
        )


def _export(client: Client, store_id: str | None) -> Iterator[Line]:
    at = clock.rfc3339(clock.now())
    yield {"kind": "signalbox_backup", "format": FORMAT, "at": at, "store": store_id}
    try:
        client.call_each([("EXISTS", key) for key in keys.PROBES])  # Fails if our map is old.
        servers = layout(client, keys.PROBES)
        for probe in client.one_key_per_server(keys.PROBES):
            with session(client, probe) as server:
                yield from _export_server(client, server)
        if layout(client, keys.PROBES) != servers:
            raise BadBackup("Games moved to another Redis server meanwhile. Nothing was written.")
    except StoreUnavailable as outage:
        cause = outage.named or f"Redis stopped, or did not answer ({outage.cause})."
        raise BadBackup(f"{cause} Nothing was written. Try again.") from None


def _export_server(client: Client, server: Session) -> Iterator[Line]:
    seen = set[str]()
    for key in server.scan("signalbox:{??}:*"):
        _, tag, kind, name = f"{key}:".split(":", 4)[:4]
        key = keys.game(name) if kind == "outbox" else key
        if key in seen or kind not in ("game", "outbox", "mark", "webhooks", *_NOTES):
            continue
        seen.add(key)
        if kind in ("game", "outbox"):
            yield from _export_game(client, name)
        elif kind == "mark" and (receipt := server.call("HGET", key, "receipt")):
            yield {"kind": "mark", "id": name, "receipt": receipt.decode()}
        elif kind in _NOTES:
            yield from _export_notes(server, key, kind)
        elif kind == "webhooks":  # The store has not been migrated yet.
            for _, delivery in queued_webhooks(server, tag.strip("{}")):
                yield {"kind": "webhook", "job": codec.encode(delivery)}


def _export_game(client: Client, game_id: str) -> Iterator[Line]:
    parts = client.run(_EXPORT, [*keys.of_game(game_id), keys.outbox(game_id)], [])
    game, log, receipts, webhooks = ([x.decode(errors="replace") for x in part] for part in parts)
    if game:
        yield {"kind": "game", "id": game_id, "game": game, "log": log, "receipts": receipts}
    for text in webhooks:
        try:
            yield {"kind": "webhook", "job": codec.encode(Delivery.decode(text))}
        except codec.DAMAGE:
            logs.write("warning", "A damaged webhook is left out", game_id=game_id)


def _export_notes(server: Session, key: str, kind: str) -> Iterator[Line]:
    cursor = None
    while cursor != b"0":
        cursor, found = server.call("HSCAN", key, cursor or 0, "COUNT", 1000)
        for game_id, what in zip(found[::2], found[1::2], strict=True):
            yield {"kind": kind, "id": game_id.decode(), "what": what.decode()}
