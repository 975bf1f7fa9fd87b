"""`migrate` on several cores. Run as a module, this is one of the extra processes."""

if __name__ == "__main__":
    from gevent import monkey

    monkey.patch_all()  # Before anything imports socket, ssl or threading.

import os
import subprocess
import sys
from contextlib import suppress

from .. import logs
from ..problems import Problem
from ..settings import read_settings
from ..store.client import Client
from ..store.migration import Report, count_keys, migrate
from ..store.store import Store
from . import children

_KEYS_FOR_EACH_PROCESS = 5000  # Fewer take less time than it needs to start.


def migrate_on_all_cores(client: Client, url: str) -> Report:
    cores = min(4, os.cpu_count() or 1, count_keys(client) // _KEYS_FOR_EACH_PROCESS)
    command, env = [sys.executable, "-P", "-m", __name__], os.environ | {"SIGNALBOX_REDIS_URL": url}
    others = [children.start(command, env=env, stdout=subprocess.PIPE) for _ in range(cores - 1)]
    try:
        report = migrate(client, again=True)
        for other in others:
            migrated, left = map(int, other.communicate()[0].split() or (0, 0))
            report.migrated += migrated
            report.left += left
    finally:
        children.stop(others, 1)
    return report


if __name__ == "__main__":
    settings = read_settings(os.environ)
    logs.set_up(settings.log_level, settings.log_format)
    with suppress(Problem, KeyboardInterrupt):  # The first process does the rest, or says why not.
        done = migrate(Store(settings).client)
        print(done.migrated, done.left)
