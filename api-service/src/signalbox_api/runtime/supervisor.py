"""`serve`: starts Redis if need be, gunicorn and the job process, and stops them in order."""

import errno
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from ipaddress import ip_address
from pathlib import Path

from .. import logs
from ..notice import Notice
from ..settings import BadSetting, Settings
from . import children
from .children import REFUSAL_FILE, CannotStart
from .private_redis import PrivateRedis

_PYTHON = [sys.executable, "-P", "-m"]
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
_OPEN_TO_ALL = (
    "With no API keys, anyone who can reach this address could create games. Set"
    " SIGNALBOX_API_KEYS=name:secret, or SIGNALBOX_OPEN_CREATE=1 if that is what you want."
)


def serve(
    settings: Settings, host: str, port: int, workers: int, data_dir: Path, with_jobs: bool
) -> None:
    for number in _STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, _begin_stopping)
    environ = dict(os.environ)
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        if settings.loopback_only and not ip_address(listener.getsockname()[0]).is_loopback:
            raise BadSetting(_OPEN_TO_ALL)
        metrics = stack.enter_context(tempfile.TemporaryDirectory(prefix="signalbox-metrics-"))
        redis = None
        if settings.redis is None:
            notice = Notice(Path(metrics))
            environ |= notice.environ
            redis = PrivateRedis(data_dir, notice.post)
            stack.callback(redis.stop)
            redis.start()
            environ["SIGNALBOX_REDIS_URL"] = redis.url
            logs.write("info", "Started a private Redis", data_dir=str(data_dir))
        running: dict[str, subprocess.Popen[bytes]] = {}
        stack.callback(lambda: children.stop(list(running.values()), 4.5))
        running["web"] = children.start(
            [*_PYTHON, f"{__package__}.web", str(listener.fileno()), str(workers)],
            env=environ | {"PROMETHEUS_MULTIPROC_DIR": metrics},
            pass_fds=[listener.fileno()],
        )
        url = _url(listener)
        listener.close()  # Or clients would go on queueing here while gunicorn stops.
        if with_jobs:
            running["jobs"] = _start_jobs(environ)
        logs.write("info", f"Signalbox is at {url}", url=url, workers=workers)
        _keep_running(running, redis, environ, Path(metrics, REFUSAL_FILE))


def _keep_running(
    running: "dict[str, subprocess.Popen[bytes]]",
    redis: PrivateRedis | None,
    environ: dict[str, str],
    refusal: Path,
) -> None:
    while running["web"].poll() is None:
        if redis:
            redis.keep_running()
        if "jobs" in running and running["jobs"].poll() is not None:
            logs.write("error", "The job process has stopped. Starting it again")
            running["jobs"] = _start_jobs(environ | {"SIGNALBOX_REDIS_DURABILITY": "relaxed"})
        time.sleep(0.25)
    if refusal.exists():
        raise CannotStart(refusal.read_text().splitlines()[0])
    if status := running["web"].returncode:
        raise CannotStart(f"gunicorn stopped with status {status}.")


def _start_jobs(environ: dict[str, str]) -> "subprocess.Popen[bytes]":
    return children.start([*_PYTHON, "signalbox_api", "jobs"], env=environ)


def _begin_stopping(number: int, frame: object) -> None:
    for other in _STOP_SIGNALS:  # A second signal must not leave Redis running.
        signal.signal(other, signal.SIG_IGN)
    raise SystemExit(0)


def _listen(host: str, port: int) -> socket.socket:
    give_up_at = time.monotonic() + 3  # The workers of a crashed service take a moment to go.
    while True:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            return socket.create_server((host, port), family=family, backlog=4096)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", 0) != errno.EADDRINUSE:
                raise CannotStart(f"Cannot listen on {host!r}, port {port}: {error}.") from None
            if time.monotonic() > give_up_at:
                raise CannotStart(f"Port {port} is in use. Choose another with --port.") from None
            time.sleep(0.1)


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
