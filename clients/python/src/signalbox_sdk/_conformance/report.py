"""Tells a person how a run is going and how it went."""

from collections.abc import Sequence

from rich.text import Text

from .._terminal import console, plain
from .checks import Check, Outcome
from .expectations import Failure
from .replies import Reply


def explain(check: Check, failure: Failure) -> list[str]:
    """The lines that say where a check failed, and expected against actual."""
    lines = [
        check.description,
        check.source,
        failure.step,
        failure.subject,
        f"  expected: {failure.expected}",
        f"  actual:   {failure.actual}",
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
        if self._quiet:
            return
        mark, note = ("ok  ", "green"), ""
        if outcome.failure:
            mark = ("FAIL", "bold red")
        elif outcome.skipped:
            mark, note = ("skip", "yellow"), f" ({outcome.skipped})"
        count = f"[{number:>{len(str(total))}}/{total}] "
        self._print((count, "dim"), mark, f" {plain(outcome.check.id)}{note}")

    def waiting(self, seconds: float, reply: Reply) -> None:
        if not self._quiet:
            self.warn(f"The server answered {reply.status}: waiting {seconds:.0f} s, as it asks.")

    def summary(self, outcomes: Sequence[Outcome], total: int) -> None:
        for outcome in outcomes:
            if outcome.failure:
                self._print(("\nFAIL ", "bold red"), (plain(outcome.check.id), "bold"))
                for line in explain(outcome.check, outcome.failure):
                    self._print(f"  {line}")
        failed = sum(outcome.failure is not None for outcome in outcomes)
        skipped = sum(outcome.skipped is not None for outcome in outcomes)
        counts = [f"{len(outcomes) - failed - skipped} passed", f"{failed} failed"]
        counts += [f"{skipped} skipped"] * (skipped > 0)
        counts += [f"{total - len(outcomes)} not run"] * (total > len(outcomes))
        style = "bold red" if failed or total > len(outcomes) else "bold green"
        seconds = sum(outcome.seconds for outcome in outcomes)
        self._print("\n", (", ".join(counts), style), f" in {seconds:.1f} s")

    def warn(self, message: object) -> None:
        self._errors.print(plain(message), soft_wrap=True)

    def _print(self, *parts: str | tuple[str, str]) -> None:
        self._output.print(Text.assemble(*parts), soft_wrap=True)
