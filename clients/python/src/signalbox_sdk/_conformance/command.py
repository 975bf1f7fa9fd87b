"""`signalbox conformance`: its arguments, and a run from first request to exit code."""

import argparse
import os
import shutil
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from fnmatch import fnmatchcase
from pathlib import Path

import httpx

from .._files import FileError
from .cases import SCHEMA, SUITE, suite_cases, user_cases
from .checks import Check, Outcome
from .games import Games, KeyRefused
from .junit import junit
from .protocol import protocol_checks
from .report import Report
from .runner import run_checks
from .server import HEADER_VALUE, Server, Unreachable

PASSED, FAILED, USAGE, UNREACHABLE, INTERRUPTED = 0, 1, 2, 3, 130


class _UsageError(Exception):
    pass


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        metavar="FILE",
        nargs="*",
        type=Path,
        help="case files, or folders of them (default: the built-in cases and protocol checks)",
    )
    add("--url", help="the root of the server to test, such as http://127.0.0.1:8000")
    add("--api-key", metavar="KEY", help="sent as X-API-Key (default: $SIGNALBOX_API_KEY)")
    add("--junit", metavar="FILE", type=Path, help="also write the results as JUnit XML")
    add(
        "-k",
        "--filter",
        metavar="TEXT",
        action="append",
        help="run only the cases whose id contains TEXT, in which * is a wildcard; may be repeated",
    )
    add(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=30.0,
        help="how long one answer may take (default: 30)",
    )
    add("-q", "--quiet", action="store_true", help="print only the failures and the totals")
    add("--list", action="store_true", help="check the files and list the cases; needs no server")
    add(
        "--export",
        metavar="FOLDER",
        type=Path,
        help="copy the built-in cases and their JSON Schema to a new folder; needs no server",
    )
    parser.epilog = (
        "Exit codes: 0 all passed, 1 a case failed, 2 a wrong argument or file, "
        "3 the server cannot be reached, 130 interrupted."
    )


def run(args: argparse.Namespace) -> int:
    report = Report(quiet=args.quiet)
    try:
        if args.export:
            _export(args.export)
            return PASSED
        checks = _select(args.files, args.filter)
        if args.list:
            for check in checks:
                report.listing(check)
            return PASSED
        return _test(args, checks, report)
    except (_UsageError, FileError) as error:
        report.warn(f"error: {error}")
        return USAGE


def _export(folder: Path) -> None:
    try:
        shutil.copytree(SUITE, folder, copy_function=shutil.copyfile)
        shutil.copyfile(SCHEMA, folder / SCHEMA.name)
    except OSError as error:
        raise FileError(folder, None, f"cannot be made ({error.strerror or error})") from None


def _select(files: Sequence[Path], patterns: Sequence[str] | None) -> list[Check]:
    checks = user_cases(files) if files else [*suite_cases(), *protocol_checks()]
    for pattern in patterns or ():
        if not any(_fits(check, pattern) for check in checks):
            raise _UsageError(f"no case matches --filter {pattern}; --list shows them all")
    return [check for check in checks if any(_fits(check, p) for p in patterns or ["*"])]


def _fits(check: Check, pattern: str) -> bool:
    return fnmatchcase(check.id.lower(), f"*{pattern.lower().replace('[', '[[]')}*")


def _test(args: argparse.Namespace, checks: Sequence[Check], report: Report) -> int:
    api_key = _api_key(args.api_key)
    outcomes: list[Outcome] = []
    with _client(args.url, args.timeout) as client:
        if args.junit:  # Fail now on a bad path, and leave no stale results if the run is killed.
            _write_junit(args.junit, junit(checks, [], "the run did not end"))
        games = Games(Server(client, api_key, report.waiting))
        code, stopped = _collect(checks, games, outcomes, report)
    if outcomes:
        report.summary(outcomes, len(checks))
    if stopped:
        report.warn(f"error: {args.url}: {stopped}")
    if games.left_behind:
        report.warn(f"warning: {games.left_behind} of the run's games could not be deleted")
    if args.junit:
        _write_junit(args.junit, junit(checks, outcomes, stopped))
    return code


def _collect(
    checks: Sequence[Check], games: Games, outcomes: list[Outcome], report: Report
) -> tuple[int, str | None]:
    """Fills `outcomes`. Gives the exit code and, if the run stopped early, the reason."""
    try:
        with _terminate_as_interrupt(), closing(run_checks(checks, games)) as results:
            for outcome in results:
                outcomes.append(outcome)
                report.progress(outcome, len(outcomes), len(checks))
    except Unreachable as error:
        return UNREACHABLE, str(error)
    except KeyRefused:
        advice = "refuses this API key" if games.server.api_key else "needs an API key"
        return USAGE, f"the server {advice}; give one that it knows with --api-key"
    except KeyboardInterrupt:
        return INTERRUPTED, "the run was interrupted"
    return FAILED if any(outcome.failure for outcome in outcomes) else PASSED, None


@contextmanager
def _terminate_as_interrupt() -> Iterator[None]:
    """CI cancels a job with SIGTERM, which should clean up as Ctrl-C does."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _api_key(given: str | None) -> str | None:
    key = (os.environ.get("SIGNALBOX_API_KEY", "") if given is None else given).strip()
    if key and not HEADER_VALUE.fullmatch(key):
        raise _UsageError("the API key may hold only visible ASCII characters")
    return key or None


def _client(url: str | None, timeout: float) -> httpx.Client:
    if not 0 < timeout <= 3600:
        raise _UsageError("--timeout must be more than 0 and at most 3600 seconds")
    example = "such as http://127.0.0.1:8000"
    if url is None:
        raise _UsageError(f"--url is required: the root of the server to test, {example}")
    try:
        root = httpx.URL(url.strip())
        usable = root.scheme in ("http", "https") and root.host and (root.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    # A password in the URL would replace each seat's token in the Authorization header.
    if not usable or root.query or root.fragment or root.userinfo:
        raise _UsageError(
            f"--url must be an http or https address with no query or user, {example}"
        )
    return httpx.Client(base_url=root, timeout=timeout)


def _write_junit(path: Path, content: bytes) -> None:
    # `--junit cases.json`, with the report's name forgotten, must not destroy the cases.
    if path.suffix.lower() in (".json", ".jsonl"):
        raise FileError(
            path, None, "is named like a case file; give --junit a name such as out.xml"
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise FileError(path, None, f"cannot be written ({error.strerror or error})") from None
