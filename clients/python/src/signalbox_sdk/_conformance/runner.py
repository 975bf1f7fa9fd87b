"""Runs checks one after another, and deletes each one's games however it ends."""

import time
from collections.abc import Generator, Iterable

from .checks import Check, Outcome
from .expectations import Failure, Skip
from .referee import Broken, Target
from .server import NoAnswer, OutOfPatience, Unreachable


def run_checks(checks: Iterable[Check], target: Target) -> Generator[Outcome, None, None]:
    """Raises Unreachable when a server is not there, and Broken when an engine stops working."""
    target.probe()
    try:
        for check in checks:
            outcome = _attempt(check, target)
            if isinstance(outcome.failure, OutOfPatience):
                raise Unreachable(f"the server stays unavailable: {outcome.failure.actual}")
            if isinstance(outcome.failure, NoAnswer):
                target.probe()
            yield outcome
            if isinstance(outcome.failure, Broken):
                raise outcome.failure
            target.delete_all()
    finally:
        target.delete_all()


def _attempt(check: Check, target: Target) -> Outcome:
    start = time.monotonic()
    failure = skipped = None
    try:
        check.run(target)
    except Failure as error:
        failure = error
    except RecursionError:
        failure = Failure("an answer", "JSON that can be compared", "one nested too deeply")
    except Skip as skip:
        skipped = str(skip)
    return Outcome(check, time.monotonic() - start, failure, skipped)
