"""Writes a backup while the service runs. It holds every game, or is not written."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import orjson

from .. import clock
from . import keys, outbox
from .backup_file import FORMAT, BadBackup, Line, read_lines
from .client import Client, Script, StoreUnavailable
from .store import Store

WRONG_STORE = "Give the service's own --data-dir (`make run` uses .data) or SIGNALBOX_REDIS_URL."

_EXPORT = Script("export")
_STORE_KEY = keys.in_bucket("00", "store")
_BUCKET_KEYS = [keys.in_bucket(bucket, "probe") for bucket in keys.BUCKETS]


def write_backup(store: Store, path: Path, force: bool) -> int:
    """Returns the number of games. An older file is replaced only by a whole new one."""
    games, lines, store_id = set[str](), 0, _store_id(store.client)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".signalbox-") as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)  # It holds the seeds of live games.
        with draft.open("wb") as file:
            for line in _export(store, store_id):
                file.write(orjson.dumps(line) + b"\n")
                lines += 1
                if line["kind"] == "game":
                    games.add(line["id"])
            file.write(orjson.dumps({"kind": "end", "lines": lines}) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        if not force:
            _refuse_to_lose(path, store_id, games)
        draft.replace(path)
    return len(games)


def _store_id(client: Client) -> str | None:
    """A name that a store gets at its first backup."""
    if (name := client.call(_STORE_KEY, "HGET", _STORE_KEY, "id")) is None:
        with suppress(StoreUnavailable):  # A Redis that is full can still be backed up.
            client.call(_STORE_KEY, "HSETNX", _STORE_KEY, "id", secrets.token_hex(8))
            name = client.call(_STORE_KEY, "HGET", _STORE_KEY, "id")
    return name.decode() if name else None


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


def _export(store: Store, store_id: str | None) -> Iterator[Line]:
    client, at = store.client, clock.rfc3339(clock.now())
    yield {"kind": "signalbox_backup", "format": FORMAT, "at": at, "store": store_id}
    layout = _layout(client)
    client.call_each([("EXISTS", key) for key in _BUCKET_KEYS])  # Fails if our map is old.
    for server in client.one_key_per_server(_BUCKET_KEYS):
        for key in _scan(client, server):
            kind, _, name = key.split(":", 2)[2].partition(":")
            if kind == "game":
                yield from _export_game(client, name)
            elif kind == "mark" and (receipt := client.call(key, "HGET", key, "receipt")):
                yield {"kind": "mark", "id": name, "receipt": receipt.decode()}
    for bucket, job in outbox.export(client):
        yield {"kind": "webhook", "bucket": bucket, "job": job}
    if _layout(client) != layout:
        raise BadBackup("Games moved to another Redis server meanwhile. Nothing was written.")


def _layout(client: Client) -> list[object]:
    """Each server, with its slots. A scan misses the keys that move while it runs."""
    layout: list[object] = []
    for key in client.one_key_per_server(_BUCKET_KEYS):
        layout.append(client.topology.pool_for(key))
        if client.clustered:
            nodes = client.call(key, "CLUSTER", "NODES").decode().splitlines()
            own = next(node.split() for node in nodes if "myself" in node)
            epoch, slots = own[6], own[8:]
            if any(slot.startswith("[") for slot in slots):
                raise BadBackup(
                    "A slot of the cluster is migrating, so games could be missed."
                    " Nothing was written. Try again when the migration has ended."
                )
            layout.append((epoch, slots))
    return layout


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
