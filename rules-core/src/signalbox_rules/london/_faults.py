"""The first rule that a refused action breaks. `_play` has already found that it breaks one."""

import math
import re

from .._kernel.errors import IllegalAction
from .._kernel.refusals import MOST_SUGGESTIONS, echo
from . import _refusals as refuse
from ._actions import Circle, Draw
from ._board import ANSWERING, STATIONS, STEPS, Station, Step
from ._cards import Turn
from ._line import Line
from ._rules import usable_power
from ._shapes import Power, Section
from ._sheet import Sheet


def draw_fault(sheet: Sheet, turn: Turn, draw: Draw) -> IllegalAction:
    for name in (draw.from_, draw.to):
        if name not in STATIONS:
            return _unknown(name)
    if draw.power == "circle" or (draw.power and draw.power != usable_power(sheet, turn)):
        return _unavailable(sheet, draw.power)
    line, step = sheet.line, STEPS.get((draw.from_, draw.to))
    section: Section = {"from": draw.from_, "to": draw.to}
    starts = line.from_anywhere if turn.switch or draw.power == "switch" else line.from_ends
    symbol = "any" if draw.power == "joker" else sheet.second_section or turn.symbol
    if not STATIONS[draw.from_].leaving & starts:
        return _wrong_start(line, draw.from_, starts)
    if step is None:
        return refuse.no_such_section(section, _between(STATIONS[draw.from_], STATIONS[draw.to]))
    if not step.bit & ANSWERING[symbol]:
        return refuse.wrong_symbol(draw.to, step.end.symbol, symbol, bool(sheet.second_section))
    if not step.bit & line.to_new_stations:
        return refuse.station_revisited(draw.to, line.color)
    if not step.bit & sheet.free:
        return _blocked(sheet, step, section)
    assert draw.power
    return refuse.power_not_needed(section, draw.power)


def circle_fault(sheet: Sheet, turn: Turn, circle: Circle) -> IllegalAction:
    if circle.station not in STATIONS:
        return _unknown(circle.station)
    if usable_power(sheet, turn) != "circle":
        return _unavailable(sheet, "circle")
    stations = [station.id for station in sheet.line.reached()]
    return refuse.not_on_line(circle.station, sheet.line.color, stations)


def _unknown(name: str) -> IllegalAction:
    """An id is a place on the grid, so the nearest ids are those of the nearest stations."""
    column, row = re.search("[A-Z]", name), re.search("[0-9]{1,2}", name)
    if not (column and row):
        return refuse.unknown_station(echo(name), [])
    place = (ord(column[0]) - ord("A"), int(row[0]) - 1)
    nearest = sorted(
        STATIONS.values(), key=lambda station: math.dist(place, (station.x, station.y))
    )
    return refuse.unknown_station(echo(name), [s.id for s in nearest[:MOST_SUGGESTIONS]])


def _between(start: Station, end: Station) -> str | None:
    """The first station on the way, if the two share a row, a column or a diagonal."""
    across, down = end.x - start.x, end.y - start.y
    if across and down and abs(across) != abs(down):
        return None
    places, steps = {(s.x, s.y): s.id for s in STATIONS.values()}, max(abs(across), abs(down))
    way = [(start.x + across // steps * n, start.y + down // steps * n) for n in range(1, steps)]
    return next((places[place] for place in way if place in places), None)


def _unavailable(sheet: Sheet, power: Power) -> IllegalAction:
    line = sheet.line
    reason: refuse.PowerFault
    if line.power is None:
        reason = "powers_off"
    elif sheet.second_section:
        reason = "second_section"
    elif line.power != power:
        reason = "other_pencil"
    elif line.power_used:
        reason = "already_used"
    else:
        reason = "not_a_section" if power == "circle" else "too_early"
    return refuse.power_unavailable(power, reason, line.color, line.power)


def _wrong_start(line: Line, station: str, starts: int) -> IllegalAction:
    reason: refuse.StartFault
    if not line.steps:
        reason, allowed = "not_the_departure", line.ends()
    elif starts != line.from_ends:
        reason, allowed = "not_on_line", line.reached()
    else:
        reason, allowed = "not_an_end", line.ends()
    return refuse.wrong_start(station, reason, line.color, [start.id for start in allowed])


def _blocked(sheet: Sheet, step: Step, section: Section) -> IllegalAction:
    # Sections on a sheet never cross, so one that is taken has no other section in its way.
    color, other = next(
        (line.color, other)
        for line in sheet.lines
        for other in line.steps
        if not other.compatible & step.bit
    )
    if other.same_section(step):
        return refuse.section_taken(section, color)
    return refuse.section_crosses(section, other.shown.copy(), color)
