"""Freezes all that this release stores: `python -m released.freeze VERSION`."""

import json
import sys
import tempfile
from pathlib import Path

from harness import API_KEY, Service
from harness.api import Api, new_key, ok
from harness.receiver import Receiver
from harness.service import run_command
from signalbox_api.store.codec import FORMAT
from signalbox_rules import new_game

from . import features

OPTIONS = {"london": {"objectives": True, "powers": True}, "europe": {"preset": "published"}}
ADA = {"name": "Ada 東京", "external_id": "user-17"}


def play_games(api, ruleset):
    """A waiting, a live and a finished game, and a rematch. Between them, every kind of entry."""
    for status, moves in (("waiting", 0), ("playing", 45), ("finished", 10_000)):
        key, seats = new_key(), [ADA, {"open": True}, {"open": True}]
        order = {"ruleset": ruleset, "seats": seats, "options": OPTIONS[ruleset], "hints": True}
        order["managed"] = False  # It is joined and watched without the key.
        match = api.create(**order, api_key=API_KEY, key=key)
        match.invite = ok(match.post("/invite", token=match.host))["invite"]
        match.join("Bo")
        match.tokens[1] = ok(match.post("/seats/1/token", token=match.tokens[1]))["token"]
        game = {"order": order, "key": key, "created": match.created["tokens"]}
        if status != "waiting":
            match.join("Cy")
            game["move"] = {"action": match.view(0)["you"]["legal_actions"][0], "decision": 0}
            ok(match.act(0, key="first", **game["move"]))
            match.play(moves)
        if status == "finished":
            game["rematch"] = ok(match.post("/rematch", token=match.host))["game"]["id"]
            ok(match.post("/rematch", token=match.tokens[1]))
            game["record"] = ok(match.get("/record"))
        yield game | describe(match)


def describe(match):
    views = [match.view(seat) for seat, token in enumerate(match.tokens) if token]
    secrets = {"seats": match.tokens, "host": match.host, "invite": match.invite}
    events = ok(match.get("/events", token=next(filter(None, match.tokens))))["events"]
    shown = {"views": views, "events": events}
    lookup_key = ok(match.get(token=match.host))["lookup_key"]
    return {"game": {"id": match.id}, "tokens": secrets, "lookup_key": lookup_key, **shown}


def pending_jobs(api):
    """No job process runs, so a deadline and a bot's turn are still in the queue."""
    timed, left = api.create(turn_seconds=1), api.create("europe", 2)
    ok(left.post("/seats/1/leave", token=left.host))
    return [timed.id, left.id]


def dump(redis):
    readers = {
        b"hash": lambda key: {f.decode(): v.decode() for f, v in redis.hgetall(key).items()},
        b"list": lambda key: [item.decode() for item in redis.lrange(key, 0, -1)],
        b"zset": lambda key: {m.decode(): s for m, s in redis.zrange(key, 0, -1, withscores=True)},
    }
    return [
        {
            "key": key.decode(),
            "type": (kind := redis.type(key)).decode(),
            "value": readers[kind](key),
        }
        for key in sorted(redis.keys("signalbox:{*"))
    ]


def snapshots(record):
    game = new_game(record["ruleset"], len(record["seats"]), record["seed"], record["options"])
    for done, move in enumerate(record["actions"]):
        if done % 23 == 0:
            yield {"done": done, "snapshot": game.snapshot(), "view": game.view(0)}
        game = game.apply(move["seat"], move["action"])
    yield {"done": len(record["actions"]), "snapshot": game.snapshot(), "view": game.view(0)}


def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        env = Receiver().settings  # It never listens, so the webhooks wait.
        service = Service(scratch, env, 1, ["--no-jobs"])
        with service, Api(service.url) as api:
            games = [game for ruleset in OPTIONS for game in play_games(api, ruleset)]
            for game in games:
                game["snapshots"] = list(snapshots(game["record"])) if "record" in game else []
            ended = [describe(match) for match in features.play_games(api)]
            deleted = api.create()
            deleted.delete(token=deleted.host)
            files = {"games": games, f"format_{FORMAT}": ended, "jobs": pending_jobs(api)}
            files["redis"] = dump(service.redis())
            backup = folder / "backup.jsonl"
            run_command("backup", backup, "--data-dir", service.data_dir).check_returncode()
    for name, values in files.items():
        lines = (json.dumps(value, separators=(",", ":")) + "\n" for value in values)
        (folder / f"{name}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    freeze(Path(__file__).with_name(sys.argv[1]))
