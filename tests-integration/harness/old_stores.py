"""The stores that releases left, from their frozen dumps."""

import json
import random
from itertools import cycle, islice
from pathlib import Path

FROZEN = Path(__file__).parents[1] / "released"
RELEASES = sorted(path.parent for path in FROZEN.glob("*/games.jsonl"))
PARTS = ("game", "log", "receipts")


def read(release, name):
    """The lines of the release's files that match this name."""
    texts = (path.read_text() for path in (FROZEN / release).glob(f"{name}.jsonl"))
    return [json.loads(line) for text in texts for line in text.splitlines()]


def key(game_id, part="game"):
    return f"signalbox:{{{game_id[:2]}}}:{part}:{game_id}"


def load_dump(release, client):
    for entry in read(release, "redis"):
        _write(client, entry["key"], entry)


def load_copies(release, client, count, wanted=lambda game: True):
    """So many copies of the release's games, each under an id of its own. Returns the ids."""
    dump, rng, ids = (
        {entry["key"]: entry for entry in read(release, "redis")},
        random.Random(Path(release).name),
        [],
    )
    games = [e["key"][-34:] for e in dump.values() if ":game:" in e["key"] and wanted(e["value"])]
    with client.pipeline(transaction=False) as pipeline:
        for model in islice(cycle(games), count):
            ids.append(game_id := f"{rng.randrange(32):02x}{rng.getrandbits(128):032x}")
            for part in PARTS:
                if entry := dump.get(key(model, part)):
                    _write(pipeline, key(game_id, part), entry)
            origin = dump[key(model)]["value"]["origin"].replace(model, game_id)
            pipeline.hset(key(game_id), "origin", origin)
            if len(ids) % 200 == 0:
                pipeline.execute()
        pipeline.execute()
    return ids


def is_short(game):
    return json.loads(game["snapshot"])["version"] < 60


def contents(client, ids):
    """Each game's hash and log."""
    with client.pipeline(transaction=False) as pipeline:
        for game_id in ids:
            pipeline.hgetall(key(game_id)).lrange(key(game_id, "log"), 0, -1)
        found = pipeline.execute()
    return dict(zip(ids, zip(found[::2], found[1::2], strict=True), strict=True))


def _write(client, name, entry):
    if entry["type"] == "hash":
        client.hset(name, mapping=entry["value"])
    elif entry["type"] == "list":
        client.rpush(name, *entry["value"])
    else:
        client.zadd(name, entry["value"])
