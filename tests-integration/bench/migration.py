"""`signalbox-api migrate` on copies of the games that a release stored, and a start after it."""

import os
import subprocess
import time

from harness import wait_until
from harness.old_stores import load_copies
from harness.redis_servers import RedisServer
from harness.service import COMMAND, environment
from signalbox_api.redis_url import read_address
from signalbox_api.store.client import Client
from signalbox_api.store.migration import migrate

from .rig import cpu_seconds

GAMES = int(os.environ.get("GAMES", 100_000))
RELEASE = os.environ.get("RELEASE", "0.2.0")


def _fill(redis, count):
    redis.client.config_set("appendonly", "no")
    load_copies(RELEASE, redis.client, count)
    redis.client.config_set("appendonly", "yes")

    def written():
        state = redis.client.info("persistence")
        return not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"])

    wait_until(written, 600)


def _commands(redis):
    return redis.client.info("stats")["total_commands_processed"]


def many_games(folder):
    for count in (10, GAMES // 10, GAMES):
        with RedisServer(folder / str(count)) as redis:
            _fill(redis, count)
            env = environment({"SIGNALBOX_REDIS_URL": redis.url, "SIGNALBOX_LOG_LEVEL": "error"})
            began, in_redis = time.monotonic(), cpu_seconds(redis.process.pid)
            process = subprocess.Popen([*COMMAND, "migrate"], env=env, stdout=subprocess.PIPE)
            _, status, used = os.wait4(process.pid, 0)
            assert status == 0 and f": {count}.".encode() in process.stdout.read()
            seconds, in_redis = time.monotonic() - began, cpu_seconds(redis.process.pid) - in_redis
            before = _commands(redis)
            migrate(Client(read_address(redis.url)))
            print(
                f"{count:,} games of {RELEASE}: {seconds:.1f} s, with"
                f" {used.ru_utime + used.ru_stime:.1f} s of CPU and {in_redis:.1f} s in Redis."
                f" At most {used.ru_maxrss / 1000:.0f} MB in a process."
                f" A later start sends {_commands(redis) - before - 1} commands."
            )
