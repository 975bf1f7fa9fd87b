"""The beginner draws whenever it can, and goes for what catches the eye on the map."""

from collections.abc import Sequence

from ..._kernel.bot import Bot
from .._actions import Circle, Draw, LondonAction
from .._board import STEPS, TOURIST_SITES
from .._line import Line
from .._shapes import View
from .._view import open_turn, own_sheet


class BeginnerBot(Bot):
    """It adds up no score, so it overlooks the river, interchanges and objectives."""

    def _values(self, view: View, actions: Sequence[LondonAction]) -> list[float]:
        line = own_sheet(view).line
        open_turn(view)  # which refuses a game that is over
        return [_appeal(line, action) for action in actions]


def _appeal(line: Line, action: LondonAction) -> float:
    if not isinstance(action, Draw):
        return -1.0 if isinstance(action, Circle) else 0.0
    step = STEPS[action.from_, action.to]
    is_site = bool(step.end.bit & TOURIST_SITES)
    is_new_district = not line.stations_in(step.end.district)
    # A joker or a switch is kept for a card that has no other answer.
    saved = action.power in ("joker", "switch")
    return (0.1 if saved else 1) * (1 + is_site + is_new_district / 2)
