"""The expert plays for its own highest total, from its own sheet and the cards left."""

from collections.abc import Sequence

from ..._kernel.bot import Bot
from .._actions import Circle, Draw, LondonAction, Pass
from .._board import Step
from .._cards import Turn
from .._play import play
from .._rules import legal_actions
from .._shapes import View
from .._sheet import Sheet
from .._view import open_turn, own_sheet
from .network import one_thread, trained_network
from .positions import from_sheets, settled
from .search import expected_totals


class ExpertBot(Bot):
    def _values(self, view: View, actions: Sequence[LondonAction]) -> list[float]:
        sheet, turn = own_sheet(view), open_turn(view)
        outcomes = [_outcomes(sheet, turn, action) for action in actions]
        # The two sections of a double can often be drawn in either order, to the same end.
        distinct = {_key(after): after for sheets in outcomes for after in sheets}
        options = settled(from_sheets(view, list(distinct.values())))
        with one_thread():
            totals = dict(zip(distinct, expected_totals(trained_network(), options), strict=True))
        return [
            max(totals[_key(after)] for after in sheets) - _reluctance(action)
            for action, sheets in zip(actions, outcomes, strict=True)
        ]


def _outcomes(sheet: Sheet, turn: Turn, action: LondonAction) -> list[Sheet]:
    """The sheets with which the seat can end its turn after this action."""
    after = play(sheet, turn, Pass() if isinstance(action, Circle) else action)
    if after.second_section:
        return [play(after, turn, second) for second in legal_actions(after, turn)]
    return [after]


def _key(sheet: Sheet) -> frozenset[Step]:
    return frozenset(sheet.line.steps)


def _reluctance(action: LondonAction) -> float:
    """A circle is best left to the round's end, and a double is idle without a second section."""
    if isinstance(action, Circle):
        return 1.0
    return 0.001 if isinstance(action, Draw) and action.power else 0.0
