"""The rules again, slowly and plainly, from the public board and a view. It shares no table."""

from collections import Counter
from fractions import Fraction
from functools import cache

from london.helpers import BOARD

STATIONS = {station["id"]: station for station in BOARD["stations"]}
THAMES = {frozenset(section["stations"]): section["thames"] for section in BOARD["sections"]}
TOURIST = {name for name, station in STATIONS.items() if station["tourist"]}


@cache
def cross(one, two):
    """Whether two sections share a point that is not a station, by solving for that point."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = (
        (STATIONS[name]["x"], STATIONS[name]["y"]) for name in (*one, *two)
    )
    determinant = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if determinant == 0:
        return False
    along_one = Fraction((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx), determinant)
    along_two = Fraction((cx - ax) * (by - ay) - (cy - ay) * (bx - ax), determinant)
    point = (ax + along_one * (bx - ax), ay + along_one * (by - ay))
    at_station = any((station["x"], station["y"]) == point for station in STATIONS.values())
    return 0 <= along_one <= 1 and 0 <= along_two <= 1 and not at_station


def sections_of(*lines):
    return [frozenset(section.values()) for line in lines for section in line["sections"]]


def degrees(line):
    return Counter(name for section in sections_of(line) for name in section)


def departure(line):
    return next(name for name, s in STATIONS.items() if s["departure"] == line["color"])


def ends(line):
    return {name for name, count in degrees(line).items() if count == 1} or {departure(line)}


def switch_is_out(view):
    return view["flipped"][-2:-1] == ["switch"] and view["turn"] > 2


def verdict(view, seat, form):
    """The code that refuses this action from a seat that is to act, or None."""
    sheet, kind = view["sheets"][seat], form["type"]
    line, power = sheet["lines"][-1], "circle" if kind == "circle" else form.get("power")
    if any(form[key] not in STATIONS for key in ("from", "to", "station") if key in form):
        return "unknown_station"
    if power and (
        power != view["powers"].get(line["color"])
        or line["power_used"]
        or sheet["second_section"]
        or (power == "circle" and kind == "draw")
        or (power == "switch" and view["turn"] <= 2)
    ):
        return "power_unavailable"
    if kind == "circle":
        return None if form["station"] in degrees(line) else "not_on_line"
    if kind == "pass":
        return None
    code = _draw_verdict(view, sheet, form["from"], form["to"], power)
    if not code and power in ("joker", "switch"):
        needed = _draw_verdict(view, sheet, form["from"], form["to"], None)
        return None if needed else "power_not_needed"
    return code


def _draw_verdict(view, sheet, start, end, power):
    line, section = sheet["lines"][-1], frozenset((start, end))
    symbol = "joker" if power == "joker" else view["flipped"][-1].split("_")[1]
    if sheet["second_section"] and symbol == "joker":
        symbol = STATIONS[line["sections"][-1]["to"]]["symbol"].replace("central", "joker")
    branches = switch_is_out(view) or power == "switch"
    if start not in ends(line) and not (branches and start in degrees(line)):
        return "wrong_start"
    if section not in THAMES:
        return "no_such_section"
    if symbol != "joker" and STATIONS[end]["symbol"] not in (symbol, "central"):
        return "wrong_symbol"
    if end in degrees(line):
        return "station_revisited"
    drawn = sections_of(*sheet["lines"])
    if section in drawn:
        return "section_taken"
    return "section_crosses" if any(cross(section, other) for other in drawn) else None


def recount_line(line):
    counts = Counter(STATIONS[name]["district"] for name in degrees(line))
    if line["circled"]:
        counts[STATIONS[line["circled"]]["district"]] += 1
    most, thames = max(counts.values(), default=0), sum(map(THAMES.get, sections_of(line)))
    return {
        "color": line["color"],
        "districts": len(counts),
        "max_stations": most,
        "thames_crossings": thames,
        "points": len(counts) * most + 2 * thames,
    }


def recount(sheet, objectives):
    lines = [recount_line(line) for line in sheet["lines"]]
    visits = Counter(name for line in sheet["lines"] for name in degrees(line))
    tourist_visits = sum(visits[name] for name in TOURIST)
    met = {
        "eight_interchanges": sum(count > 1 for count in visits.values()) >= 8,
        "all_districts": len({STATIONS[name]["district"] for name in visits}) == 13,
        "all_tourist_sites": all(visits[name] for name in TOURIST),
        "all_center_stations": all(
            visits[n] for n in STATIONS if STATIONS[n]["district"] == "center"
        ),
        "six_thames_crossings": sum(line["thames_crossings"] for line in lines) >= 6,
    }
    points = {
        "line_points": sum(line["points"] for line in lines),
        "tourist_points": [0, 1, 2, 4, 6, 8, 11, 14, 17, 21, 25][min(tourist_visits, 10)],
        "interchange_points": sum([0, 0, 2, 5, 9][count] for count in visits.values()),
        "objective_points": 10 * sum(met[name] for name in objectives),
    }
    return points | {
        "total": sum(points.values()),
        "lines": lines,
        "tourist_visits": tourist_visits,
        "objectives": [{"id": name, "met": met[name]} for name in objectives],
    }
