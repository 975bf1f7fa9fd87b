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


def _terms(sheet: Sheet, turn: Turn, power: Power | None) -> tuple[int, AskedSymbol]:
    """The steps that start in the right place, and the symbol that they must reach."""
    line = sheet.line
    starts = line.from_anywhere if turn.switch or power == "switch" else line.from_ends
    return starts, "any" if power == "joker" else sheet.second_section or turn.symbol


def _allowed(sheet: Sheet, turn: Turn, power: Power | None) -> int:
    """The steps that may be drawn with this power, if it is usable, or with none."""
    starts, symbol = _terms(sheet, turn, power)
    steps = starts & ANSWERING[symbol] & sheet.line.to_new_stations & sheet.free
    if power is None or power == "double_section":
        return steps
    return steps & ~_allowed(sheet, turn, None)


def _draws(sheet: Sheet, turn: Turn, power: Power | None) -> list[LondonAction]:
    steps, table = _allowed(sheet, turn, power), _DRAWS[power]
    draws: list[LondonAction] = []
    while steps:
        bit, draw = table[steps.bit_length()]
        draws.append(draw)
        steps ^= bit
    return draws


def legal_actions(sheet: Sheet, turn: Turn) -> list[LondonAction]:
    """Plain draws, then what the power adds, then the pass."""
    actions = _draws(sheet, turn, None)
    if sheet.line.power and (power := usable_power(sheet, turn)):
        if power == "circle":
            actions += [_CIRCLES[station] for station in sheet.line.reached()]
        else:
            actions += _draws(sheet, turn, power)
    actions.append(_PASS)
    return actions


def play(sheet: Sheet, turn: Turn, action: LondonAction) -> Sheet:
    """The sheet after the action. Raises IllegalAction."""
    if type(action) is Draw:
        return _draw(sheet, turn, action)
    if type(action) is Circle:
        return _circle(sheet, turn, action)
    return sheet.with_line(sheet.line) if sheet.second_section else sheet


def ends_turn(action: LondonAction) -> bool:
    """Whether the seat has answered the card with this action."""
    return action.power != "double_section" if type(action) is Draw else type(action) is Pass


def _draw(sheet: Sheet, turn: Turn, draw: Draw) -> Sheet:
    power, step = draw.power, STEPS.get((draw.from_, draw.to))
    usable = power is None or (power != "circle" and power == usable_power(sheet, turn))
    if not (usable and step and step.bit & _allowed(sheet, turn, power)):
        raise draw_fault(sheet, draw, usable, *_terms(sheet, turn, power))
    drawn = sheet.with_step(step)
    if power == "double_section":
        # The power is spent by the second section, so a pass keeps it.
        return drawn.with_line(drawn.line, second_symbol(turn.symbol, step))
    if power or sheet.second_section:
        return drawn.with_line(drawn.line.with_power_used())
    return drawn


def second_symbol(asked: AskedSymbol, first: Step) -> AskedSymbol:
    """After a joker, the first section of a double picks the symbol of the second."""
    reached = first.end.symbol
    return reached if asked == "any" and reached != "central" else asked


def _circle(sheet: Sheet, turn: Turn, circle: Circle) -> Sheet:
    station, usable = STATIONS.get(circle.station), usable_power(sheet, turn) == "circle"
    if not (usable and station and station.bit & sheet.line.stations):
        raise circle_fault(sheet, circle, usable)
    return sheet.with_line(sheet.line.with_power_used(station))
