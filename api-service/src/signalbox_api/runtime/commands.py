"""What each command does, once its arguments have been read."""

import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from signalbox_rules import RulesetLoadError, ruleset_ids

from .. import logs
from ..problems import Problem
from ..redis_url import read_address
from ..settings import BadSetting, Settings, read_settings
from ..store.backup import WRONG_STORE, write_backup
from ..store.backup_file import BadBackup
from ..store.client import StoreUnavailable
from ..store.health import NotDurable
from ..store.restore import Fate, restore_backup
from ..store.store import Store
from .children import CannotStart
from .data_directory import DataDirectory, InUse
from .migrating import migrate_on_all_cores
from .private_redis import PrivateRedis
from .supervisor import serve


def run(arguments: Namespace) -> None:
    try:
        settings = read_settings(os.environ)
        logs.set_up(settings.log_level, settings.log_format)
        ruleset_ids()  # Loads every package now, so that a broken one stops the start.
        _COMMANDS[arguments.command](settings, arguments)
    except (BadSetting, CannotStart, NotDurable, BadBackup, RulesetLoadError, OSError) as error:
        print(f"signalbox-api: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadSetting) else 1)
    except StoreUnavailable as outage:
        sys.exit(f"signalbox-api: {outage.named or 'Redis did not answer.'} ({outage.cause})")
    except Problem as problem:
        sys.exit(f"signalbox-api: {problem.title}: {problem.detail}")


def _serve(settings: Settings, a: Namespace) -> None:
    serve(settings, a.host, a.port, a.workers, a.data_dir, with_jobs=not a.no_jobs)


def _jobs(settings: Settings, arguments: Namespace) -> None:
    from ..jobs.runner import run_jobs  # Only this command needs the bots and an HTTP client.

    run_jobs(_with_address(settings, PrivateRedis(arguments.data_dir)))


def _check(settings: Settings, arguments: Namespace) -> None:
    unused = _unused_directory(settings, arguments.data_dir)
    # A check must not leave an empty store behind, which a backup would take for the real one.
    folder = tempfile.TemporaryDirectory() if unused else nullcontext(arguments.data_dir)
    with folder as data_dir, _open_store(settings, Path(data_dir)) as store:
        warnings = store.health.check() + ([unused] if unused else [])
        store.health.require_durable()
    if settings.loopback_only:
        warnings.append("With no API keys and no SIGNALBOX_OPEN_CREATE, it serves only loopback.")
    print("The settings are valid and Redis answers.", *warnings, sep="\nWarning: ")


def _backup(settings: Settings, arguments: Namespace) -> None:
    if unused := _unused_directory(settings, arguments.data_dir):
        raise BadBackup(f"{unused} Nothing was written.")
    with _open_store(settings, arguments.data_dir) as store:
        count = write_backup(store.client, arguments.file, arguments.force)
    print(f"Games written to {arguments.file}: {count}.")
    if not count:
        print(f"Warning: the store is empty. {WRONG_STORE}", file=sys.stderr)


def _restore(settings: Settings, arguments: Namespace) -> None:
    with _open_store(settings, arguments.data_dir) as store:
        fates = restore_backup(store.client, arguments.file, arguments.game)
    added, kept = fates[Fate.RESTORED], fates[Fate.ALREADY_THERE]
    print(f"Games restored: {added}. Already there, and left as they are: {kept}.")
    if gone := fates[Fate.DELETED_SINCE]:
        print(
            f"Left out, as they were deleted or had a player erased after the backup: {gone}."
            " To bring one back all the same, add --game ID."
        )
    if unsupported := fates[Fate.UNSUPPORTED]:
        sys.exit(f"signalbox-api: Games that need a newer release or a ruleset: {unsupported}.")


def _migrate(settings: Settings, arguments: Namespace) -> None:
    if unused := _unused_directory(settings, arguments.data_dir):
        raise CannotStart(unused)
    with _open_store(settings, arguments.data_dir) as store:
        private = settings.redis is None
        url = PrivateRedis(arguments.data_dir).url if private else os.environ["SIGNALBOX_REDIS_URL"]
        report = migrate_on_all_cores(store.client, url)
    print(f"Games migrated: {report.migrated}.")
    if report.left:
        sys.exit(f"signalbox-api: Games left as they are, and named above: {report.left}.")


def _unused_directory(settings: Settings, data_dir: Path) -> str | None:
    if settings.redis is None and not DataDirectory(data_dir).has_store:
        return f"No service has kept games in {data_dir}. {WRONG_STORE}"
    return None


def _with_address(settings: Settings, private: PrivateRedis) -> Settings:
    return replace(settings, redis=settings.redis or read_address(private.url))


@contextmanager
def _open_store(settings: Settings, data_dir: Path) -> Iterator[Store]:
    """Start the private Redis for a moment, unless `serve` runs it or another is configured."""
    private = PrivateRedis(data_dir)
    try:
        if settings.redis is None:
            with suppress(InUse):
                private.start()
        yield Store(_with_address(settings, private))
    finally:
        private.stop()


_COMMANDS = {
    "serve": _serve,
    "jobs": _jobs,
    "check": _check,
    "backup": _backup,
    "restore": _restore,
    "migrate": _migrate,
}
