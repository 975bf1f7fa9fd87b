"""Level totals, in which each plausible misreading of a tie-break picks another winner.

A misreading puts some other measure in a tie-break's place, before it or after the last. So for
each tie-break, every measure must speak for the winner, for the loser, and for neither.
"""

from collections import defaultdict
from itertools import permutations, product
from random import Random

from .europe_endings import Holding, ending_with
from .london_sheets import any_taste, by_turn, long_deal, play_on
from .making import case, cover, numbered
from .misses import STATIONS, TICKETS
from .networks import Ground, choices, joined, one_best, scores, worth
from .searches import proved

LONDON = {
    "total": "the higher total wins, by however little",
    "best-line": "level totals are split by the best single line, and by nothing else",
    "shared": "seats level on total and best line share the win, whatever else differs",
}
EUROPE = {
    "total": "the higher total wins, by however little",
    "most-tickets": "level totals go first to the most tickets completed",
    "fewest-stations": "seats level on total and tickets are split by the fewest stations built",
    "bonus": "after tickets and stations, a tie is split by holding the longest-path bonus",
    "shared": "seats level on total, tickets, stations and the bonus share the win, come what may",
}


def _features(levels, keys, measures):
    """The tie-break that decides, and what the game shows. `keys` are the true tie-breaks."""
    best = max(keys)
    winner, found, decisive = keys.index(best), set(), 0
    for seat, key in enumerate(keys):
        if seat != winner and best[0] - key[0] <= 1:
            at = next((i for i in range(len(key)) if key[i] != best[i]), len(key))
            ours, theirs = measures[winner] | {"seat": winner}, measures[seat] | {"seat": seat}
            signs = {
                name: (ours[name] > theirs[name]) - (ours[name] < theirs[name]) for name in ours
            }
            found |= {(at, name, sign) for name, sign in signs.items() if at or sign < 0}
            if at < len(key):
                found.add((at, "more digits", len(str(best[at])) > len(str(key[at]))))
            if 0 < at < len(key):  # The best of all seats need not be among those that are level.
                found.add((at, "outdone", any(other[at] > best[at] for other in keys)))
            found.add((at, "below 0", best[0] < 0))
            decisive = max(decisive, at)
    level = sum(key[0] == best[0] for key in keys)
    if found:
        found.add(("level", level, keys.count(best), keys[0][0] == best[0]))
    return list(levels)[decisive], found


def london_tie_cases():
    dice, pool = Random("ties"), []
    for seats, passing in ((2, 0.01), (2, 1), (3, 0.3), (3, 60), (4, 20), (4, 300)):
        deal = long_deal(dice, seats, objectives=True, powers=True)
        sheets = [defaultdict(list) for _ in range(seats)]
        for _ in range(120):
            game, position = play_on(deal, any_taste(dice) | {"pass": passing}, dice)
            for seat, sheet in enumerate(position.view()["sheets"]):
                sheets[seat][sheet["score"]["total"]].append((_london_measures(sheet), game, sheet))
        for _ in range(4000):
            total = dice.choice(list(dice.choice(sheets)))
            wanted = [total - dice.choice([0, 0, 0, 1, dice.randint(2, 9)]) for _ in sheets]
            if all(each in own for each, own in zip(wanted, sheets, strict=True)):
                picks = [dice.choice(own[each]) for each, own in zip(wanted, sheets, strict=True)]
                measures = [pick[0] for pick in picks]
                name, found = _features(
                    LONDON, [(m["total"], m["line 1"]) for m in measures], measures
                )
                found |= {mark for pick in picks for mark in _circles(pick[2])}
                pool.append((found, seats, (name, deal, [pick[1] for pick in picks])))
    return numbered(
        case(name, LONDON[name], _merged(deal, games), viewers=[None])
        for (name, deal, games), _ in cover(pool)
    )


def _merged(deal, games):
    moves = [
        pair for seat, game in enumerate(games) for pair in by_turn(game) if pair[1]["seat"] == seat
    ]
    return deal | {"actions": [each for _, each in sorted(moves, key=lambda pair: pair[0])]}


def _london_measures(sheet):
    score, lines = sheet["score"], sheet["score"]["lines"]
    points = [line["points"] for line in lines]
    found = {name: value for name, value in score.items() if isinstance(value, int)}
    found |= {f"line {rank}": value for rank, value in enumerate(sorted(points, reverse=True), 1)}
    found |= {
        "first line": points[0],
        "last line": points[-1],
        "best is early": -points.index(max(points)),
    }
    for part in ("districts", "max_stations", "thames_crossings"):
        found[f"most {part}"] = max(line[part] for line in lines)
    return found | {
        "best line on land": max(line["districts"] * line["max_stations"] for line in lines),
        "best line with sites": max(
            own["points"] + sum(STATIONS[station]["tourist"] for station in line["stations"])
            for own, line in zip(lines, sheet["lines"], strict=True)
        ),
        "longest line": max(len(line["sections"]) for line in sheet["lines"]),
        "sections": sum(len(line["sections"]) for line in sheet["lines"]),
        "powers used": sum(line["power_used"] for line in sheet["lines"]),
    }


def _circles(sheet):
    """The wrong ways to place an unused circle that would put it elsewhere."""
    for line in (line for line in sheet["lines"] if line["circled"]):
        districts = [STATIONS[station]["district"] for station in line["stations"]]
        most = max(map(districts.count, districts))
        best = [
            s
            for s, d in zip(line["stations"], districts, strict=True)
            if districts.count(d) == most
        ]
        filled = next(d for i, d in enumerate(districts) if districts[: i + 1].count(d) == most)
        district = {station: STATIONS[station]["district"] for station in best}
        orders = {
            "reached": best.index,
            "id": str,
            "board": list(STATIONS).index,
            "district": district.get,
            "filled first": lambda station, d=district, filled=filled: d[station] != filled,
        }
        for (name, key), pick in product(orders.items(), (min, max)):
            if pick(best, key=key) != line["circled"]:
                yield "circle", name, pick.__name__


def europe_tie_cases():
    dice, pool = Random("ties"), []
    for _ in range(1000):
        for holdings, table in _level_tables(dice):
            keys = [
                (s["total"], s["tickets_completed"], -s["stations_built"], s["longest_path_points"])
                for s in table
            ]
            name, found = _features(EUROPE, keys, list(map(_europe_measures, holdings, table)))
            found.add(("bonuses", sum(score["longest_path_points"] > 0 for score in table)))
            if game := one_best(holdings) and ending_with(holdings):
                pool.append(
                    (found, len(game["actions"]) + 40, (name, EUROPE[name], holdings, game))
                )
    return numbered(proved(*item) for item, _ in cover(pool))


def _level_tables(dice):
    """Small networks round a short ticket each, with further tickets that level the totals."""
    ground, holdings = Ground(dice), []
    regular = [ticket for ticket in TICKETS.values() if not ticket["long"]]
    short = dice.sample([ticket for ticket in regular if ticket["points"] < 9], 8)
    for _ in range(dice.choice([2, 2, 3, 3, 4])):
        aims = [short.pop() for _ in range(dice.choice([0, 1, 1, 1, 2]))]
        routes = [route for ticket in aims for route in ground.way(*ticket["cities"])]
        trains = sum(route["length"] for route in routes) + dice.choice([0, 0, 2, 5])
        holdings.append(Holding(ground.grow(trains, 1, 1, 0.1, routes), tickets=aims))
    sites = []
    for own, rival in permutations(holdings, 2):
        if len(own.stations) < 3 and dice.random() < 0.3:
            lent = own.routes.pop() if own.routes and dice.random() < 0.6 else None
            rival.routes += [lent] if lent else []
            if (city := lent["cities"][0] if lent else ground.anywhere()) not in sites:
                sites.append(city)
                own.stations.append(city)
    spare = [ticket for ticket in regular if all(ticket not in each.tickets for each in holdings)]
    dice.shuffle(spare)
    base, options = scores(holdings), []
    for seat, own in enumerate(holdings):
        share = spare[seat :: len(holdings)]
        extras = [
            dice.sample(share, dice.randint(max(0, 2 - len(own.tickets)), 3)) for _ in range(20)
        ]
        options.append(
            {base[seat]["total"] - sum(t["points"] for t in more): more for more in extras}
        )
    for total in sorted(options[dice.randrange(len(options))], reverse=True)[:8]:
        if sum(total in own or total - 1 in own for own in options) > 1 and all(
            min(own) <= total for own in options
        ):
            picks = [own[max(each for each in own if each <= total)] for own in options]
            table = [
                Holding(h.routes, h.stations, h.tickets + more)
                for h, more in zip(holdings, picks, strict=True)
            ]
            rivals = [
                [r for other in table if other is not own for r in other.routes] for own in table
            ]
            loans = [
                max(worth(h.routes, h.tickets, c) for c in choices(h, r))[2]
                for h, r in zip(table, rivals, strict=True)
            ]
            yield (
                table,
                [score | {"loans": -n} for score, n in zip(scores(table), loans, strict=True)],
            )


def _europe_measures(holding, score):
    stake = sum(ticket["points"] for ticket in holding.tickets)
    return score | {
        "tickets held": len(holding.tickets),
        "tickets missed": len(holding.tickets) - score["tickets_completed"],
        "tickets less missed": 2 * score["tickets_completed"] - len(holding.tickets),
        "points of completed": stake + score["ticket_points"],
        "joined": sum(joined(holding.routes, ticket["cities"]) for ticket in holding.tickets),
        "trains": holding.trains,
        "routes": len(holding.routes),
    }
