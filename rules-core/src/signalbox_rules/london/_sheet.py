"""One seat's sheet: its finished lines and the one being drawn."""

from dataclasses import dataclass

from ._board import ALL_STEPS, Step
from ._line import Line
from ._scoring import Tally
from ._shapes import AskedSymbol


@dataclass(slots=True, eq=False)
class Sheet:
    finished: tuple[Line, ...]
    banked: Tally  # of the finished lines
    line: Line
    free: int  # the steps that neither repeat nor cross a section of this sheet
    second_section: AskedSymbol | None = None  # its symbol, while one is pending
    _tally: Tally | None = None

    @property
    def lines(self) -> tuple[Line, ...]:
        return (*self.finished, self.line)

    def tally(self) -> Tally:
        """The sum of all lines. It is counted when first needed, which a playout never does."""
        if self._tally is None:
            self._tally = self.banked.plus(self.line)
        return self._tally

    def with_step(self, step: Step) -> "Sheet":
        return Sheet(
            self.finished, self.banked, self.line.extended(step), self.free & step.compatible
        )

    def with_line(self, line: Line, second_section: AskedSymbol | None = None) -> "Sheet":
        """The sheet with another state of the same line, which has the same sections."""
        return Sheet(self.finished, self.banked, line, self.free, second_section)

    def next_round(self, line: Line) -> "Sheet":
        last = self.line.finished()
        return Sheet((*self.finished, last), self.banked.plus(last), line, self.free)


def new_sheet(line: Line) -> Sheet:
    return Sheet((), Tally(), line, ALL_STEPS)
