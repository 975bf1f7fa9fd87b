"""The migration, on stores that are damaged, half done or in use."""

import json
import re
import subprocess
import time
import zlib

import pytest

from harness import API_KEY, Service, release, wait_until
from harness.api import Api, Match, ok, people, refused
from harness.old_stores import contents, is_short, key, load_copies, load_dump, read
from harness.redis_servers import RedisServer
from harness.service import COMMAND, environment, run_command
from recorded import matches
from signalbox_api.model.log import replay
from signalbox_api.redis_url import read_address
from signalbox_api.store import codec, keys, log_codec
from signalbox_api.store.client import Client
from signalbox_api.store.migration import migrate, open_game

GAMES = read("0.2.0", "games")
WAITING, PLAYING, FINISHED, _, PLAYING_EUROPE, FINISHED_EUROPE = GAMES
OLDEST = read("0.1.0", "games")
DAY = 86_400_000


def id_of(game):
    return game["game"]["id"]


def ids_in(redis):
    return [name.decode()[-34:] for name in redis.client.keys("*:game:*")]


def migrate_here(redis, **how):
    return migrate(Client(read_address(redis.url)), **how)


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_a_migrated_log_replays_to_its_snapshot(redis, version):
    load_dump(version, redis.client)
    assert migrate_here(redis).migrated == len(ids_in(redis))
    for fields, log in contents(redis.client, ids_in(redis)).values():
        assert fields.keys() == {b"format", b"stamp", b"origin", b"snapshot", b"checksum"}
        table, _ = open_game(fields, log)
        assert replay(table.origin, log_codec.decode_log(table.origin, log)) == table
    assert not redis.client.keys("*}:turns") + redis.client.keys("*}:webhooks")


def test_a_later_start_reads_no_game(redis):
    load_copies("0.2.0", redis.client, 40, is_short)
    migrate_here(redis)
    redis.client.config_resetstat()
    migrate_here(redis)
    stats = redis.client.info("commandstats")
    assert "cmdstat_scan" not in stats and stats["cmdstat_hget"]["calls"] <= 2 * len(keys.BUCKETS)


def test_migrate_finds_games_that_came_after_the_store_was_marked(redis):
    migrate_here(redis)
    ids = load_copies("0.1.0", redis.client, 3, is_short)
    assert (migrate_here(redis).migrated, migrate_here(redis, again=True).migrated) == (0, len(ids))


def test_a_backup_of_a_store_that_is_not_migrated_leaves_it_so_and_is_whole(redis, tmp_path):
    load_dump("0.1.0", redis.client)
    before = contents(redis.client, ids_in(redis))
    run_command("backup", tmp_path / "file", SIGNALBOX_REDIS_URL=redis.url).check_returncode()
    assert contents(redis.client, ids_in(redis)) == before
    ours = [json.loads(line)["kind"] for line in (tmp_path / "file").read_text().splitlines()]
    assert sorted(ours) == sorted(line["kind"] for line in read("0.1.0", "backup"))


@pytest.fixture(scope="module")
def damaged(tmp_path_factory):
    """Both releases' games in one store, as after a rolling upgrade, and several of them harmed."""
    folder = tmp_path_factory.mktemp("damaged")
    with RedisServer(folder / "redis") as redis:
        client = redis.client
        load_dump("0.1.0", client)
        load_dump("0.2.0", client)
        client.lset(key(id_of(PLAYING), "log"), 1, b"\xff?")
        client.hset(key(id_of(PLAYING_EUROPE)), "snapshot", "?")
        client.hset(key(id_of(FINISHED)), "snapshot", "?")
        client.lset(key(id_of(FINISHED), "log"), 9, "?")
        client.hset(key(id_of(WAITING)), "format", 99)
        client.delete(key(id_of(OLDEST[0]), "log"))
        client.set(key(id_of(OLDEST[0]), "log"), "not a list")
        for game in (*GAMES, *OLDEST):
            for name in keys.of_game(id_of(game)):
                client.pexpire(name, 90 * DAY)
        before = contents(client, [id_of(FINISHED), id_of(WAITING)])
        done = run_command("migrate", SIGNALBOX_REDIS_URL=redis.url)
        env = {"SIGNALBOX_REDIS_URL": redis.url}
        with Service(folder, env, 1, ["--no-jobs"]) as service, Api(service.url) as api:
            yield api, client, done, before


def test_what_cannot_be_migrated_is_named_and_left_as_it_is(damaged):
    api, client, done, before = damaged
    assert done.returncode == 1 and "Games migrated: 21." in done.stdout
    assert set(re.findall('"game_id":"(.*?)"', done.stderr)) == before.keys()
    assert '"done":"' in done.stderr and "newer release" in done.stderr
    assert contents(client, list(before)) == before
    refused(Match(api, FINISHED).get(), 500, "game_damaged")
    refused(Match(api, WAITING).get(), 503, "unsupported_format")
    assert ok(api.get("/v1/games?status=finished", api_key=API_KEY))["games"]


@pytest.mark.parametrize("game", [PLAYING, PLAYING_EUROPE], ids=["log", "snapshot"])
def test_a_game_with_one_damaged_half_plays_on(damaged, game):
    match, view = Match(damaged[0], game), game["views"][0]
    assert matches(view, match.view(0))
    assert match.play(moves=3)["version"] == view["version"] + 3


def test_games_that_were_to_vanish_are_kept(damaged):
    api, client, *_ = damaged
    for game in (FINISHED_EUROPE, FINISHED, OLDEST[1]):
        assert [client.ttl(name) for name in keys.of_game(id_of(game))] == [-1] * 3
    assert Match(api, FINISHED_EUROPE).view()["expires_at"] is None


def test_catching_up_does_not_get_every_game_again(redis):
    load_dump("0.2.0", redis.client)
    feeds = redis.client.keys("*:acme::changes")
    for feed in feeds:  # A reader has been through them all.
        redis.client.zadd(feed, {"read": -int(1000 * time.time())})
    before = [redis.client.zrange(feed, 0, -1, withscores=True) for feed in feeds]
    migrate_here(redis)
    assert feeds and [redis.client.zrange(f, 0, -1, withscores=True) for f in feeds] == before


def test_outages_that_only_the_snapshot_knows_are_kept(redis):
    load_dump("0.2.0", redis.client)
    game_id = read("0.2.0", "jobs")[0]
    stored = redis.client.hgetall(key(game_id))
    deadline = json.loads(stored[b"snapshot"])["deadline"]
    extra = json.loads(stored[b"snapshot_extra"].partition(b" ")[2])
    text = json.dumps(extra | {"outages": [[deadline - 500, deadline + DAY]]}).encode()
    checksum = zlib.crc32(text, int(stored[b"checksum"]))
    redis.client.hset(key(game_id), "snapshot_extra", b"%d %s" % (checksum, text))
    migrate_here(redis)
    table, _ = open_game(*contents(redis.client, [game_id])[game_id])
    assert table.deadline == deadline + DAY + 1000  # That release gave a whole turn of 1 second.


def test_a_game_that_reads_back_otherwise_is_not_written(redis, monkeypatch):
    ids = load_copies("0.2.0", redis.client, 1)
    before, decode = contents(redis.client, ids), codec.decode_snapshot

    def lossy(*stored):
        table = decode(*stored)
        table.invite = None
        return table

    monkeypatch.setattr(codec, "decode_snapshot", lossy)
    assert migrate_here(redis).left == 1 and contents(redis.client, ids) == before


@pytest.mark.slow
def test_instances_that_start_at_once_share_the_work(redis):
    ids = load_copies("0.2.0", redis.client, 1200, is_short)
    how = {"env": environment({"SIGNALBOX_REDIS_URL": redis.url}), "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([*COMMAND, "migrate"], **how) for _ in range(3)]
    counts = [int(re.search(rb"\d+", process.communicate()[0])[0]) for process in processes]
    assert [process.returncode for process in processes] == [0] * 3 and sum(counts) == len(ids)


@pytest.mark.slow
def test_an_upgrade_of_a_data_directory_charges_no_clock_and_keeps_the_past(tmp_path):
    with release.service(tmp_path, workers=1) as old, Api(old.url) as api:
        timed, left = api.create(turn_seconds=120), api.create(seats=2)
        ok(left.post("/seats/1/leave", token=left.tokens[1]))
        while left.view()["status"] == "playing":
            left.act(0)  # The stand-in beats a seat that only passes.
        wait_until(lambda: old.redis().exists("signalbox:outages"))
        now = int(1000 * time.time())
        old.redis().hset("signalbox:outages", now, now + 100)
        time.sleep(1.5)
        ok(timed.post("/seats/0/rename", {"name": "Bo"}, token=timed.host))
        ok(timed.act(0))
        past, ended = timed.view(version=1), left.view(0)
        assert ended["outcome"]["ranks"] == [2, 1]
        bank = api.create(seats=people(1), clock={"initial_seconds": 600})
        old.redis().set("signalbox:{1f}:migrating", 1)  # as if another instance were at work
        seconds_left, stopping = bank.view()["seats"][0]["seconds_left"], time.monotonic()
    stopping = time.monotonic() - stopping
    with Service(tmp_path, workers=1) as new, Api(new.url) as api:
        timed.api = left.api = bank.api = api
        for response in (api.get("/readyz"), bank.get(), api.post("/v1/games", GAMES[0]["order"])):
            assert "migrated" in refused(response, 503, "store_unavailable")["detail"]
        assert ok(api.get("/healthz"))
        released = time.monotonic()
        new.redis().delete("signalbox:{1f}:migrating")
        wait_until(lambda: api.get("/readyz").status_code == 200)
        charged = seconds_left - bank.view()["seats"][0]["seconds_left"]
        assert charged < stopping + time.monotonic() - released + 0.2
        assert matches(past | {"expires_at": None}, timed.view(version=1))
        new.redis().hset(key(left.id), "snapshot", "?")  # A replay must give the old ranks too.
        assert matches(ended | {"expires_at": None}, left.view(0))
