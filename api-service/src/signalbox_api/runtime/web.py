"""The gunicorn process: `python -m signalbox_api.runtime.web LISTENER_FD WORKERS`."""

if __name__ == "__main__":
    from gevent import config, monkey

    config.track_greenlet_tree = False  # A debugging aid that costs each connection memory.
    monkey.patch_all()  # Before anything imports socket, ssl or threading.

import gc
import logging
import os
import resource
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from prometheus_client.multiprocess import mark_process_dead

from .. import logs
from ..http.app import create_app
from ..http.pages import document
from ..http.service import Service
from ..problems import Problem
from ..settings import Settings, read_settings
from ..store.health import Health
from .children import refuse_start
from .worker import Worker

# Connections for plain requests, which would hang if waiting clients could take them all.
_SPARE_CONNECTIONS = 2000
_SPARE_FILES = 256


class _Logger(Logger):
    def setup(self, cfg: Any) -> None:
        self.error_log.setLevel(logging.WARNING)
        self.error_log.handlers = [logs.Handler()]


class _Application(BaseApplication):
    def __init__(self, settings: Settings, listener: int, workers: int) -> None:
        connections = _allow_connections(settings.max_waiters + _SPARE_CONNECTIONS)
        waiters = min(settings.max_waiters, max(connections - _SPARE_CONNECTIONS, connections // 2))
        if waiters < settings.max_waiters:
            logs.write("warning", f"The open-file limit leaves room for {waiters} waiting clients")
        self._settings = replace(settings, max_waiters=waiters)
        self._refuse_start = partial(refuse_start, os.getpid())
        self._options = {
            "bind": f"fd://{listener}",
            "backlog": 4096,
            "workers": workers,
            "worker_class": Worker,
            "worker_connections": connections,
            "keepalive": 75,  # longer than the proxies in front keep an idle connection
            "graceful_timeout": 4,
            "control_socket_disable": True,
            "logger_class": _Logger,
            "forwarded_allow_ips": "",  # SIGNALBOX_TRUSTED_PROXIES decides whom to believe
            "post_fork": self._forked,
            "post_worker_init": self._ready,
            "child_exit": lambda arbiter, worker: mark_process_dead(worker.pid),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)
        # A request reads dozens of settings, and gunicorn's `__getattr__` costs a move 2%.
        vars(self.cfg).update({name: each.get() for name, each in self.cfg.settings.items()})

    def load(self) -> Any:
        self._service = Service(self._settings, document, self._refuse_start)
        return create_app(self._service)

    def _forked(self, arbiter: Any, worker: Worker) -> None:
        if worker.age > self.cfg.workers:  # One that replaces another must not stop the service.
            self._settings = replace(self._settings, durability="relaxed")

    def _ready(self, worker: Worker) -> None:
        worker.on_stop = self._service.stop
        if worker.age == 1:
            gevent.spawn(_warn_about_redis, self._service.store.health)
        gc.freeze()  # The collector need never look through the boards' tables again.


def _warn_about_redis(health: Health) -> None:
    with suppress(Problem):  # The client has logged the cause.
        for warning in health.check():
            logs.write("warning", warning)


def _allow_connections(wanted: int) -> int:
    """Raise the open-file limit as far as needed and allowed. Returns how many fit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for files in (wanted + _SPARE_FILES, hard, 10_240):  # macOS refuses more than the last
        if soft == resource.RLIM_INFINITY or soft >= files > 0:
            break
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
            soft = files
            break
        except (ValueError, OSError):
            continue
    return wanted if soft == resource.RLIM_INFINITY else min(wanted, max(soft - _SPARE_FILES, 64))


if __name__ == "__main__":
    settings = read_settings(os.environ)
    logs.set_up(settings.log_level, settings.log_format)
    _Application(settings, int(sys.argv[1]), int(sys.argv[2])).run()
