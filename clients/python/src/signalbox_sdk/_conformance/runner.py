"""Runs checks one after another, and deletes each one's games however it ends."""

import time
from collections.abc import Generator, Iterable

from .checks import Check, Outcome
from .expectations import Failure, Skip
from .games import Games
from .server import NoAnswer, OutOfPatience, Unreachable


def run_checks(checks: Iterable[Check], games: Games) -> Generator[Outcome, None, None]:
    """Raises Unreachable when the server is not there, at the start or later."""
    games.server.probe()
    try:
        for check in checks:
            outcome = _attempt(check, games)
            if isinstance(outcome.failure, OutOfPatience):
                raise Unreachable(f"the server stays unavailable: {outcome.failure.actual}")
            if isinstance(outcome.failure, NoAnswer):
                games.server.probe()
            yield outcome
            games.delete_all()
    finally:
        games.delete_all()


def _attempt(check: Check, games: Games) -> Outcome:
    start = time.monotonic()
    failure = skipped = None
    try:
        check.run(games)
    except Failure as error:
        failure = error
    except RecursionError:
        failure = Failure("an answer", "JSON that can be compared", "one nested too deeply")
    except Skip as skip:
        skipped = str(skip)
    return Outcome(check, time.monotonic() - start, failure, skipped)
