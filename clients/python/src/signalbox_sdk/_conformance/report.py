"""Tells a person how a run is going and how it went."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from .._terminal import console, plain
from .checks import Check, Outcome
from .expectations import Failure
from .replies import Reply

_VERDICTS = ("passed", "failed", "skipped", "not run")
_INDIRECT = "An earlier action may have had the wrong result. Mend the other failures first."
_MARKS = {
    "passed": ("ok  ", "green"),
    "failed": ("FAIL", "bold red"),
    "skipped": ("skip", "yellow"),
}


def explain(check: Check, failure: Failure) -> list[str]:
    """The lines that say where a check failed, and expected against actual."""
    lines = [plain(line) for line in (check.description, check.source) if line]
    return lines + explain_failure(failure)


def explain_failure(failure: Failure) -> list[str]:
    lines = [
        failure.step,
        failure.subject,
        f"  expected: {failure.expected}",
        f"  actual:   {failure.actual}",
        failure.rule and f"rule: {failure.rule}",
        _INDIRECT if failure.indirect else None,
    ]
    return [plain(line) for line in lines if line]


class Report:
    """Results go to standard output, and trouble with the run itself to standard error."""

    def __init__(self, *, quiet: bool = False) -> None:
        self._quiet = quiet
        self._output = console()
        self._errors = console(stderr=True)

    def listing(self, check: Check) -> None:
        self._print(plain(check.id), (f"  {plain(check.description)}".rstrip(), "dim"))

    def progress(self, outcome: Outcome, number: int, total: int) -> None:
        label = outcome.check.id + (f" ({outcome.skipped})" if outcome.skipped else "")
        self.count(number, total, _verdict(outcome), label)

    def count(self, number: int, total: int, verdict: str, label: str) -> None:
        if not self._quiet:
            place = f"[{number:>{len(str(total))}}/{total}] "
            self._print((place, "dim"), _MARKS[verdict], f" {plain(label)}")

    def note(self, message: str) -> None:
        if not self._quiet:
            self.say(message)

    def waiting(self, seconds: float, reply: Reply) -> None:
        if not self._quiet:
            self.warn(f"The server answered {reply.status}: waiting {seconds:.0f} s, as it asks.")

    def summary(self, outcomes: Sequence[Outcome], checks: Sequence[Check]) -> None:
        for outcome in sorted(outcomes, key=lambda o: bool(o.failure and o.failure.indirect)):
            if outcome.failure:
                self._print(("\nFAIL ", "bold red"), (plain(outcome.check.id), "bold"))
                for line in explain(outcome.check, outcome.failure):
                    self._print(f"  {line}")
        areas: dict[str, Counter[str]] = defaultdict(Counter)
        for check, ended in zip_longest(checks, outcomes):
            areas[plain(check.area)][_verdict(ended)] += 1
        totals: Counter[str] = sum(areas.values(), Counter())
        columns = [verdict for verdict in _VERDICTS if totals[verdict] or verdict in _VERDICTS[:2]]
        if len(areas) > 1:
            self._table(areas, columns)
        counts = ", ".join(f"{totals[verdict]} {verdict}" for verdict in columns)
        seconds = sum(outcome.seconds for outcome in outcomes)
        self._print("\n", (counts, f"bold {_color(totals)}"), f" in {seconds:.1f} s")

    def _table(self, areas: dict[str, Counter[str]], columns: list[str]) -> None:
        width = max(map(len, areas))
        self._print("\n", ("area".ljust(width) + "".join(f"{c:>9}" for c in columns), "bold"))
        for area, counts in areas.items():
            row = area.ljust(width) + "".join(f"{counts[column]:>9}" for column in columns)
            self._print((row, _color(counts)))

    def say(self, message: object) -> None:
        self._print(plain(message))

    def warn(self, message: object) -> None:
        self._errors.print(plain(message), soft_wrap=True)

    def _print(self, *parts: str | tuple[str, str]) -> None:
        self._output.print(Text.assemble(*parts), soft_wrap=True)


def _verdict(outcome: Outcome | None) -> str:
    if outcome is None:
        return "not run"
    return "failed" if outcome.failure else "skipped" if outcome.skipped else "passed"


def _color(counts: Counter[str]) -> str:
    return "red" if counts["failed"] or counts["not run"] else "green"
