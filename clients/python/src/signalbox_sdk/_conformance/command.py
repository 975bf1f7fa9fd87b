"""`signalbox conformance`: its arguments, and a run from first request to exit code."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path

from .._files import FileError
from .cases import export_cases, rule_checks, user_cases
from .checks import Check, Outcome
from .junit import junit
from .positions import export_positions
from .protocol import protocol_checks
from .report import Report
from .runner import run_checks
from .targets import (
    FAILED,
    PASSED,
    STOPS,
    URL_EXAMPLE,
    USAGE,
    UsageError,
    add_target_arguments,
    open_engine,
    open_server,
    terminate_as_interrupt,
    why_stopped,
)

_PROFILES = ("rules", "progress", "api")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        metavar="FILE",
        nargs="*",
        type=Path,
        help="case files, or folders of them (default: all that is built in for the profile)",
    )
    target = parser.add_mutually_exclusive_group().add_argument
    target("--url", help=f"the root of the server to test, {URL_EXAMPLE}")
    target(
        "--engine",
        metavar="COMMAND",
        help="test this program, which answers one JSON object a line on standard input and output",
    )
    add(
        "--profile",
        choices=_PROFILES,
        action="append",
        help="what the port offers: the rules, with progress and previews, or with the whole HTTP "
        "API; may be repeated (default: rules for an engine, and all for a server)",
    )
    add_target_arguments(parser)
    add("--junit", metavar="FILE", type=Path, help="also write the results as JUnit XML")
    add(
        "-k",
        "--filter",
        metavar="TEXT",
        action="append",
        help="run only the cases whose id contains TEXT, in which * is a wildcard; may be repeated",
    )
    add("-q", "--quiet", action="store_true", help="print only the failures and the totals")
    add("--list", action="store_true", help="check the files and list the cases; needs no server")
    add(
        "--export",
        metavar="FOLDER",
        type=Path,
        help="copy the built-in cases and their JSON Schema to a new folder; needs no server",
    )
    add(
        "--export-positions",
        metavar="FOLDER",
        type=Path,
        help="write both boards, and positions to test a frontend with, to a new or empty folder",
    )
    parser.epilog = (
        "Exit codes: 0 all passed, 1 a case failed or the engine broke, 2 a wrong argument or "
        "file, 3 the server cannot be reached, 130 interrupted."
    )


def run(args: argparse.Namespace) -> int:
    report = Report(quiet=args.quiet)
    try:
        if args.export or args.export_positions:
            _export(export_cases, args.export)
            _export(export_positions, args.export_positions)
            return PASSED
        checks = _select(args)
        if args.list:
            for check in checks:
                report.listing(check)
            return PASSED
        return _test(args, checks, report)
    except (UsageError, FileError) as error:
        report.warn(f"error: {error}")
        return USAGE


def _export(write: Callable[[Path], None], folder: Path | None) -> None:
    if folder is None:
        return
    try:
        if folder.is_dir() and any(folder.iterdir()):
            raise FileError(folder, None, "is not empty; name a new folder")
        write(folder)
    except OSError as error:
        raise FileError(folder, None, f"cannot be made ({error.strerror or error})") from None


def _select(args: argparse.Namespace) -> list[Check]:
    profiles = set(args.profile or (_PROFILES if args.engine is None else ()))
    if args.engine is not None and "api" in profiles:
        raise UsageError("an engine has no HTTP API to test; use --profile rules, or --url")
    if args.files:
        checks = user_cases(args.files)
    else:
        checks = [*rule_checks(progress=True), *protocol_checks()]
        checks = [check for check in checks if check.needs <= profiles]
    for pattern in args.filter or ():
        if not any(_fits(check, pattern) for check in checks):
            raise UsageError(
                f"no case matches --filter {pattern}; --list shows those of a --profile"
            )
    return [check for check in checks if any(_fits(check, p) for p in args.filter or ["*"])]


def _fits(check: Check, pattern: str) -> bool:
    return fnmatchcase(check.id.lower(), f"*{pattern.lower().replace('[', '[[]')}*")


def _test(args: argparse.Namespace, checks: Sequence[Check], report: Report) -> int:
    if args.url is None and args.engine is None:
        raise UsageError(f"--url is required, or else --engine: what to test, {URL_EXAMPLE}")
    name, opener = (args.engine, open_engine) if args.url is None else (args.url, open_server)
    outcomes: list[Outcome] = []
    with terminate_as_interrupt(), opener(name, args, report) as referee:
        if args.junit:  # Fail now on a bad path, and leave no stale results if the run is killed.
            _write_junit(args.junit, junit(checks, [], "the run did not end"))
        try:
            with closing(run_checks(checks, referee)) as results:
                for outcome in results:
                    outcomes.append(outcome)
                    report.progress(outcome, len(outcomes), len(checks))
            code, stopped = FAILED if any(each.failure for each in outcomes) else PASSED, None
        except STOPS as stop:
            code, stopped = why_stopped(stop, args)
        if outcomes:
            report.summary(outcomes, checks)
        if stopped:
            report.warn(f"error: {name}: {stopped}")
    if args.junit:
        _write_junit(args.junit, junit(checks, outcomes, stopped))
    return code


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
