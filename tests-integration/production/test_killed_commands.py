"""kill -9 of a migration, a backup or a restore, or of Redis under it. `make chaos` does more."""

import os
import random
import subprocess
import time
from contextlib import suppress

import pytest

from harness import wait_until
from harness.old_stores import contents, is_short, load_copies
from harness.redis_servers import RedisServer
from harness.service import COMMAND, environment, run_command
from signalbox_api.store.backup_file import read_lines
from signalbox_api.store.migration import open_game

pytestmark = pytest.mark.slow

ROUNDS = 2 * int(os.environ.get("CHAOS_ROUNDS", "1"))
GAMES = 200 * (ROUNDS + 1)


@pytest.fixture
def old(tmp_path):
    """A store of both earlier releases, and its games."""
    with RedisServer(tmp_path / "old") as redis:
        ids = load_copies("0.1.0", redis.client, GAMES // 2, is_short)
        ids += load_copies("0.2.0", redis.client, GAMES // 2, is_short)
        yield redis, contents(redis.client, ids)


def interruptions(redis, progress, *arguments):
    """Runs the command again and again. Once it has got a little further, it or Redis is killed."""
    rng, env = random.Random(7), environment({"SIGNALBOX_REDIS_URL": redis.url})
    quiet, hits = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}, 0
    for number in range(ROUNDS):
        before = progress()
        with subprocess.Popen([*COMMAND, *arguments], env=env, **quiet) as command:
            wait_until(lambda was=before: progress() - was or command.poll() is not None, 90)
            time.sleep(rng.uniform(0, 0.03))
            if number % 2:
                redis.kill()
                redis.start()
            else:
                command.kill()
        hits += command.returncode != 0
        yield
    assert hits
    print(f"\n{arguments[0]}: {hits} of {ROUNDS} kills came while it was at work")


def queued_for_expiry(redis):
    return {id for key in redis.client.keys("*:expiry") for id in redis.client.zrange(key, 0, -1)}


def whole_games(redis, originals, untouched):
    """How many have today's format. Each is whole, and any other is `untouched(its original)`."""
    done, queued = 0, queued_for_expiry(redis)
    for game_id, (fields, log) in contents(redis.client, list(originals)).items():
        if (fields, log) == untouched(originals[game_id]):
            assert game_id.encode() not in queued
            continue
        done += 1
        (table, _), (wanted, wanted_log) = open_game(fields, log), open_game(*originals[game_id])
        if table.restored_at:
            wanted.restored_at, wanted.outages = table.restored_at, table.outages
        assert (fields[b"format"], table, log) == (b"3", wanted, wanted_log)
        assert game_id.encode() in queued
    return done


def test_a_migration_loses_nothing(old):
    redis, games = old

    def progress():
        for lease in redis.client.keys("*:migrating"):  # A killed process's would last 5 seconds.
            redis.client.delete(lease)
        return queued_for_expiry(redis)

    for _ in interruptions(redis, progress, "migrate"):
        whole_games(redis, games, lambda original: original)
    run_command("migrate", SIGNALBOX_REDIS_URL=redis.url).check_returncode()
    assert whole_games(redis, games, lambda original: original) == GAMES


def test_a_backup_leaves_a_whole_file(old, tmp_path):
    (redis, games), file = old, tmp_path / "games.jsonl"
    run_command("backup", file, SIGNALBOX_REDIS_URL=redis.url).check_returncode()

    def drafts():
        with suppress(FileNotFoundError):
            return {draft for draft in tmp_path.glob(".*/backup") if draft.stat().st_size}
        return set()

    for _ in interruptions(redis, drafts, "backup", file):
        assert {line["id"] for line in read_lines(file) if line["kind"] == "game"} == games.keys()
    run_command("backup", file, SIGNALBOX_REDIS_URL=redis.url).check_returncode()
    assert not drafts()


def test_a_restore_adds_whole_games_and_can_be_repeated(old, tmp_path):
    (source, games), file = old, tmp_path / "games.jsonl"
    run_command("backup", file, SIGNALBOX_REDIS_URL=source.url).check_returncode()
    with RedisServer(tmp_path / "new") as redis:
        for _ in interruptions(redis, lambda: queued_for_expiry(redis), "restore", file):
            whole_games(redis, games, lambda original: ({}, []))
        run_command("restore", file, SIGNALBOX_REDIS_URL=redis.url).check_returncode()
        assert whole_games(redis, games, lambda original: ({}, [])) == GAMES
