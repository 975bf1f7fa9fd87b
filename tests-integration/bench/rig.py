"""The servers under measurement, and a light client for them."""

import http.client
import os
import random
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import orjson
import psutil

from harness import Service, wait_until
from harness.api import new_key, people
from harness.redis_servers import RedisServer
from harness.service import environment
from signalbox_rules import new_game

FLOOR_APP = os.environ.get("FLOOR_APP", str(Path(__file__).with_name("floor_app.py")))


def cpu_seconds(*pids):
    """The processes' CPU so far. Linux counts it to the nanosecond."""
    if sys.platform == "linux":
        return sum(time.clock_gettime((~pid << 3) | 2) for pid in pids)  # as clock_getcpuclockid
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


class Target:
    """One worker, and one connection to it."""

    def __init__(self, port, worker):
        self.port = port
        self.worker = worker
        self._link = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def get(self, path, token):
        return self._send("GET", path, None, token)

    def post(self, path, body, token=None):
        return self._send("POST", path, orjson.dumps(body), token)

    def _send(self, method, path, data, token):
        headers = {"Content-Type": "application/json", "Idempotency-Key": new_key()}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        self._link.request(method, path, data, headers)
        response = self._link.getresponse()
        data = response.read()
        assert response.status in (200, 201), data
        return data

    def reconnect(self):
        self._link.close()  # It may have been idle for too long.

    def cpu(self):
        return cpu_seconds(self.worker.pid)

    def cost(self, requests):
        """Seconds of the worker's CPU for all of these."""
        self.reconnect()
        before = self.cpu()
        for request in requests:
            self.post(*request)
        return self.cpu() - before

    def prepare(self, record):
        """Create the record's game, and return the requests that play it."""
        created = orjson.loads(self.post("/v1/games", record | {"actions": None}))
        path, tokens = f"/v1/games/{created['game']['id']}/actions", created["tokens"]["seats"]
        decisions, requests = [0] * len(tokens), []
        for move in record["actions"]:
            seat = move["seat"]
            body = {"action": move["action"], "decision": decisions[seat]}
            requests.append((path, body, tokens[seat]))
            decisions[seat] += 1
        return requests


def random_record(seed, ruleset="london", seats=1, options=None):
    rng, game, actions = random.Random(seed), new_game(ruleset, seats, f"{seed:064}", options), []
    while game.to_act:
        seat = game.to_act[0]
        action = rng.choice(game.legal_actions(seat))
        game = game.apply(seat, action)
        actions.append({"seat": seat, "action": action.to_json()})
    setting = {"ruleset": ruleset, "seats": people(seats), "options": options}
    return setting | {"seed": f"{seed:064}", "actions": actions}


@contextmanager
def signalbox(folder, start=Service, **settings):
    """Yields the worker and its Redis. Limits, logs and metrics are on."""
    with RedisServer(folder / "redis") as redis:
        env = {"SIGNALBOX_REDIS_URL": redis.url, "SIGNALBOX_RATE_LIMIT": 6000} | settings
        with start(folder, env, workers=1) as service:
            yield Target(service.port, service.workers()[0]), redis


@contextmanager
def floor(redis):
    app = Path(FLOOR_APP)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        flags = [
            "-k",
            "gevent",
            "--keep-alive",
            "75",
            "--no-control-socket",
            "--log-level",
            "error",
        ]
        place = ["-b", f"fd://{listener.fileno()}", "--chdir", app.parent]
        with subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *flags, *place, f"{app.stem}:app"],
            env=environment({"SIGNALBOX_REDIS_URL": redis.url}),
            pass_fds=[listener.fileno()],
        ) as process:
            try:
                (worker,) = wait_until(psutil.Process(process.pid).children)
                yield Target(listener.getsockname()[1], worker)
            finally:
                process.send_signal(2)
