"""What is allowed. Listing and judging both ask `usable_power`, `open_steps` and `power_steps`."""

from ._actions import POWERS, Circle, Draw, LondonAction, Pass
from ._board import ANSWERING, STATIONS, STEPS, Step
from ._cards import FIRST_SWITCH_TURN, Turn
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


def open_steps(sheet: Sheet, symbol: AskedSymbol, switch: bool) -> int:
    """The steps that may be drawn for a card with this symbol, and with or without a switch."""
    line = sheet.line
    starts = line.from_anywhere if switch else line.from_ends
    return starts & ANSWERING[sheet.second_section or symbol] & line.to_new_stations & sheet.free


def power_steps(sheet: Sheet, turn: Turn, power: Power) -> int:
    """The steps that a usable power allows. The joker and the switch allow only what needs them."""
    plain = open_steps(sheet, turn.symbol, turn.switch)
    if power == "joker":
        return open_steps(sheet, "any", turn.switch) ^ plain
    if power == "switch":
        return open_steps(sheet, turn.symbol, switch=True) ^ plain
    return plain if power == "double_section" else 0


def legal_actions(sheet: Sheet, turn: Turn) -> list[LondonAction]:
    """Plain draws, then what the power adds, then the pass."""
    actions = _draws(open_steps(sheet, turn.symbol, turn.switch), None)
    if sheet.line.power and (power := usable_power(sheet, turn)):
        if power == "circle":
            actions += [_CIRCLES[station] for station in sheet.line.reached()]
        else:
            actions += _draws(power_steps(sheet, turn, power), power)
    actions.append(_PASS)
    return actions


def _draws(steps: int, power: Power | None) -> list[LondonAction]:
    actions: list[LondonAction] = []
    draws = _DRAWS[power]
    while steps:
        bit, draw = draws[steps.bit_length()]
        actions.append(draw)
        steps ^= bit
    return actions


def ends_turn(action: LondonAction) -> bool:
    """Whether the seat has answered the card with this action."""
    return action.power != "double_section" if type(action) is Draw else type(action) is Pass


def second_symbol(asked: AskedSymbol, first: Step) -> AskedSymbol:
    """After a joker, the first section of a double picks the symbol of the second."""
    reached = first.end.symbol
    return reached if asked == "any" and reached != "central" else asked
