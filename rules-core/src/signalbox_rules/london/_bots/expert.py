"""The expert plays for its own highest total, from its own sheet and the cards left."""

from collections.abc import Sequence

from ..._kernel.bot import Bot
from .._actions import LondonAction
from .._board import Step
from .._shapes import View
from .._sheet import Sheet
from .._view import open_turn, own_sheet
from .network import one_thread, trained_network
from .outcomes import outcomes, reluctance
from .positions import from_sheets, settled
from .search import expected_totals


class ExpertBot(Bot):
    def _values(self, view: View, actions: Sequence[LondonAction]) -> list[float]:
        sheet, turn = own_sheet(view), open_turn(view)
        ends = [outcomes(sheet, turn, action) for action in actions]
        # The two sections of a double can often be drawn in either order, to the same end.
        distinct = {_key(after): after for sheets in ends for after in sheets}
        options = settled(from_sheets(view, list(distinct.values())))
        with one_thread():
            totals = dict(zip(distinct, expected_totals(trained_network(), options), strict=True))
        return [
            max(totals[_key(after)] for after in sheets) - reluctance(action)
            for action, sheets in zip(actions, ends, strict=True)
        ]


def _key(sheet: Sheet) -> frozenset[Step]:
    return frozenset(sheet.line.steps)
