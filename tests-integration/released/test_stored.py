"""What each release stored opens whole, and plays on."""

import json
import re

import pytest
from pydantic import TypeAdapter
from redis import RedisCluster

from harness import API_KEY, Service, wait_until
from harness.api import Api, Match, ok
from harness.old_stores import RELEASES, load_dump, read
from harness.receiver import Receiver
from harness.redis_servers import RedisServer, cluster, sentinel
from harness.service import run_command
from recorded import matches
from signalbox_api.shapes.webhooks import WEBHOOKS
from signalbox_rules import load_game

assert RELEASES
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def from_dump(release, redis):
    load_dump(release, redis.client)


def from_backup(release, redis):
    done = run_command("restore", release / "backup.jsonl", SIGNALBOX_REDIS_URL=redis.url)
    assert (done.returncode, done.stderr) == (0, "")


@each_release
@pytest.mark.parametrize("load", [from_dump, from_backup])
def test_stored_games_open_and_play_on(release, load, tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        load(release, redis)
        check_store(release, redis.url, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_cluster_migrates(release, tmp_path):
    with cluster(tmp_path) as (url, nodes):
        with RedisCluster("127.0.0.1", nodes[0].port, protocol=2) as client:
            load_dump(release, client)
        check_store(release, url, tmp_path, workers=2)


@pytest.mark.slow
def test_a_master_that_sentinels_watch_migrates(tmp_path):
    with sentinel(tmp_path) as (url, servers, _):
        load_dump("0.2.0", servers[0].client)
        check_store("0.2.0", url, tmp_path, replicas=1)


def check_store(release, url, folder, workers=1, replicas=0):
    games = read(release, "games")
    with Receiver() as receiver:
        env = receiver.settings | {"SIGNALBOX_REDIS_URL": url, "SIGNALBOX_WAIT_REPLICAS": replicas}
        with Service(folder, env, workers) as service, Api(service.url) as api:
            wait_until(lambda: api.get("/readyz").status_code == 200, 90)
            check_lists(api, games)
            for game in games:
                check_game(api, game)
            for game in read(release, "format_*"):
                check_views(Match(api, game), game)
                if key := game.get("lookup_key"):
                    found = ok(api.get(f"/v1/games?lookup_key={key}", api_key=API_KEY))["games"]
                    assert [each["id"] for each in found] == [game["game"]["id"]]
            for game_id in read(release, "jobs"):
                path = f"/v1/games/{game_id}/events"
                wait_until(lambda p=path: any("by" in e for e in ok(api.get(p))["events"]))
            jobs = (line["job"] for line in read(release, "backup") if line["kind"] == "webhook")
            waiting = {json.loads(job)["id"] for job in jobs}
            wait_until(lambda: waiting <= receiver.messages.keys(), 90, "the stored webhooks")
    assert waiting and not re.search("Rebuilt|unmigrated", service.log())
    for message in receiver.messages.values():
        TypeAdapter(WEBHOOKS[message["type"]]).validate_python(message["data"])


def check_lists(api, games):
    ever = "updated_after=2020-01-01T00:00:00Z"
    for query in ("external_id=user-17", ever, f"{ever}&external_id=user-17", "ruleset=europe"):
        listed = ok(api.get(f"/v1/games?{query}", api_key=API_KEY))["games"]
        wanted = [g for g in games if "ruleset" not in query or g["order"]["ruleset"] == "europe"]
        assert {game["game"]["id"] for game in wanted} < {game["id"] for game in listed}


def check_views(match, game):
    for view in game["views"]:
        del view["expires_at"]
        if view.get("outcome") and view["outcome"]["reason"] == "aborted":
            view["result"]["winners"] = []  # 0.2.0 named every seat.
            for effect in game["events"][-1]["effects"]:
                effect["winners"] = []
        assert matches(view, match.view(view["you"]["seat"]))
    version, token = len(game["events"]), next(filter(None, match.tokens))
    events = ok(match.get("/events", token=token))["events"]
    assert matches(game["events"], events)
    assert ok(match.get(token=token, params={"version": version - 1}))["version"] == version - 1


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
