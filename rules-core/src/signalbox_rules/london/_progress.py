"""How a sheet stands, and what an action would add. Neither reads a card that is not flipped."""

from functools import lru_cache

from ._actions import LondonAction
from ._board import STATIONS, TOURIST_SITES, Station
from ._cards import Turn
from ._deal import Deal
from ._line import Line
from ._play import play
from ._rules import ends_turn
from ._scoring import INTERCHANGE_POINTS, SOLO_RATINGS, Tally, breakdown, rated
from ._shapes import Interchange, LineItems, PowerFate, Preview, Progress, Score, SoloRating
from ._sheet import Sheet

_STATION_AT = {station.bit: station.id for station in STATIONS.values()}
_POINTS_BY_LINES = {
    2: INTERCHANGE_POINTS["two_lines"],
    3: INTERCHANGE_POINTS["three_lines"],
    4: INTERCHANGE_POINTS["four_lines"],
}


def final_score(sheet: Sheet, deal: Deal) -> Score:
    """The score if the game ended now, when an unused circle places itself."""
    line = sheet.line.finished()
    tally = sheet.tally() if line is sheet.line else sheet.banked.plus(line)
    score = breakdown(tally, deal.objectives)
    return rated(score, sum(deal.options.values())) if len(deal.everyone) == 1 else score


def progress(sheet: Sheet, deal: Deal) -> Progress:
    score, line = final_score(sheet, deal), sheet.line.finished()
    return {
        "score": score,
        "line": score["lines"][-1].copy(),
        "objectives": [objective.copy() for objective in score["objectives"]],
        "solo": _solo(score) if "rating" in score else None,
        "circle": line.circled.id if line.circled and not sheet.line.circled else None,
        "lines": [_items(each) for each in (*sheet.finished, line)],
        "interchanges": _interchanges(sheet.tally()),
    }


def _solo(score: Score) -> SoloRating:
    rating, total = score["rating"], score["rated_total"]
    return {
        "handicap": score["total"] - total,
        "rated_total": total,
        "rating": rating,
        "next_rating_at": SOLO_RATINGS[rating - 1] + 1 if rating <= len(SOLO_RATINGS) else None,
    }


@lru_cache(maxsize=1024)  # Most lines are the same at the next move.
def _stops(line: Line) -> tuple[dict[str, list[str]], list[str]]:
    """The line's stations by district, and its tourist sites."""
    districts: dict[str, list[str]] = {}
    for station in line.reached():
        districts.setdefault(station.district, []).append(station.id)
    return districts, _among(line.reached(), TOURIST_SITES)


def _items(line: Line) -> LineItems:
    districts, sites = _stops(line)
    return {
        "color": line.color,
        "districts": [{"id": name, "stations": ids.copy()} for name, ids in districts.items()],
        "circled": line.circled.id if line.circled else None,
        "thames": [step.shown.copy() for step in line.steps if step.thames],
        "tourist_sites": sites.copy(),
    }


def _interchanges(tally: Tally) -> list[Interchange]:
    found: list[Interchange] = []
    shared = tally.on_two
    while bit := shared & -shared:  # the lowest
        lines = 4 if bit & tally.on_four else 3 if bit & tally.on_three else 2
        points = _POINTS_BY_LINES[lines]
        found.append({"station": _STATION_AT[bit], "lines": lines, "points": points})
        shared ^= bit
    return found


def _among(stations: list[Station], mask: int) -> list[str]:
    return [station.id for station in stations if station.bit & mask]


def preview(sheet: Sheet, turn: Turn, deal: Deal, action: LondonAction) -> Preview:
    """Raises IllegalAction."""
    drawn = play(sheet, turn, action)
    before, after = final_score(sheet, deal), final_score(drawn, deal)
    old, new = before["lines"][-1], after["lines"][-1]
    # A line's first section adds its departure station too.
    added = [station for station in drawn.line.reached() if not station.bit & sheet.line.stations]
    districts = dict.fromkeys(station.district for station in added)
    return {
        "points": after["total"] - before["total"],
        "line_points": after["line_points"] - before["line_points"],
        "tourist_points": after["tourist_points"] - before["tourist_points"],
        "interchange_points": after["interchange_points"] - before["interchange_points"],
        "objective_points": after["objective_points"] - before["objective_points"],
        "districts": [name for name in districts if not sheet.line.stations_in(name)],
        "max_stations": new["max_stations"] - old["max_stations"],
        "thames_crossings": new["thames_crossings"] - old["thames_crossings"],
        "tourist_sites": _among(added, TOURIST_SITES),
        "interchanges": _among(added, sheet.banked.on_one),
        "objectives": [
            now["id"]
            for was, now in zip(before["objectives"], after["objectives"], strict=True)
            if now["met"] and not was["met"]
        ],
        "ends_turn": ends_turn(action),
        "power": _fate(sheet.line, drawn.line, ends_turn(action) and turn.following is None),
    }


def _fate(before: Line, after: Line, round_ends: bool) -> PowerFate | None:
    if before.power is None or before.power_used:
        return None
    if after.power_used:
        return "spent"
    if not round_ends:
        return "kept"
    return "placed" if after.finished().circled else "lost"
