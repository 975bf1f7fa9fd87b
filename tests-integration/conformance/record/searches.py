"""Networks that defeat the usual shortcuts to the longest path, the tickets and the stations."""

from functools import cache
from itertools import permutations
from random import Random

from .europe_endings import Holding, ending_with
from .making import case, cover, numbered, reached
from .misses import TICKETS
from .networks import Ground, choices, exits_of, joined, loans_at, one_best, parts_of, scores, worth

PATH = (
    "the longest path may start in any city of any part of a network and pass a city again, and a "
    "ticket is joined by any way, however long"
)
LOANS = (
    "all stations choose together, one rival route each for all tickets, for most points, then "
    "most tickets, then fewest routes"
)
TRIED = {"paths": 1000, "stations": 2000, "rivalries": 60_000}


def search_cases():
    dice = Random("searches")
    paths = (_network(dice) for _ in range(TRIED["paths"]))
    stations = [_stations(dice) for _ in range(TRIED["stations"])]
    stations += [_rivalry(dice) for _ in range(TRIED["rivalries"])]
    for name, rule, plans, judge in (
        ("longest-path", PATH, paths, _path_traps),
        ("stations", LOANS, stations, _station_traps),
    ):
        pool = []
        for holdings in plans:
            if game := holdings and one_best(holdings) and ending_with(holdings):
                pool.append((judge(holdings), len(game["actions"]) + 100, (holdings, game)))
        yield from numbered(proved(name, rule, *item) for item, _ in cover(pool, times=3))


def proved(name, rule, holdings, game):
    """The case of a finished game, once brute force has given the engine's scores."""
    position = reached(game)
    for seat, holding in enumerate(holdings):
        holding.tickets = [TICKETS[ticket["id"]] for ticket in position.view(seat)["tickets"]]
    for ours, theirs in zip(scores(holdings), position.result["scores"], strict=True):
        assert ours.items() <= theirs.items(), (ours, theirs)
    return case(name, rule, game, viewers=[0], source="the engine and checked by brute force")


def _network(dice):
    ground, shape = (
        Ground(dice),
        dice.choice(["grown"] * 3 + ["rings", "rings", "eight", "most", "chain"]),
    )
    routes = []
    if shape in ("rings", "eight"):
        hub = ground.anywhere()
        routes = ground.way(hub)
        for _ in range(dice.randint(shape == "eight", 2)):
            taken = {city for route in routes for city in route["cities"]}
            start = hub if shape == "eight" else ground.anywhere()
            routes += ground.way(start, avoid=taken)
    elif shape == "chain":
        routes = max((_chain(dice) for _ in range(20)), key=len)
        ground.free = {}
    used = sum(route["length"] for route in routes)
    if shape == "most":
        routes = ground.grow(45, dice.choice([1, 30]), 12, dice.choice([0, 0.01, 1]))
    elif used <= 45:
        trains = min(45, used + dice.choice([0, 0, 2, 4, 9])) if routes else dice.randint(10, 60)
        weights = dice.choice([0.1, 3, 30]), dice.choice([0, 2, 4]), dice.choice([0, 0.02, 0.3])
        routes = ground.grow(min(trains, 45), *weights, routes)
    if not routes or used > 45:
        return None
    if dice.random() < 0.7:
        dice.shuffle(routes)
    touched = {city for route in routes for city in route["cities"]}
    regular = [ticket for ticket in TICKETS.values() if not ticket["long"]]
    dice.shuffle(regular)
    regular.sort(
        key=lambda ticket: (-_hops(routes, *ticket["cities"]), -len(touched & {*ticket["cities"]}))
    )
    apart = [t for t in regular if touched >= {*t["cities"]} and not joined(routes, t["cities"])]
    tickets = list({ticket["id"]: ticket for ticket in (*apart[:1], *regular[:3])}.values())[:3]
    return [Holding(routes, tickets=tickets), Holding([])]


def _chain(dice):
    """Short routes end to end, with no loop, for as long as the trains last."""
    ground, routes = Ground(dice), []
    cities = [ground.anywhere()]
    while True:
        left = 45 - sum(route["length"] for route in routes)
        ways = [
            r for r in ground.at(cities[-1]) if r["length"] <= left and {*r["cities"]} - {*cities}
        ]
        if not ways:
            return routes
        routes += dice.choices(ways, [route["length"] ** -3 for route in ways])
        cities += {*routes[-1]["cities"]} - {*cities}


def _hops(routes, start, goal):
    """The fewest routes between two cities, or 0."""
    exits, seen, edge, count = exits_of(routes), {start}, {start}, 0
    while edge and goal not in edge:
        edge = {end for city in edge for _, end, _ in exits[city]} - seen
        seen |= edge
        count += 1
    return count if edge else 0


def _path_traps(holdings):
    """The shortcuts that get this network wrong, and its shape."""
    routes, tickets = holdings[0].routes, holdings[0].tickets
    exits, parts = exits_of(routes), parts_of(routes)

    @cache
    def best(city, used=0):
        """The trains, the routes (as a negative number) and the last city of the best way on."""
        ways = [
            (length, best(end, used | bit)) for bit, end, length in exits[city] if not used & bit
        ]
        return max([(0, 0, city), *[(length + t, n - 1, last) for length, (t, n, last) in ways]])

    def from_(cities):
        return max((best(city)[0] for city in cities), default=0)

    def where(holds, among=exits):
        return [city for city in exits if city in among and holds(len(exits[city]))]

    def trains(part):
        return sum(route["length"] for route in routes if route["cities"][0] in part)

    def tips(among):
        return where(lambda degree: degree == 1, among) or among

    truth, count, _ = max(map(best, exits))
    firsts = [next(city for city in exits if city in part) for part in parts]
    odd = where(lambda degree: degree % 2)
    results = {
        "dead ends": from_(tips(exits)),
        "each part's dead ends": max(from_(tips(part)) for part in parts),
        "odd cities": from_(odd or exits),
        "odd cities alone": from_(odd),
        "no through city": from_(where(lambda degree: degree != 2)),
        "junctions": from_(where(lambda degree: degree > 2) or exits),
        "at most two routes": from_(where(lambda degree: degree <= 2)),
        "at most three routes": from_(where(lambda degree: degree <= 3)),
        "fewest routes": from_(where(lambda degree: degree == min(map(len, exits.values())))),
        "most routes": from_(where(lambda degree: degree == max(map(len, exits.values())))),
        "first ends": from_(route["cities"][0] for route in routes),
        "second ends": from_(route["cities"][1] for route in routes),
        "last claim": from_(routes[-1]["cities"]),
        "one city a part": from_(firsts),
        "two sweeps": from_(best(city)[2] for city in firsts),
        "two sweeps by id": from_(best(min(part))[2] for part in parts),
        "part with most trains": from_(max(parts, key=trains)),
        "part with most cities": from_(max(parts, key=len)),
        "first part": from_(next(part for part in parts if routes[0]["cities"][0] in part)),
        "all of a part": max(map(trains, parts)),
        "all, if two cities are odd": trains(exits) if len(odd) <= 2 else truth,
    }
    results |= {name: _pruned(exits, name) or truth for name in _PRUNINGS}
    shape = {
        ("parts", min(len(parts), 4), min(len(odd), 4)),
        ("loops", len(routes) - len(exits) + len(parts)),
        ("routes", max(len(routes), 20)),
        ("routes on the path", max(-count, 15)),
        ("trains on the path", max(truth // 4, 9)),
        ("effort", max(best.cache_info().currsize.bit_length(), 12)),
        ("hub", max(4, *map(len, exits.values()))),
        *[("ticket's routes", max(_hops(routes, *t["cities"]) // 2, 4)) for t in tickets],
        *[
            ("ticket in two parts",)
            for t in tickets
            if exits.keys() >= {*t["cities"]} and not joined(routes, t["cities"])
        ],
    }
    return shape | {name for name, result in results.items() if result != truth}


_PRUNINGS = (
    "no city twice", "stop at a loop", "one loop", "no city thrice", "never the start again",
    "greedy", "routes stay marked", "best at each city", "best after each route",
    "most routes first",
)  # fmt: skip


def _pruned(exits, how):
    """A search with one wrong economy. It gives None for a network that is too dense."""
    found, budget = (0, 0), 700

    def walk(city, used, trains, visits, marks):
        nonlocal found, budget
        budget -= 1
        found = max(found, (len(visits) if how == "most routes first" else 0, trains))
        loops = len(visits) - len(set(visits))
        if budget < 0 or (how == "stop at a loop" and loops):
            return
        ways = [way for way in exits[city] if not used & way[0]]
        for bit, end, length in (
            sorted(ways, key=lambda way: -way[2])[:1] if how == "greedy" else ways
        ):
            key = {"best at each city": end, "best after each route": (bit, end)}.get(how, bit)
            barred = {
                "no city twice": end in visits,
                "one loop": loops and end in visits,
                "no city thrice": visits.count(end) == 2,
                "never the start again": end == visits[0],
                "routes stay marked": key in marks,
            }.get(how, how.startswith("best") and marks.get(key, 0) >= trains + length)
            if not barred:
                marks[key] = trains + length
                walk(end, used | bit, trains + length, [*visits, end], marks)

    for start in exits:
        walk(start, 0, 0, [start], {})
    return found[1] if budget >= 0 else None


def _stations(dice):
    """Seat 0's tickets lie close together, and rivals hold some routes on their ways."""
    ground, seats = Ground(dice), dice.choice([2, 2, 3])
    hub = ground.anywhere()
    near = {hub} | {city for route in ground.at(hub) for city in route["cities"]}
    regular = [
        ticket for ticket in TICKETS.values() if not ticket["long"] and ticket["points"] < 12
    ]
    weights = [8 if near & {*ticket["cities"]} else 1 for ticket in regular]
    tickets = list(
        {t["id"]: t for t in dice.choices(regular, weights, k=dice.randint(2, 5))}.values()
    )
    routes = []
    for ticket in tickets:
        ground.free |= {tuple(route["cities"]): route for route in routes}
        routes += [route for route in ground.way(*ticket["cities"]) if route not in routes]
    ground.free = {ends: route for ends, route in ground.free.items() if route not in routes}
    if len(tickets) < 2 or len(routes) < 3:
        return None
    holdings = [Holding(routes, tickets=tickets), *(Holding([]) for _ in range(seats - 1))]
    own, built = holdings[0], dice.choice([1, 2, 3, 3])
    for _ in range(built + dice.randint(0, 2)):
        beside = [route for route in routes if {*route["cities"]} & {*own.stations}]
        full = len(own.stations) == built
        if options := beside if full or (beside and dice.random() < 0.4) else routes:
            lent = dice.choice(options)
            routes.remove(lent)
            dice.choice(holdings[1:]).routes.append(lent)
            if not full and (
                sites := [city for city in lent["cities"] if city not in own.stations]
            ):
                own.stations.append(dice.choice(sites))
    for city in own.stations:
        for route in ground.at(city)[: dice.randint(0, 2)]:
            dice.choice(holdings[1:]).routes.append(ground.take(route))
    dice.shuffle(own.stations)
    return holdings if max(holding.trains for holding in holdings) <= 30 else None


def _rivalry(dice):
    """The stations can serve a dear ticket, or two that cross its way and are worth no more."""
    regular = [ticket for ticket in TICKETS.values() if not ticket["long"]]
    *cheap, dear = tickets = sorted(dice.sample(regular, 3), key=lambda ticket: ticket["points"])
    if sum(ticket["points"] for ticket in cheap) > dear["points"]:
        return None
    *ways, main = [Ground(dice).way(*ticket["cities"]) for ticket in tickets]
    routes = list(
        {tuple(route["cities"]): route for way in (*ways, main) for route in way}.values()
    )
    lent, stations = [], []
    for way in ways:
        if not (meetings := sorted(_cities_on(way) & _cities_on(main) - {*stations})):
            return None
        stations.append(dice.choice(meetings))
        lent += [dice.choice(loans_at(stations[-1], each)) for each in (way, main)]
    if (other := dice.choice(ways[0]))["cities"][0] not in stations and dice.random() < 0.5:
        lent.append(other)
        stations.append(other["cities"][0])
    own = [route for route in routes if all(route["cities"] != each["cities"] for each in lent)]
    rivals = [route for route in routes if route not in own]
    return [Holding(own, stations, dice.sample(tickets, 3)), Holding(rivals)]


def _cities_on(routes):
    return {city for route in routes for city in route["cities"]}


def _station_traps(holdings):
    own, *others = holdings
    rivals = [route for other in others for route in other.routes]
    touched = {city for route in own.routes for city in route["cities"]}

    @cache
    def value(ids):
        return worth(own.routes, own.tickets, [route for route in rivals if route["id"] in ids])

    def of(loans):
        return value(frozenset(route["id"] for route in loans if route))

    def among(holds):
        return max(of(loans) for loans in every if holds([route for route in loans if route]))

    def in_turn(order, passes=1):
        loans = [None] * len(own.stations)
        for index in list(order) * passes:
            options = [loans[index], *loans_at(own.stations[index], rivals)]
            loans[index] = max(
                options, key=lambda route: of([*loans[:index], route, *loans[index + 1 :]])
            )
        return of(loans)

    every = choices(own, rivals)
    truth, orders = max(map(of, every)), list(permutations(range(len(own.stations))))
    at_stations = [route for city in own.stations for route in loans_at(city, rivals)]
    alone = [
        max(worth(own.routes, [ticket], loans)[0] for loans in every) for ticket in own.tickets
    ]
    dearest = sorted(own.tickets, key=lambda ticket: -ticket["points"])
    results = {
        "in turn, at best": max(map(in_turn, orders)),
        "in turn, as built": in_turn(orders[0]),
        "in turn, backwards": in_turn(orders[-1]),
        "in turn, by city": in_turn(sorted(orders[0], key=own.stations.__getitem__)),
        "in turn, twice": in_turn(orders[0], 2),
        "one loan": among(lambda loans: len(loans) < 2),
        "two loans": among(lambda loans: len(loans) < 3),
        "touching own": among(lambda loans: all(touched & {*r["cities"]} for r in loans)),
        "both ends on own": among(lambda loans: all(touched >= {*r["cities"]} for r in loans)),
        "not end to end": among(
            lambda loans: len({c for r in loans for c in r["cities"]}) == 2 * len(loans)
        ),
        "not between stations": among(
            lambda loans: not any({*own.stations} >= {*r["cities"]} for r in loans)
        ),
        "plain routes": among(
            lambda loans: not any(r["tunnel"] or r["locomotives"] for r in loans)
        ),
        "single routes": among(lambda loans: not any(r["twin"] for r in loans)),
        "one rival": max(
            among(lambda loans, o=o: all(r in o.routes for r in loans)) for o in others
        ),
        "stations on own": max(
            of([r for r, c in zip(loans, own.stations, strict=True) if c in touched])
            for loans in every
        ),
        "most tickets": max(map(of, every), key=lambda each: each[1::-1]),
        "points, then fewest loans": max(
            map(of, every), key=lambda each: (each[0], each[2], -each[1])
        ),
        "points alone": max(map(of, every), key=lambda each: (each[0], -each[1])),
        "dearest ticket first": of(
            max(every, key=lambda loans: [worth(own.routes, [t], loans)[0] for t in dearest])
        ),
        "each ticket alone": (sum(alone), sum(map(bool, alone))),
        "every route there": of(at_stations),
    }
    found = {name for name, result in results.items() if result[:2] != truth[:2]}
    spare = {of(loans)[2] for loans in every if of(loans)[:2] == truth[:2]}
    first = next(of(loans) for loans in every if of(loans)[:2] == truth[:2])
    found |= {"first best has a loan too many"} if first != truth else set()
    borrowed_only = any(
        not touched & {*t["cities"]} and points
        for t, points in zip(own.tickets, alone, strict=True)
    )
    return found | {
        ("loans", len(own.stations), truth[2], len(spare) > 1),
        ("neither end", borrowed_only),
    }
