"""What each release stored opens whole, and plays on."""

import json
from pathlib import Path

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, Match, ok
from harness.receiver import Receiver
from harness.redis_servers import RedisServer
from harness.service import run_command
from recorded import matches
from signalbox_rules import load_game

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/games.jsonl"))
assert RELEASES
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def read(release, name):
    return [json.loads(x) for path in release.glob(f"{name}.jsonl") for x in path.open()]


def load_dump(release, redis):
    for entry in read(release, "redis"):
        key, value = entry["key"], entry["value"]
        if entry["type"] == "hash":
            redis.client.hset(key, mapping=value)
        elif entry["type"] == "list":
            redis.client.rpush(key, *value)
        else:
            redis.client.zadd(key, value)


def load_backup(release, redis):
    run_command(
        "restore", release / "backup.jsonl", SIGNALBOX_REDIS_URL=redis.url
    ).check_returncode()


@each_release
@pytest.mark.parametrize("load", [load_dump, load_backup])
def test_stored_games_open_and_play_on(release, load, tmp_path):
    games = read(release, "games")
    with RedisServer(tmp_path / "redis") as redis, Receiver() as receiver:
        load(release, redis)
        env = receiver.settings | {"SIGNALBOX_REDIS_URL": redis.url}
        with Service(tmp_path, env, workers=1) as service, Api(service.url) as api:
            wait_until(lambda: api.get("/readyz").status_code == 200, 90)
            listed = ok(api.get("/v1/games?external_id=user-17", api_key=API_KEY))["games"]
            assert {game["game"]["id"] for game in games} < {game["id"] for game in listed}
            for game in games:
                check_game(api, game)
            for game in read(release, "format_*"):
                check_views(Match(api, game), game)
            for game_id in read(release, "jobs"):
                path = f"/v1/games/{game_id}/events"
                wait_until(lambda p=path: any("by" in e for e in ok(api.get(p))["events"]))
            wait_until(lambda: receiver.about(games[-1]["game"]["id"], "game.finished"))
        assert "Rebuilt" not in service.log()


def check_views(match, game):
    for view in game["views"]:
        del view["expires_at"]
        if view.get("outcome") and view["outcome"]["reason"] == "aborted":
            view["result"]["winners"] = []  # 0.2.0 named every seat.
            for effect in game["events"][-1]["effects"]:
                effect["winners"] = []
        assert matches(view, match.view(view["you"]["seat"]))
    assert matches(game["events"], match.events())
    assert match.view(version=len(game["events"]) - 1)["version"] == len(game["events"]) - 1


def check_game(api, game):
    match = Match(api, game)
    check_views(match, game)
    assert (
        ok(api.post("/v1/games", game["order"], key=game["key"], api_key=API_KEY), 201)["tokens"]
        == game["created"]
    )
    if "move" in game:
        assert match.act(0, key="first", **game["move"]).headers["Idempotency-Replayed"] == "true"
    else:
        match.join()
    if "record" in game:
        assert matches(game["record"], ok(match.get("/record")))
        assert matches(
            game["views"][0]["result"], ok(api.post("/v1/replays", game["record"]))["result"]
        )
        rematch = ok(match.post("/rematch", token=match.tokens[2]))["game"]
        assert (rematch["id"], rematch["status"]) == (game["rematch"], "playing")
    else:
        version = match.view()["version"]
        assert match.play(moves=15)["version"] == version + 15
    assert match.delete(token=match.host).status_code == 204


@each_release
def test_library_snapshots_open_and_play_on_to_the_same_result(release):
    finished = [game for game in read(release, "games") if "record" in game]
    assert len(finished) >= 2
    for stored in finished:
        for frozen in stored["snapshots"]:
            game = load_game(frozen["snapshot"])
            assert matches(frozen["view"], game.view(0))
            for move in stored["record"]["actions"][frozen["done"] :]:
                game = game.apply(move["seat"], move["action"])
            assert matches(stored["views"][0]["result"], game.result)
