"""Time in which no move could be acknowledged is never charged, and an idle service is cheap."""

import signal
import socket
import time
from datetime import datetime

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, ok, refused
from harness.redis_servers import DURABLE, RedisServer


def deadline(game):
    return datetime.fromisoformat(game["deadline"]).timestamp()


def test_a_gentle_stop_with_a_request_half_sent_is_an_outage(tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        env = {"SIGNALBOX_REDIS_URL": redis.url}
        with Service(tmp_path, env, 1, ["--no-jobs"]) as service, Api(service.url) as api:
            match = api.create(seats=2, clock={"initial_seconds": 600})
            with socket.create_connection(("127.0.0.1", service.port)) as slow:
                slow.sendall(
                    b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n"
                    b"Expect: 100-continue\r\n\r\n"
                )
                assert b"100 Continue" in slow.recv(100)
                with match.stream() as events:
                    service.process.terminate()
                    assert list(events) == []  # The worker has begun to stop.
                stopped = time.time()
                service.process.wait(20)
            restarted = time.time()
            service.start()
            given_back = deadline(match.view()) - deadline(match.created["game"])
    assert restarted - stopped > 3 and given_back >= restarted - stopped


@pytest.mark.parametrize("fault", ["frozen", pytest.param("killed", marks=pytest.mark.slow)])
def test_a_missing_replica_is_an_outage(tmp_path, fault):
    with RedisServer(tmp_path / "master", DURABLE | {"repl-diskless-sync-delay": 0}) as master:
        follow = DURABLE | {"replicaof": f"127.0.0.1 {master.port}"}
        env = {"SIGNALBOX_REDIS_URL": master.url, "SIGNALBOX_WAIT_REPLICAS": 1}
        with RedisServer(tmp_path / "replica", follow) as replica:
            with Service(tmp_path, env) as service, Api(service.url) as api:
                wait_until(lambda: api.get("/readyz").status_code == 200)
                other, match = api.create(), api.create(seats=2, clock={"initial_seconds": 4})
                frozen = fault == "frozen"
                replica.process.send_signal(signal.SIGSTOP) if frozen else replica.kill()
                lost = time.time()
                problem = refused(api.get("/readyz"), 503, "store_unavailable")
                assert "WAIT_REPLICAS" in problem["detail"]
                refused(other.act(0), 503, "store_unavailable")
                time.sleep(max(0, lost + 5 - time.time()))
                back = time.time()
                replica.process.send_signal(signal.SIGCONT) if frozen else replica.start()
                ended = match.finished()
    assert [seat["forfeited"] for seat in ended["seats"]] == ["timed_out"] * 2
    ran_out = datetime.fromisoformat(ended["updated_at"]).timestamp()
    assert ran_out >= deadline(match.created["game"]) + back - lost


@pytest.fixture(scope="module")
def four_workers(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("idle"), workers=4) as service, Api(service.url) as api:
        yield service, api


def test_an_idle_service_sends_few_commands(four_workers):
    service, api = four_workers
    for key in (API_KEY, None) * 60:  # Clocks run in nearly every bucket.
        match = api.create(turn_seconds=86400, api_key=key)
    ok(match.act(0))

    def commands():
        return service.redis().info("stats")["total_commands_processed"], time.monotonic()

    wait_until(lambda: "Running background jobs" in service.log())
    time.sleep(1)
    before, began = commands()
    time.sleep(10)
    after, ended = commands()
    assert (after - before) / (ended - began) <= 45


def test_the_others_keep_the_heartbeat_when_workers_freeze(four_workers):
    service, _ = four_workers
    redis, frozen = service.redis(), service.workers()[:3]
    for worker in frozen:
        worker.suspend()
    try:
        for _ in range(2):
            beat = redis.hget("signalbox:outages", "beat")
            wait_until(lambda beat=beat: redis.hget("signalbox:outages", "beat") != beat, 10)
    finally:
        for worker in frozen:
            worker.resume()
