"""From a URL or a command to a referee, and from its trouble to an exit code."""

import argparse
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import httpx

from .engine import EngineReferee
from .engine_process import EngineProcess
from .games import KeyRefused
from .referee import Broken, Referee
from .report import Report
from .served import ServerReferee
from .server import HEADER_VALUE, Server, Unreachable

PASSED, FAILED, USAGE, UNREACHABLE, INTERRUPTED = 0, 1, 2, 3, 130
STOPS = (Broken, Unreachable, KeyRefused, KeyboardInterrupt)
URL_EXAMPLE = "such as http://127.0.0.1:8000"


class UsageError(Exception):
    pass


def add_target_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--api-key", metavar="KEY", help="sent as X-API-Key (default: $SIGNALBOX_API_KEY)")
    add(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=30.0,
        help="how long one answer may take (default: 30)",
    )


@contextmanager
def open_server(url: str, args: argparse.Namespace, report: Report) -> Iterator[Referee]:
    api_key = _api_key(args.api_key)
    with httpx.Client(base_url=_root(url), timeout=_timeout(args)) as client:
        referee = ServerReferee(Server(client, api_key, report.waiting))
        try:
            yield referee
        finally:
            if referee.left_behind:
                lost = referee.left_behind
                report.warn(f"warning: {lost} of the run's games could not be deleted")


@contextmanager
def open_engine(command: str, args: argparse.Namespace, report: Report) -> Iterator[Referee]:
    if not command.strip():
        raise UsageError('an engine is a command, such as "python -m signalbox_rules.engine"')
    with closing(EngineProcess(command, _timeout(args))) as process:
        referee = EngineReferee(process.exchange)
        yield referee
    if referee.broken:
        lines = process.last_errors()
        report.warn(f"The standard error of {command} {'ends with:' if lines else 'is empty.'}")
        for line in lines:
            report.warn(f"  {line}")


def why_stopped(stop: BaseException, args: argparse.Namespace) -> tuple[int, str]:
    """The exit code and the reason for one of STOPS."""
    if isinstance(stop, Broken):
        return FAILED, f"the engine cannot go on: {stop}"
    if isinstance(stop, KeyRefused):
        advice = "refuses this API key" if _api_key(args.api_key) else "needs an API key"
        return USAGE, f"the server {advice}; give one that it knows with --api-key"
    if isinstance(stop, Unreachable):
        return UNREACHABLE, str(stop)
    return INTERRUPTED, "the run was interrupted"


@contextmanager
def terminate_as_interrupt() -> Iterator[None]:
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
        raise UsageError("the API key may hold only visible ASCII characters")
    return key or None


def _timeout(args: argparse.Namespace) -> float:
    if not 0 < args.timeout <= 3600:
        raise UsageError("--timeout must be more than 0 and at most 3600 seconds")
    return float(args.timeout)


def _root(url: str) -> httpx.URL:
    try:
        root = httpx.URL(url.strip())
        usable = root.scheme in ("http", "https") and root.host and (root.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    # A password in the URL would replace each seat's token in the Authorization header.
    if not usable or root.query or root.fragment or root.userinfo:
        raise UsageError(
            f"--url must be an http or https address with no query or user, {URL_EXAMPLE}"
        )
    return root
