"""Background work, in processes of its own."""

import subprocess
import time
from contextlib import contextmanager
from datetime import datetime
from itertools import pairwise

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, metric, ok, refused
from harness.processes import kill_all
from harness.service import COMMAND, environment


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


def test_a_game_goes_on_when_its_job_process_is_killed_mid_turn(jobless):
    service, api = jobless
    match = api.create(seats=[{"bot": "expert"}, {"bot": "random"}])
    queue, redis = f"signalbox:{{{match.id[:2]}}}:turns", service.redis()
    wait_until(lambda: metric(api, 'signalbox_job_lag_seconds{queue="turns"}') > 0)
    with job_process(service) as first:
        wait_until(lambda: redis.zscore(queue, match.id) > 1000 * time.time(), what="the lease")
        first.kill()
    assert match.view()["status"] == "playing"
    with job_process(service):
        end = match.finished(120)
    assert ok(api.post("/v1/replays", ok(match.get("/record"))))["result"] == end["result"]
    assert redis.zscore(queue, match.id) is None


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


def test_serve_replaces_its_job_process_and_expiry_leaves_nothing(tmp_path):
    env = {"SIGNALBOX_GAME_TTL_DAYS": f"{5 / 86400:f}", "SIGNALBOX_RATE_LIMIT": 0}
    with Service(tmp_path, env, workers=1) as service, Api(service.url) as api:
        kill_all(wait_until(lambda: service.descendants("signalbox_api jobs")))
        seats = [{"name": "Ada", "external_id": "user-17"}]
        matches = [api.create(seats=seats, api_key=k, turn_seconds=600) for k in (API_KEY, None)]
        for match in matches:
            ok(match.act(0, key="a receipt"))
        assert service.redis().dbsize() > 6
        wait_until(lambda: service.redis().dbsize() == 0, what="every key to go")
        refused(matches[0].get(), 404, "game_not_found")
        refused(matches[1].act(0), 404, "game_not_found")
