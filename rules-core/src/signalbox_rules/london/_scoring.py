"""What lines are worth, alone and together."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ._board import DISTRICTS, TOURIST_SITES
from ._line import Line
from ._shapes import Interchanges, LineScore, Objective, ObjectiveProgress, Score

THAMES_POINTS = 2
TOURIST_POINTS = (0, 1, 2, 4, 6, 8, 11, 14, 17, 21, 25)
INTERCHANGE_POINTS: Interchanges = {"two_lines": 2, "three_lines": 5, "four_lines": 9}
OBJECTIVE_POINTS = 10
SOLO_OPTION_PENALTY = 10
SOLO_RATINGS = (90, 105, 120, 135, 150)  # the highest total of each rating but the best

_DISTRICT_MASKS = tuple(DISTRICTS.values())


@dataclass(slots=True, eq=False)
class Tally:
    """The sum of some lines. A sheet keeps that of its finished ones, so none is counted twice."""

    lines: tuple[LineScore, ...] = ()
    line_points: int = 0
    tourist_visits: int = 0
    thames_crossings: int = 0
    # The stations on at least one, two, three and four of the lines.
    on_one: int = 0
    on_two: int = 0
    on_three: int = 0
    on_four: int = 0

    def plus(self, line: Line) -> "Tally":
        score, stations = _score_line(line), line.stations
        return Tally(
            (*self.lines, score),
            self.line_points + score["points"],
            self.tourist_visits + (stations & TOURIST_SITES).bit_count(),
            self.thames_crossings + line.thames_crossings,
            self.on_one | stations,
            self.on_two | (self.on_one & stations),
            self.on_three | (self.on_two & stations),
            self.on_four | (self.on_three & stations),
        )


class Goal(NamedTuple):
    target: int
    progress: Callable[[Tally], int]


# In the order that a seed shuffles.
OBJECTIVES: dict[Objective, Goal] = {
    "eight_interchanges": Goal(8, lambda tally: tally.on_two.bit_count()),
    "all_districts": Goal(13, lambda tally: len(_district_counts(tally.on_one))),
    "all_tourist_sites": Goal(5, lambda tally: (tally.on_one & TOURIST_SITES).bit_count()),
    "all_center_stations": Goal(9, lambda tally: (tally.on_one & DISTRICTS["center"]).bit_count()),
    "six_thames_crossings": Goal(6, lambda tally: tally.thames_crossings),
}


def _district_counts(stations: int) -> list[int]:
    """How many of the stations are in each district that has any."""
    return [(stations & mask).bit_count() for mask in _DISTRICT_MASKS if stations & mask]


def _score_line(line: Line) -> LineScore:
    counts = _district_counts(line.stations)
    most = max(counts) if counts else 0
    if line.circled:
        most = max(most, line.stations_in(line.circled.district) + 1)
    return {
        "color": line.color,
        "districts": len(counts),
        "max_stations": most,
        "thames_crossings": line.thames_crossings,
        "points": len(counts) * most + THAMES_POINTS * line.thames_crossings,
    }


def _progress(tally: Tally, objective: Objective) -> ObjectiveProgress:
    target, measure = OBJECTIVES[objective]
    progress = min(measure(tally), target)
    return {"id": objective, "progress": progress, "target": target, "met": progress == target}


def breakdown(tally: Tally, objectives: Sequence[Objective]) -> Score:
    """The score of a sheet, made anew for the caller."""
    tourist_points = TOURIST_POINTS[min(tally.tourist_visits, len(TOURIST_POINTS) - 1)]
    two = (tally.on_two ^ tally.on_three).bit_count()
    three = (tally.on_three ^ tally.on_four).bit_count()
    four = tally.on_four.bit_count()
    interchange_points = (
        two * INTERCHANGE_POINTS["two_lines"]
        + three * INTERCHANGE_POINTS["three_lines"]
        + four * INTERCHANGE_POINTS["four_lines"]
    )
    progress, objective_points = [], 0
    for objective in objectives:
        progress.append(_progress(tally, objective))
        objective_points += OBJECTIVE_POINTS * progress[-1]["met"]
    return {
        "total": tally.line_points + tourist_points + interchange_points + objective_points,
        "lines": [line.copy() for line in tally.lines],
        "line_points": tally.line_points,
        "tourist_visits": tally.tourist_visits,
        "tourist_points": tourist_points,
        "interchanges": {"two_lines": two, "three_lines": three, "four_lines": four},
        "interchange_points": interchange_points,
        "objectives": progress,
        "objective_points": objective_points,
    }


def rated(score: Score, options_on: int) -> Score:
    """A solo game's final score with its rating."""
    total = score["total"] - SOLO_OPTION_PENALTY * options_on
    return {**score, "rated_total": total, "rating": 1 + bisect_left(SOLO_RATINGS, total)}
