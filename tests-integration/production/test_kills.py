"""kill -9 under load. `make chaos` runs many more rounds than CI does."""

import os
import random
import time

from harness import Service
from harness.load import Load
from harness.processes import kill_all

ROUNDS = int(os.environ.get("CHAOS_ROUNDS", "1"))


def kill_a_worker(service):
    kill_all(service.workers()[:1])


def kill_redis(service):
    (redis,) = service.descendants("-server")
    kill_all([redis])


def kill_everything(service):
    service.kill()
    service.start()


def kill_only_the_supervisor(service):
    service.process.kill()
    service.process.wait()
    service.start()


def test_no_acknowledged_move_is_lost_or_doubled(tmp_path):
    rng = random.Random(7)
    faults = [kill_a_worker, kill_redis, kill_everything, kill_only_the_supervisor] * ROUNDS
    with Service(tmp_path, {"SIGNALBOX_RATE_LIMIT": 0}) as service, Load(service) as load:
        for fault in faults:
            time.sleep(rng.uniform(0, 0.1))
            fault(service)
            load.progress()
    assert load.retries
    print(f"\n{len(faults)} kills, {load.moves} moves acknowledged, {load.retries} retries, 0 lost")
