import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import redis

from signalbox_api.runtime.private_redis import PrivateRedis

from .processes import kill_all, wait_until

API_KEY = "test-key-for-acme"
OTHER_KEY = "test-key-for-rival"
COMMAND = [sys.executable, "-m", "signalbox_api"]


def environment(settings):
    """This process's environment with only the given settings. None leaves one out."""
    outer = {name: v for name, v in os.environ.items() if not name.startswith("SIGNALBOX_")}
    return outer | {name: str(value) for name, value in settings.items() if value is not None}


class Service:
    """A real `signalbox-api serve`, with a private Redis unless `env` names one."""

    api_key = API_KEY

    def __init__(self, folder, env=None, workers=2, flags=(), command=COMMAND):
        self.folder = Path(folder)
        self.data_dir = self.folder / "data"
        self.log_path = self.folder / "service.log"
        self.env = {
            "SIGNALBOX_API_KEYS": f"acme:{API_KEY},rival:{OTHER_KEY}",
            "SIGNALBOX_OPEN_CREATE": "1",
        } | (env or {})
        self.port = 0
        self._command = [*command, "serve", "--workers", str(workers), *flags]
        self._workers = workers

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        """Starts it again on the same port, if it has run before."""
        self.folder.mkdir(parents=True, exist_ok=True)
        place = ["--port", str(self.port), "--data-dir", self.data_dir]
        with self.log_path.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                self._command + place,
                env=environment(self.env),
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        try:
            self.url = wait_until(self._announced_url, 60, "the service to start")
            self.port = int(self.url.rpartition(":")[2])
            httpx.get(f"{self.url}/healthz", timeout=60).raise_for_status()
            wait_until(lambda: len(self.workers()) == self._workers, what="all workers")
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        """kill -9 of every process, the private Redis included."""
        kill_all([psutil.Process(self.process.pid), *self.descendants()])
        self.process.wait()

    def descendants(self, named=""):
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if named in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def workers(self):
        found = []
        for process in self.descendants("runtime.web"):
            with suppress(psutil.NoSuchProcess):
                if process.ppid() != self.process.pid:
                    found.append(process)
        return found

    @property
    def redis_url(self):
        return self.env.get("SIGNALBOX_REDIS_URL") or PrivateRedis(self.data_dir).url

    def redis(self):
        return redis.Redis.from_url(self.redis_url, protocol=2, socket_timeout=20)

    def log(self):
        return self.log_path.read_text()

    def _announced_url(self):
        lines = self.log_path.read_bytes()[self._log_start :].decode().split("\n")[:-1]
        assert self.process.poll() is None, "\n".join(lines)
        announced = (json.loads(line) for line in lines if '"url"' in line)
        return next((line["url"] for line in announced), None)


def run_command(*arguments, **settings):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(settings), capture_output=True, text=True, timeout=90
    )
