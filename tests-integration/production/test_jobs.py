"""Background work, in processes of its own."""

import subprocess
import time
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import pairwise

import pytest

from harness import API_KEY, OTHER_KEY, Service, wait_until
from harness.api import Api, metric, ok, refused
from harness.processes import kill_all
from harness.service import COMMAND, environment

ADA, EXPERT, GREEDY = {"name": "Ada"}, {"bot": "expert"}, {"bot": "greedy"}


@pytest.fixture(scope="module")
def jobless(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jobless")
    with Service(folder, flags=["--no-jobs"]) as service, Api(service.url) as api:
        yield service, api


@contextmanager
def job_process(service):
    env = environment(service.env | {"SIGNALBOX_REDIS_URL": service.redis_url})
    with subprocess.Popen([*COMMAND, "jobs"], env=env, stderr=subprocess.PIPE) as process:
        try:
            assert b"Running background jobs" in process.stderr.readline()
            yield process
        finally:
            process.terminate()


@pytest.mark.slow
def test_a_game_goes_on_when_its_job_process_is_killed_mid_turn(jobless):
    service, api = jobless
    match = api.create(seats=[{"bot": "expert"}, {"bot": "random"}])
    leases, redis = f"signalbox:{{{match.id[:2]}}}:leases", service.redis()
    wait_until(lambda: metric(api, 'signalbox_job_lag_seconds{queue="turns"}') > 0)
    with job_process(service) as first:
        wait_until(lambda: redis.zscore(leases, match.id), what="the lease")
        first.kill()
    assert match.view()["status"] == "playing"
    with job_process(service):
        end = match.finished(120)
    assert ok(api.post("/v1/replays", ok(match.get("/record"))))["result"] == end["result"]
    assert metric(api, "signalbox_job_lag_seconds") == 0


def test_each_deadline_fires_once_with_several_job_processes_even_if_it_passed_unseen(jobless):
    service, api = jobless
    matches = [api.create(turn_seconds=1) for _ in range(10)]
    time.sleep(1)
    with job_process(service), job_process(service), job_process(service):
        for match in matches:
            match.until(lambda game: game["version"] >= 3)
    for match in matches:
        times = [datetime.fromisoformat(event["at"]) for event in match.events()]
        assert all((later - earlier).total_seconds() >= 1 for earlier, later in pairwise(times))
        match.delete(token=match.host)


@contextmanager
def backlog(api, count, seats, **fields):
    matches = [api.create(seats=seats, api_key=API_KEY, **fields) for _ in range(count)]
    try:
        yield matches
    finally:
        for match in matches:
            match.delete(api_key=API_KEY)


def first_moves(matches):
    """When each game's first move was made, once all have one."""
    return [wait_until(partial(match.events, limit=1), 120)[0]["at"] for match in matches]


def test_deadlines_and_awaited_bots_come_before_games_of_bots_alone(jobless):
    service, api = jobless
    with (
        backlog(api, 60, [GREEDY] * 2) as crowd,
        backlog(api, 1, [ADA], turn_seconds=1) as timed,
        backlog(api, 1, [ADA, GREEDY]) as awaited,
    ):
        time.sleep(1)
        with job_process(service):
            urgent, others = first_moves(timed + awaited), sorted(first_moves(crowd))
    assert max(urgent) < others[30]


@pytest.mark.parametrize("seats", [[ADA, GREEDY], [GREEDY]], ids=["awaited", "unattended"])
def test_one_keys_backlog_does_not_come_before_anothers_job(jobless, seats):
    service, api = jobless
    with backlog(api, 60, seats) as crowd:
        quiet = api.create(seats=seats, api_key=OTHER_KEY)
        with job_process(service):
            (moved,), others = first_moves([quiet]), sorted(first_moves(crowd))
        quiet.delete(api_key=OTHER_KEY)
    assert moved < others[30]


@pytest.mark.slow
def test_slow_bots_take_turns_and_the_lag_is_their_true_wait(jobless):
    service, api = jobless
    with backlog(api, 24, [EXPERT]) as crowd:
        created = time.time()
        with job_process(service):
            first_moves(crowd[:1])
            waited, lag = time.time() - created, metric(api, "signalbox_job_lag_seconds")
            assert lag >= waited or crowd[-1].view()["version"]
            # A game may wait for its bot's process to start, while the other process goes on.
            last = sorted(first_moves(crowd))[-2]
        # Before the last game's first move, few games have had a second.
        assert sum(e["at"] < last for match in crowd for e in match.events()) < 1.5 * len(crowd)


def test_a_game_that_cannot_be_opened_is_no_obstacle_and_goes_on_once_it_can(jobless):
    service, api = jobless
    redis = service.redis()
    with backlog(api, 11, [ADA, GREEDY]) as (*newer, sound):
        keys = [f"signalbox:{{{match.id[:2]}}}:game:{match.id}" for match in newer]
        stored = redis.hget(keys[0], "format")
        for key in keys:
            redis.hset(key, "format", 99)
        with job_process(service):
            first_moves([sound])
            for key in keys:
                redis.hset(key, "format", stored)
            first_moves(newer)


def test_no_seat_times_out_while_only_the_job_process_runs(jobless):
    service, api = jobless
    with job_process(service), backlog(api, 1, [ADA], turn_seconds=3) as (match,):
        wait_until(lambda: service.redis().exists("signalbox:outages"), what="a heartbeat")
        workers = service.workers()
        for worker in workers:
            worker.suspend()
        time.sleep(4)
        resumed = time.time()
        for worker in workers:
            worker.resume()
        (timed_out,) = first_moves([match])
    assert datetime.fromisoformat(timed_out).timestamp() > resumed + 2


@pytest.mark.slow
def test_serve_replaces_its_job_process_and_expiry_leaves_nothing(tmp_path):
    env = {"SIGNALBOX_GAME_TTL_DAYS": f"{5 / 86400:f}", "SIGNALBOX_RATE_LIMIT": 0}
    with Service(tmp_path, env, workers=1) as service, Api(service.url) as api:
        kill_all(wait_until(lambda: service.descendants("signalbox_api jobs")))
        seats = [{"name": "Ada", "external_id": "user-17"}]
        matches = [api.create(seats=seats, api_key=key) for key in (API_KEY, None)]
        for match in matches:
            ok(match.act(0, key="a receipt"))
        api.create(turn_seconds=1, forfeit_after_timeouts=2)

        def of_games():
            ours = (b":outages", b":store", b":rewrite")
            return [key for key in service.redis().keys("*") if not key.endswith(ours)]

        assert len(of_games()) > 6
        wait_until(lambda: not of_games(), what="the keys to go")
        refused(matches[0].get(), 404, "game_not_found")
        refused(matches[1].act(0), 404, "game_not_found")
