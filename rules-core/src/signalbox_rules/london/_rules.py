"""What a seat may do on its sheet. Listing and judging both ask `usable_power` and `_allowed`."""

from ._actions import POWERS, Circle, Draw, LondonAction, Pass
from ._board import ANSWERING, STATIONS, STEPS, Step
from ._cards import FIRST_SWITCH_TURN, Turn
from ._faults import circle_fault, draw_fault
from ._shapes import AskedSymbol, Power
from ._sheet import Sheet

_PASS = Pass()
_CIRCLES = {station: Circle(station.id) for station in STATIONS.values()}

# For each power, the steps' actions under the bit length of the step's bit.
_DRAWS: dict[Power | None, dict[int, tuple[int, Draw]]] = {
    power: {
        step.bit.bit_length(): (step.bit, Draw(step.start.id, step.end.id, power))
        for step in STEPS.values()
    }
    for power in (None, *POWERS)
    if power != "circle"
}


def usable_power(sheet: Sheet, turn: Turn) -> Power | None:
    line = sheet.line
    if line.power_used or sheet.second_section:
        return None
    if line.power == "switch" and turn.number < FIRST_SWITCH_TURN:
        return None
    return line.power


def _allowed(sheet: Sheet, turn: Turn, power: Power | None) -> int:
    """The steps that may be drawn with this power, if it is usable, or with none."""
    line = sheet.line
    starts = line.from_anywhere if turn.switch else line.from_ends
    answering = ANSWERING[sheet.second_section or turn.symbol]
    # The joker and the switch allow only what needs them.
    if power == "joker":
        answering = ~answering
    elif power == "switch":
        starts ^= line.from_anywhere
    return starts & answering & line.to_new_stations & sheet.free


def legal_actions(sheet: Sheet, turn: Turn) -> list[LondonAction]:
    """Plain draws, then what the power adds, then the pass."""
    actions: list[LondonAction] = []
    power = sheet.line.power and usable_power(sheet, turn)
    for used in (None, power) if power else (None,):
        if used == "circle":
            actions += [_CIRCLES[station] for station in sheet.line.reached()]
            continue
        steps, draws = _allowed(sheet, turn, used), _DRAWS[used]
        while steps:
            bit, draw = draws[steps.bit_length()]
            actions.append(draw)
            steps ^= bit
    actions.append(_PASS)
    return actions


def play(sheet: Sheet, turn: Turn, action: LondonAction) -> Sheet:
    """The sheet after the action. Raises IllegalAction."""
    if type(action) is not Draw:
        if type(action) is Circle:
            return _circle(sheet, turn, action)
        return sheet.with_line(sheet.line) if sheet.second_section else sheet
    power, step = action.power, STEPS.get((action.from_, action.to))
    usable = power is None or (power != "circle" and power == usable_power(sheet, turn))
    if not (usable and step and step.bit & _allowed(sheet, turn, power)):
        raise draw_fault(sheet, turn, action, usable)
    drawn = sheet.with_step(step)
    if power == "double_section":
        # The power is spent by the second section, so a pass keeps it.
        return drawn.with_line(drawn.line, second_symbol(turn.symbol, step))
    if power or sheet.second_section:
        return drawn.with_line(drawn.line.with_power_used())
    return drawn


def ends_turn(action: LondonAction) -> bool:
    """Whether the seat has answered the card with this action."""
    return action.power != "double_section" if type(action) is Draw else type(action) is Pass


def second_symbol(asked: AskedSymbol, first: Step) -> AskedSymbol:
    """After a joker, the first section of a double picks the symbol of the second."""
    reached = first.end.symbol
    return reached if asked == "any" and reached != "central" else asked


def _circle(sheet: Sheet, turn: Turn, circle: Circle) -> Sheet:
    station, usable = STATIONS.get(circle.station), usable_power(sheet, turn) == "circle"
    if not (usable and station and station.bit & sheet.line.stations):
        raise circle_fault(sheet, circle, usable)
    return sheet.with_line(sheet.line.with_power_used(station))
