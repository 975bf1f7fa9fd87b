"""A Redis that could lose a move stops the start."""

import pytest

from harness import Service
from harness.api import Api, ok, refused
from harness.redis_servers import DURABLE, RedisServer, sentinel
from harness.service import run_command

RELAXED = {"SIGNALBOX_REDIS_DURABILITY": "relaxed"}


def refusal(*command, **env):
    done = run_command(*command, **env)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    last = done.stderr.splitlines()[-1]
    assert "SIGNALBOX_REDIS_DURABILITY=relaxed" in last
    return last


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"maxmemory-policy": "volatile-lru"}, "maxmemory-policy is volatile-lru"),
        ({"appendonly": "no"}, "Set appendonly yes"),
        ({"appendfsync": "everysec"}, "appendfsync is everysec"),
        ({"no-appendfsync-on-rewrite": "yes"}, "no-appendfsync-on-rewrite is yes"),
        ({"rename-command": 'CONFIG ""'}, "refuses CONFIG GET"),
        ({"user": "default on nopass ~* &* +@all -info"}, "may not run INFO"),
    ],
)
def test_each_risk_is_named(tmp_path, config, cause):
    with RedisServer(tmp_path, DURABLE | config) as redis:
        assert cause in refusal("check", SIGNALBOX_REDIS_URL=redis.url)


def test_serve_and_jobs_stop_unless_the_operator_accepts_it(tmp_path):
    with RedisServer(tmp_path / "redis", DURABLE | {"appendfsync": "everysec"}) as redis:
        env = {"SIGNALBOX_REDIS_URL": redis.url}
        assert "everysec" in refusal("serve", "--port", 0, "--workers", 2, **env)
        assert "everysec" in refusal("jobs", **env)
        with Service(tmp_path, env | RELAXED, 1) as service, Api(service.url) as api:
            api.create(seats=[{"bot": "random"}]).finished()
            assert "everysec" in ok(api.get("/readyz"))["warnings"][0]


def test_a_redis_that_comes_up_later_is_checked_before_it_gets_a_game(tmp_path):
    redis = RedisServer(tmp_path / "redis", DURABLE | {"appendonly": "no"})
    env = {"SIGNALBOX_REDIS_URL": redis.url}
    with Service(tmp_path, env, 1, ["--no-jobs"]) as service, Api(service.url) as api:
        refused(api.get("/readyz"), 503, "store_unavailable")
        with redis:
            assert service.process.wait(30) == 1 and redis.client.dbsize() == 0
    assert "Set appendonly yes" in service.log().splitlines()[-1]


@pytest.mark.slow
def test_a_failover_must_not_be_able_to_lose_a_move(tmp_path):
    with sentinel(tmp_path) as (url, _, _):
        assert "SIGNALBOX_WAIT_REPLICAS" in refusal("check", SIGNALBOX_REDIS_URL=url)
        run_command("check", SIGNALBOX_REDIS_URL=url, SIGNALBOX_WAIT_REPLICAS=1).check_returncode()
