"""The sheet's geometry, worked out once as bit masks.

A step is a section with a direction. Masks of steps have one bit for each of the 310, so that
every rule about drawing is a mask of the steps that it allows.
"""

import json
from dataclasses import dataclass
from importlib.resources import files
from itertools import combinations
from typing import Any, get_args

from ._shapes import AskedSymbol, BoardStation, Color, Section, StationSymbol

_TEXT = files(__package__).joinpath("data/board.json").read_text("utf-8")

COLORS: tuple[Color, ...] = get_args(Color)


def board_facts() -> dict[str, Any]:
    """A fresh copy of the board file."""
    facts: dict[str, Any] = json.loads(_TEXT)
    return facts


_FACTS = board_facts()
ALL_STEPS = (1 << 2 * len(_FACTS["sections"])) - 1


@dataclass(slots=True, eq=False)
class Station:
    id: str
    bit: int  # in masks of stations
    x: int
    y: int
    symbol: StationSymbol
    district: str
    leaving: int = 0  # the steps that start here
    not_leaving: int = ALL_STEPS
    not_entering: int = ALL_STEPS


@dataclass(slots=True, eq=False)
class Step:
    start: Station
    end: Station
    bit: int
    thames: bool
    name: str  # such as D3-D2
    shown: Section
    compatible: int = ALL_STEPS  # the steps that neither repeat nor cross this one

    def same_section(self, other: "Step") -> bool:
        return {self.start, self.end} == {other.start, other.end}


def _stations() -> dict[str, Station]:
    return {
        row["id"]: Station(row["id"], 1 << i, row["x"], row["y"], row["symbol"], row["district"])
        for i, row in enumerate(_FACTS["stations"])
    }


def _steps(stations: dict[str, Station]) -> list[Step]:
    """Every step in reading order of its start, then of its end. The first has the highest bit."""
    ways = [
        (stations[start], stations[end], row["thames"])
        for row in _FACTS["sections"]
        for start, end in (row["stations"], row["stations"][::-1])
    ]
    ways.sort(key=lambda way: (way[0].bit, way[1].bit))
    steps = []
    for i, (start, end, thames) in enumerate(ways):
        bit = 1 << (len(ways) - 1 - i)
        shown: Section = {"from": start.id, "to": end.id}
        steps.append(Step(start, end, bit, thames, f"{start.id}-{end.id}", shown))
        start.leaving |= bit
        start.not_leaving ^= bit
        end.not_entering ^= bit
    return steps


def _straddles(step: Step, other: Step) -> bool:
    """Whether the ends of `other` lie on opposite sides of the straight line through `step`."""
    origin, one, two = step.start, other.start, other.end
    dx, dy = step.end.x - origin.x, step.end.y - origin.y
    side_one = dx * (one.y - origin.y) - dy * (one.x - origin.x)
    side_two = dx * (two.y - origin.y) - dy * (two.x - origin.x)
    return side_one * side_two < 0


def _mark_conflicts(steps: dict[tuple[str, str], Step]) -> None:
    sections = [(step, steps[b, a]) for (a, b), step in steps.items() if a < b]
    crossing = [
        (one, two)
        for one, two in combinations(sections, 2)
        if _straddles(one[0], two[0]) and _straddles(two[0], one[0])
    ]
    for one, two in [*crossing, *zip(sections, sections, strict=True)]:
        for step in one:
            step.compatible &= ~(two[0].bit | two[1].bit)
        for step in two:
            step.compatible &= ~(one[0].bit | one[1].bit)


def _mask(rows: list[BoardStation]) -> int:
    return sum(STATIONS[row["id"]].bit for row in rows)


STATIONS = _stations()
STEPS = {(step.start.id, step.end.id): step for step in _steps(STATIONS)}
_mark_conflicts(STEPS)

DEPARTURES: dict[Color, Station] = {
    row["departure"]: STATIONS[row["id"]] for row in _FACTS["stations"] if row["departure"]
}

# Masks of stations.
TOURIST_SITES = _mask([row for row in _FACTS["stations"] if row["tourist"]])
DISTRICTS = {
    name: _mask([row for row in _FACTS["stations"] if row["district"] == name])
    for name in sorted({station.district for station in STATIONS.values()})
}

# The steps whose end answers each symbol.
ANSWERING: dict[AskedSymbol, int] = {
    symbol: sum(
        step.bit
        for step in STEPS.values()
        if symbol == "any" or step.end.symbol in (symbol, "central")
    )
    for symbol in get_args(AskedSymbol)
}
