"""The arguments of `signalbox compare`, and a run from first game to case file."""

import argparse
import json
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from time import monotonic

from ..._files import FileError
from ..expectations import Failure
from ..referee import Broken, Referee
from ..report import Report, explain_failure
from ..server import NoAnswer, Unreachable
from ..targets import (
    FAILED,
    PASSED,
    STOPS,
    USAGE,
    UsageError,
    add_target_arguments,
    open_engine,
    open_server,
    terminate_as_interrupt,
    why_stopped,
)
from .policy import Policy
from .search import POLICIES, Difference, first_difference, policies
from .shrink import Shrinker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "targets",
        metavar="TARGET",
        nargs="*",
        action="extend",
        help="two of them, each a server's URL or an engine's command; put the trusted one first",
    )
    add("--url", "--engine", dest="targets", metavar="TARGET", action="append", help="a target")
    add("--games", metavar="N", type=int, default=40, help="how many to play (default: 40)")
    add("--seed", default="compare", help="any text; the same seed gives the same games")
    add("--ruleset", choices=list(POLICIES), type=str.lower, help="play only this one")
    add(
        "-o",
        "--out",
        "--output",
        metavar="FILE",
        type=Path,
        help="where to write a difference (default: difference.json, numbered if that exists)",
    )
    add(
        "--shrink-seconds",
        metavar="S",
        type=float,
        default=60.0,
        help="how long to spend on shortening it (default: 60)",
    )
    add_target_arguments(parser)
    add("-q", "--quiet", action="store_true", help="print only the outcome")
    parser.epilog = (
        "Exit codes: 0 no difference, 1 they differ or an engine broke, 2 a wrong argument, "
        "3 a server cannot be reached, 130 interrupted."
    )


def run(args: argparse.Namespace) -> int:
    report = Report(quiet=args.quiet)
    try:
        _check(args)
        with terminate_as_interrupt(), ExitStack() as stack:
            referees = [
                stack.enter_context((open_server if _is_url(t) else open_engine)(t, args, report))
                for t in args.targets
            ]
            try:
                return _Comparison(args, report, referees).run()
            except STOPS as stop:
                code, reason = why_stopped(stop, args)
                report.warn(f"error: {reason}")
                return code
    except (UsageError, FileError) as error:
        report.warn(f"error: {error}")
        return USAGE


def _is_url(target: str) -> bool:
    return target.strip().lower().startswith(("http://", "https://"))


def _check(args: argparse.Namespace) -> None:
    if len(args.targets or ()) != 2:
        raise UsageError("give two targets, each a URL or an engine's command in quotes")
    if args.games < 1 or not args.shrink_seconds >= 0:
        raise UsageError("--games must be at least 1, and --shrink-seconds at least 0")
    if len(args.seed) > 100 or not args.seed.isprintable():
        raise UsageError("--seed must be at most 100 printable characters")
    if args.out and (args.out.is_dir() or not args.out.parent.is_dir()):
        raise FileError(args.out, None, "cannot be written; name a file in a folder that exists")


class _Comparison:
    def __init__(self, args: argparse.Namespace, report: Report, referees: list[Referee]) -> None:
        self._args = args
        self._report = report
        self._names = dict(zip(referees, args.targets, strict=True))
        self._first, self._second = referees
        self._path: Path | None = args.out

    def run(self) -> int:
        args = self._args
        for referee, name in self._names.items():
            try:
                referee.probe()
            except Unreachable as error:
                raise Unreachable(f"{name}: {error}") from None
        rulesets = [args.ruleset] if args.ruleset else list(POLICIES)
        for number, policy in enumerate(policies(rulesets, args.seed, args.games), 1):
            label = f"{policy.ruleset}, {policy.style}, seats: {len(policy.game['seats'])}"
            try:
                found = self._play(policy)
            except Failure as failure:
                if isinstance(failure, Broken):
                    raise
                self._explain(
                    f"Neither target can be recorded in game {number} ({label}):", failure
                )
                return FAILED
            self._report.count(number, args.games, "failed" if found else "passed", label)
            if found:
                self._keep(found)
                return FAILED
        self._report.say(f"No difference in {args.games} games.")
        return PASSED

    def _play(self, policy: Policy) -> Difference | None:
        try:
            return self._attempt(policy)
        except Failure as failure:
            if isinstance(failure, Broken):
                raise
        # What the first did is no expectation, so the second says what should have happened.
        self._first, self._second = self._second, self._first
        found = self._attempt(policy.again())
        if found is None:
            self._first, self._second = self._second, self._first
            return self._attempt(policy.again())
        return found

    def _attempt(self, policy: Policy) -> Difference | None:
        try:
            found = first_difference(self._first, self._second, policy)
            if found and isinstance(found.failure, NoAnswer):
                self._second.probe()
            return found
        except NoAnswer:
            self._first.probe()
            raise
        finally:
            self._first.delete_all()
            self._second.delete_all()

    def _keep(self, found: Difference) -> None:
        """Writes the case at once, and again as it shrinks, so that Ctrl-C loses nothing."""
        self._write(found)
        deadline, ended = monotonic() + self._args.shrink_seconds, False
        if not isinstance(found.failure, Broken | NoAnswer) and self._args.shrink_seconds:
            self._report.note(f"They differ after {_actions(found)}. Shortening…")
            with suppress(Broken, NoAnswer):
                shrinker = Shrinker(self._first, self._second, found)
                for helped in shrinker.attempts():
                    if helped:
                        if len(shrinker.found.moves) < len(found.moves):
                            self._report.note(f"  {_actions(shrinker.found)}")
                        self._write(found := shrinker.found)
                    if monotonic() > deadline:
                        break
                else:
                    ended = True
        first, second = self._names[self._first], self._names[self._second]
        self._explain(f"After {_actions(found)}, {second} differs from {first}:", found.failure)
        if not ended:
            self._report.say("The shortening did not finish, so there may be a shorter case.")
        self._report.say(f"Wrote {self._path}, a case for `signalbox conformance`.")

    def _explain(self, heading: str, failure: Failure) -> None:
        self._report.say(heading)
        for line in explain_failure(failure):
            self._report.say(f"  {line}")

    def _write(self, found: Difference) -> None:
        if self._path is None:
            names = (f"difference{f'-{n}' if n > 1 else ''}.json" for n in count(1))
            self._path = next(path for path in map(Path, names) if not path.exists())
        about = f"Recorded from one target; the other differs in {found.failure.subject}."
        case = {"name": "difference", "description": about, "exact": True, "game": found.game}
        try:
            self._path.write_text(json.dumps(case | found.expects, indent=1) + "\n", "utf-8")
        except OSError as error:
            raise FileError(self._path, None, f"cannot be written ({error.strerror})") from None


def _actions(found: Difference) -> str:
    return f"{len(found.moves)} action{'' if len(found.moves) == 1 else 's'}"
