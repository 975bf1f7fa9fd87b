"""What each action does to a sheet, if the rules allow it."""

from ._actions import Circle, Draw, LondonAction
from ._board import STATIONS, STEPS, Step
from ._cards import Turn
from ._faults import circle_fault, draw_fault
from ._rules import open_steps, power_steps, second_symbol, usable_power
from ._sheet import Sheet


def play(sheet: Sheet, turn: Turn, action: LondonAction) -> Sheet:
    """The sheet after the action. Raises IllegalAction."""
    if type(action) is not Draw:
        if type(action) is Circle:
            return _circle(sheet, turn, action)
        return sheet.with_line(sheet.line) if sheet.second_section else sheet
    step = STEPS.get((action.from_, action.to))
    if action.power:
        return _draw_with_power(sheet, turn, action, step)
    if not (step and step.bit & open_steps(sheet, turn.symbol, turn.switch)):
        raise draw_fault(sheet, turn, action)
    drawn = sheet.with_step(step)
    return drawn.with_line(drawn.line.with_power_used()) if sheet.second_section else drawn


def _draw_with_power(sheet: Sheet, turn: Turn, draw: Draw, step: Step | None) -> Sheet:
    power = usable_power(sheet, turn)
    if not (power and power == draw.power and step and step.bit & power_steps(sheet, turn, power)):
        raise draw_fault(sheet, turn, draw)
    drawn = sheet.with_step(step)
    if power == "double_section":
        # The power is spent by the second section, so a pass keeps it.
        return drawn.with_line(drawn.line, second_symbol(turn.symbol, step))
    return drawn.with_line(drawn.line.with_power_used())


def _circle(sheet: Sheet, turn: Turn, circle: Circle) -> Sheet:
    station, usable = STATIONS.get(circle.station), usable_power(sheet, turn) == "circle"
    if not (usable and station and station.bit & sheet.line.stations):
        raise circle_fault(sheet, turn, circle)
    return sheet.with_line(sheet.line.with_power_used(station))
