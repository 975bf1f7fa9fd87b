"""One coloured line. Like every part of a position, it is never changed once it is made."""

from dataclasses import dataclass, replace
from functools import cache

from ._board import DEPARTURES, DISTRICTS, Station, Step
from ._shapes import Color, Power


@dataclass(slots=True, eq=False)
class Line:
    color: Color
    power: Power | None
    power_used: bool
    circled: Station | None
    steps: tuple[Step, ...]
    stations: int  # none until there is a section
    thames_crossings: int
    # Masks of steps: those that start at an end, start anywhere on the line, and lead off it.
    from_ends: int
    from_anywhere: int
    to_new_stations: int

    def extended(self, step: Step) -> "Line":
        start, end = step.start, step.end
        # The departure station is still an end after the first section.
        kept_ends = self.from_ends & start.not_leaving if self.steps else self.from_ends
        return Line(
            self.color,
            self.power,
            self.power_used,
            self.circled,
            (*self.steps, step),
            self.stations | start.bit | end.bit,
            self.thames_crossings + step.thames,
            kept_ends | end.leaving,
            self.from_anywhere | end.leaving,
            self.to_new_stations & end.not_entering,
        )

    def with_power_used(self, circled: Station | None = None) -> "Line":
        return replace(self, power_used=True, circled=circled)

    def finished(self) -> "Line":
        """The line at the end of its round, when an unused circle goes to its best district."""
        if self.power != "circle" or self.power_used or not self.steps:
            return self
        best = max(self.reached(), key=lambda station: self.stations_in(station.district))
        return self.with_power_used(best)

    def stations_in(self, district: str) -> int:
        return (self.stations & DISTRICTS[district]).bit_count()

    def reached(self) -> list[Station]:
        """The line's stations in the order reached."""
        return [self.steps[0].start, *[step.end for step in self.steps]] if self.steps else []

    def ends(self) -> list[Station]:
        stations = self.reached() or [DEPARTURES[self.color]]
        return [station for station in stations if station.leaving & self.from_ends]


@cache
def new_line(color: Color, power: Power | None) -> Line:
    home = DEPARTURES[color]
    return Line(color, power, False, None, (), 0, 0, home.leaving, home.leaving, home.not_entering)
