"""Redis misbehaves: a quick 503, then recovery with no restart of the service."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from harness import Service, wait_until
from harness.api import STREAM, Api, ok, refused
from harness.load import Load
from harness.redis_servers import RedisServer


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    with RedisServer(folder / "redis") as redis:
        env = {"SIGNALBOX_REDIS_URL": redis.url, "SIGNALBOX_RATE_LIMIT": 1_000_000}
        with Service(folder, env) as service, Api(service.url) as api:
            yield service, api, redis


def unavailable(response):
    refused(response, 503, "store_unavailable")
    assert int(response.headers["Retry-After"]) >= 1


@contextmanager
def frozen(redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        redis.process.send_signal(signal.SIGCONT)


def test_frozen_in_mid_write(running):
    service, api, redis = running
    match = api.create()
    with Load(service), frozen(redis):
        response = match.act(0, key="once")
        unavailable(response)
        assert response.elapsed.total_seconds() < 3  # The contract's limit, not a benchmark.
    assert ok(match.act(0, key="once"))["version"] == 1


def test_down_and_back(running):
    _, api, redis = running
    match = api.create()
    redis.kill()
    for response in (match.get(), match.act(0), api.get("/readyz")):
        unavailable(response)
    assert ok(api.get("/healthz")) and ok(api.get("/v1/rulesets"))
    assert "signalbox_redis_up 0.0" in api.get("/metrics").text
    turned_away = match.get("/events", headers=STREAM)
    assert turned_away.status_code == 200 and "retry: 1000" in turned_away.text
    redis.start()
    assert ok(match.act(0))["version"] == 1
    api.create(seats=[{"bot": "random"}]).finished()


def test_a_change_is_not_missed_while_pub_sub_reconnects(running):
    _, api, redis = running
    match = api.create()
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(match.view, after=0, wait=50)
        wait_until(lambda: redis.client.pubsub_channels(f"*{match.id}"))
        redis.client.client_kill_filter(_type="pubsub")
        ok(match.act(0))
        assert poll.result(20)["version"] == 1


def test_out_of_memory(running):
    service, api, redis = running
    match = api.create()
    with Load(service):
        redis.client.config_set("maxmemory", 1)
        try:
            unavailable(match.act(0))
            assert match.view()["version"] == 0 and match.events() == []
        finally:
            redis.client.config_set("maxmemory", 0)


def test_scripts_flushed(running):
    service, _, redis = running
    with Load(service) as load:
        for _ in range(5):
            redis.client.script_flush()
            load.progress()
    assert load.retries == 0


def key(match, part="game"):
    return f"signalbox:{{{match.id[:2]}}}:{part}:{match.id}"


@pytest.mark.parametrize(
    "damage",
    [
        lambda s: s[:-9],
        lambda s: b"",
        lambda s: b"[]",
        lambda s: s.replace(b'"version":13', b'"version":12'),
    ],
    ids=["cut", "empty", "another shape", "one digit"],
)
@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_a_damaged_snapshot_is_rebuilt_from_the_log(running, ruleset, damage):
    _, api, redis = running
    match = api.create(ruleset, [{"name": "Ada"}, {"open": True}], turn_seconds=600)
    match.join()
    match.play(moves=12)
    before, whole = match.view(1), redis.client.hget(key(match), "snapshot")
    redis.client.hset(key(match), "snapshot", damage(whole))
    assert match.view(1) | {"expires_at": None} == before | {"expires_at": None}
    assert json.loads(redis.client.hget(key(match), "snapshot"))["version"] == 13
    assert match.play(moves=1)["version"] == 14


def test_a_game_with_a_damaged_log_too_is_reported_and_left(running):
    _, api, redis = running
    match = api.create()
    match.play(moves=3)
    redis.client.hset(key(match), "snapshot", "?")
    redis.client.lset(key(match, "log"), 1, "?")
    refused(match.get(), 500, "game_damaged")
    assert redis.client.hget(key(match), "snapshot") == b"?"


@pytest.mark.parametrize(
    ("field", "old", "new"),
    [
        ("format", b"3", b"4"),
        ("snapshot", b'"format":1', b'"format":2'),
        ("origin", b'"rules_version":1', b'"rules_version":2'),
        ("origin", b'"ruleset":"london"', b'"ruleset":"paris"'),
    ],
)
def test_a_game_from_a_newer_release_is_refused_and_left_as_it_is(running, field, old, new):
    _, api, redis = running
    match = api.create()
    value = redis.client.hget(key(match), field)
    redis.client.hset(key(match), mapping={field: value.replace(old, new), "stamp": "newer"})
    stored = redis.client.hgetall(key(match))
    for response in (match.act(0), match.get(), match.delete(token=match.host)):
        assert "newer release" in refused(response, 503, "unsupported_format")["detail"]
    assert redis.client.hgetall(key(match)) == stored


def test_a_write_that_would_fail_halfway_writes_nothing(running):
    _, api, redis = running
    match = api.create()
    redis.client.set(key(match, "log"), "not a list")
    unavailable(match.act(0, key="receipt first"))
    assert match.view()["version"] == 0 and not redis.client.exists(key(match, "receipts"))


@pytest.mark.parametrize(
    ("setting", "unsafe"),
    [("maxmemory-policy", "allkeys-lru"), ("appendfsync", "everysec"), ("appendonly", "no")],
)
def test_readiness_warns_of_a_redis_that_could_lose_games(running, setting, unsafe):
    _, api, redis = running
    assert ok(api.get("/readyz"))["warnings"] == []
    safe = redis.client.config_get(setting)[setting]
    redis.client.config_set(setting, unsafe)
    (warning,) = ok(api.get("/readyz"))["warnings"]
    redis.client.config_set(setting, safe)
    assert setting in warning
