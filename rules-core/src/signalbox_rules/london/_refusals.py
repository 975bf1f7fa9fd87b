"""Why a move was refused: the first rule that it breaks, in words for a player."""

from .._kernel.errors import IllegalAction, quote
from ._actions import Circle, Draw
from ._board import ANSWERING, STATIONS, STEPS, Station, Step
from ._line import Line
from ._shapes import AskedSymbol, Power
from ._sheet import Sheet

# In the order in which they are checked.
REFUSALS = {
    "unknown_station": "An id names no station.",
    "power_unavailable": "The power is not this pencil's, is spent, or cannot be used now.",
    "wrong_start": "The section does not start at an end of the line or, with a switch, on it.",
    "no_such_section": "No section can join the two stations.",
    "wrong_symbol": "The station reached does not show the symbol asked for.",
    "station_revisited": "The station reached is already on this line.",
    "section_taken": "A line on this sheet already has the section.",
    "section_crosses": "The section crosses another on this sheet.",
    "power_not_needed": "The section can be drawn without the joker or switch power.",
    "not_on_line": "The station to circle is not on this round's line.",
}


def refuse_draw(
    sheet: Sheet, draw: Draw, power_usable: bool, starts: int, symbol: AskedSymbol
) -> IllegalAction:
    for name in (draw.from_, draw.to):
        if name not in STATIONS:
            return _unknown(name)
    if draw.power and not power_usable:
        return _unavailable(sheet, draw.power)
    start, step = STATIONS[draw.from_], STEPS.get((draw.from_, draw.to))
    if not start.leaving & starts:
        return IllegalAction("wrong_start", _wrong_start(sheet.line, start, starts))
    if step is None:
        return IllegalAction("no_such_section", f"No section can join {draw.from_} and {draw.to}.")
    if not step.bit & ANSWERING[symbol]:
        asker = "the second section" if sheet.second_section else "this card"
        detail = f"{draw.to} is a {step.end.symbol} station, and {asker} needs a {symbol}."
        return IllegalAction("wrong_symbol", detail)
    if not step.bit & sheet.line.to_new_stations:
        detail = f"{draw.to} is already on the {sheet.line.color} line."
        return IllegalAction("station_revisited", detail)
    if not step.bit & sheet.free:
        return _blocked(sheet, step)
    detail = f"{_name(step)} can be drawn without the {draw.power} power, so keep it."
    return IllegalAction("power_not_needed", detail)


def refuse_circle(sheet: Sheet, circle: Circle, power_usable: bool) -> IllegalAction:
    line = sheet.line
    if circle.station not in STATIONS:
        return _unknown(circle.station)
    if not power_usable:
        return _unavailable(sheet, "circle")
    if not line.steps:
        detail = f"The {line.color} line needs a section before a station can be circled."
        return IllegalAction("not_on_line", detail)
    return IllegalAction("not_on_line", f"{circle.station} is not on the {line.color} line.")


def _name(step: Step) -> str:
    return f"{step.start.id}–{step.end.id}"


def _unknown(name: str) -> IllegalAction:
    detail = f"There is no station {quote(name)}. An id is a column and a row, such as D3."
    return IllegalAction("unknown_station", detail)


def _unavailable(sheet: Sheet, power: Power) -> IllegalAction:
    line = sheet.line
    if line.power is None:
        detail = "This game is played without pencil powers."
    elif sheet.second_section:
        detail = "The second section of a double takes no power."
    elif line.power != power:
        detail = f"The {line.color} pencil has the {line.power} power, not {power}."
    elif line.power_used:
        detail = f"The {power} power has already been used this round."
    elif power == "circle":
        detail = "The circle power is not used on a section: circle a station instead."
    else:
        detail = "The switch power cannot be used on the first two turns of a round."
    return IllegalAction("power_unavailable", detail)


def _wrong_start(line: Line, start: Station, starts: int) -> str:
    ends = " or ".join(station.id for station in line.ends())
    if not line.steps:
        return f"The {line.color} line must start at {ends}, not at {start.id}."
    if starts != line.from_ends:
        return f"{start.id} is not on the {line.color} line, so no branch can start there."
    return f"{start.id} is not an end of the {line.color} line: start at {ends}."


def _blocked(sheet: Sheet, step: Step) -> IllegalAction:
    # Sections on a sheet never cross, so one that is taken has no other section in its way.
    color, other = next(
        (line.color, other)
        for line in sheet.lines
        for other in line.steps
        if not other.spares & step.bit
    )
    if other.same_section(step):
        return IllegalAction("section_taken", f"{_name(step)} is already on the {color} line.")
    detail = f"{_name(step)} would cross the {color} section {_name(other)}."
    return IllegalAction("section_crosses", detail)
