"""The same code on Redis Cluster and on Sentinel."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, metric, new_key, ok, refused
from harness.load import Load
from harness.redis_servers import cluster, migrating, sentinel


@pytest.fixture(scope="module")
def clustered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with cluster(folder) as (url, nodes):
        with Service(folder, {"SIGNALBOX_REDIS_URL": url}) as service, Api(service.url) as api:
            yield service, api, nodes


@pytest.mark.timeout(600)
@pytest.mark.slow
def test_the_conformance_suite_passes_on_a_cluster_with_default_limits(clustered):
    service, _, _ = clustered
    command = [f"{sys.prefix}/bin/signalbox", "conformance", "--url", service.url]
    done = subprocess.run(command, capture_output=True, text=True, timeout=590)
    assert done.returncode == 0, done.stdout + done.stderr


def test_waiting_timers_and_the_list_span_a_clusters_masters(clustered):
    _, api, nodes = clustered
    seats = [{"name": "Ada", "external_id": "user-17"}]
    matches = [
        api.create(seats=seats, api_key=API_KEY, key=new_key(), turn_seconds=1) for _ in range(40)
    ]
    assert all(node.client.keys("*:game:*") for node in nodes)
    with ThreadPoolExecutor(40) as pool:
        woken = pool.map(lambda match: match.view(after=1, wait=30)["version"], matches)
        assert min(woken) > 1
    page = ok(api.get("/v1/games?external_id=user-17&to_act=true", api_key=API_KEY))
    assert {game["id"] for game in page["games"]} == {match.id for match in matches}
    for match in matches:
        assert match.delete(api_key=API_KEY).status_code == 204
    played = api.create()
    played.play()
    ok(played.post("/rematch", token=played.host))
    assert ok(api.get("/readyz"))["warnings"] == [] and metric(api, "signalbox_redis_up") == 1


def test_a_game_is_followed_when_its_slot_moves(clustered):
    _, api, nodes = clustered
    match = api.create()  # It has no log and no receipts yet, so not all of its keys exist.
    with migrating(nodes, match.id):
        assert match.view()["version"] == 0  # by ASK
    assert ok(match.act(0, key="first"))["version"] == 1  # by MOVED


@pytest.mark.slow
def test_a_failover_under_load_loses_no_move_that_replicas_confirmed(tmp_path):
    with sentinel(tmp_path) as (url, (master, *replicas), watchers):
        env = {"SIGNALBOX_REDIS_URL": url, "SIGNALBOX_WAIT_REPLICAS": 1}
        with Service(tmp_path, env) as service, Api(service.url) as api:
            match = api.create()
            for replica in replicas:
                replica.process.send_signal(signal.SIGSTOP)
            for _ in range(2):  # Nor may a repeat acknowledge what no replica has.
                refused(match.act(0, key="unconfirmed"), 503, "store_unavailable")
            for replica in replicas:
                replica.process.send_signal(signal.SIGCONT)
            wait_until(lambda: match.act(0, key="unconfirmed").status_code == 200)

            with match.stream(after=1) as events:
                with Load(service) as load:
                    master.kill()
                    load.progress(100)
                assert (
                    watchers[0].client.sentinel_get_master_addr_by_name("games", True)[1]
                    != master.port
                )
                assert ok(match.act(0))["version"] == next(events)["version"] == 2
            api.create(seats=[{"bot": "random"}]).finished()

            for other in watchers:
                other.kill()
            time.sleep(1.5)  # Each worker asks for the master again, and no sentinel answers.
            assert match.play()["status"] == "finished"


@pytest.mark.slow
def test_one_dead_sentinel_of_three_fails_no_read(tmp_path):
    with sentinel(tmp_path) as (url, _, watchers):
        watchers[0].kill()
        env = {"SIGNALBOX_REDIS_URL": url, "SIGNALBOX_WAIT_REPLICAS": 1}
        with Service(tmp_path, env, 1) as service, Api(service.url) as api:
            assert api.create().play(moves=3)["version"] == 3
