"""The greedy bot takes the most points that this card can give."""

from collections.abc import Sequence

from ..._kernel.bot import Bot
from .._actions import Circle, Draw, LondonAction
from .._cards import Turn
from .._scoring import breakdown
from .._shapes import Objective, View
from .._sheet import Sheet
from .._view import open_turn, own_sheet
from .outcomes import outcomes


class GreedyBot(Bot):
    def _values(self, view: View, actions: Sequence[LondonAction]) -> list[float]:
        sheet, turn, objectives = own_sheet(view), open_turn(view), view["objectives"]
        before = breakdown(sheet.tally(), objectives)["total"]
        return [
            # An unused circle is placed for free when the round ends, where it scores the most.
            -1.0
            if isinstance(action, Circle)
            else _total_after(sheet, turn, objectives, action) - before + _tie_break(action)
            for action in actions
        ]


def _total_after(
    sheet: Sheet, turn: Turn, objectives: list[Objective], action: LondonAction
) -> int:
    """The sheet's total once the card is answered, with the best second section of a double."""
    sheets = outcomes(sheet, turn, action)
    return max(breakdown(after.tally(), objectives)["total"] for after in sheets)


def _tie_break(action: LondonAction) -> float:
    """For the same points, a plain section beats one that spends a power, which beats a pass."""
    if isinstance(action, Draw):
        return 0.25 if action.power else 0.5
    return 0.0
