"""Where an action leads, for bots that judge the sheet at the end of the turn."""

from .._actions import Circle, Draw, LondonAction, Pass
from .._cards import Turn
from .._play import play
from .._rules import legal_actions
from .._sheet import Sheet


def outcomes(sheet: Sheet, turn: Turn, action: LondonAction) -> list[Sheet]:
    """The sheets with which the seat can end its turn after this action."""
    after = play(sheet, turn, Pass() if isinstance(action, Circle) else action)
    if after.second_section:
        return [play(after, turn, second) for second in legal_actions(after, turn)]
    return [after]


def reluctance(action: LondonAction) -> float:
    """A circle is best left to the round's end, and a double is idle without a second section."""
    if isinstance(action, Circle):
        return 1.0
    return 0.001 if isinstance(action, Draw) and action.power else 0.0
