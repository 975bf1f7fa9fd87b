"""What each command does, once its arguments have been read."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from .. import logs
from ..jobs.runner import run_jobs
from ..problems import Problem
from ..settings import BadSetting, Settings, read_settings
from ..store.address import read_address
from ..store.backup import BadBackup, restore_backup, write_backup
from ..store.health import check_redis
from .children import CannotStart
from .private_redis import InUse, PrivateRedis
from .supervisor import serve


def run(arguments: Namespace) -> None:
    try:
        settings = read_settings(os.environ)
        logs.set_up(settings.log_level)
        _COMMANDS[arguments.command](settings, arguments)
    except (BadSetting, CannotStart, BadBackup, OSError) as error:
        print(f"signalbox-api: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadSetting) else 1)
    except Problem as problem:
        sys.exit(f"signalbox-api: {problem.title}: {problem.__cause__ or problem.detail}")


def _serve(settings: Settings, a: Namespace) -> None:
    serve(settings, a.host, a.port, a.workers, a.data_dir, with_jobs=not a.no_jobs)


def _jobs(settings: Settings, arguments: Namespace) -> None:
    run_jobs(_with_address(settings, PrivateRedis(arguments.data_dir)))


def _check(settings: Settings, arguments: Namespace) -> None:
    with _redis_running(settings, arguments) as settings:
        warnings = check_redis(settings.open_store().client)
    print("The settings are valid and Redis answers.", *warnings, sep="\nWarning: ")


def _backup(settings: Settings, arguments: Namespace) -> None:
    if settings.redis is None and not arguments.data_dir.expanduser().is_dir():
        raise CannotStart(f"There is no {arguments.data_dir}. Give the service's --data-dir.")
    with _redis_running(settings, arguments) as settings:
        count = write_backup(settings.open_store().client, arguments.file)
    print(f"Games written to {arguments.file}: {count}.")


def _restore(settings: Settings, arguments: Namespace) -> None:
    with _redis_running(settings, arguments) as settings:
        added, kept = restore_backup(settings.open_store(), arguments.file)
    print(f"Games restored: {added}. Already there, and left as they are: {kept}.")


def _with_address(settings: Settings, private: PrivateRedis) -> Settings:
    return replace(settings, redis=settings.redis or read_address(private.url))


@contextmanager
def _redis_running(settings: Settings, arguments: Namespace) -> Iterator[Settings]:
    """Start the private Redis for a moment, unless `serve` runs it or another is configured."""
    private = PrivateRedis(arguments.data_dir)
    try:
        if settings.redis is None:
            with suppress(InUse):
                private.start()
        yield _with_address(settings, private)
    finally:
        private.stop()


_COMMANDS = {
    "serve": _serve,
    "jobs": _jobs,
    "check": _check,
    "backup": _backup,
    "restore": _restore,
}
