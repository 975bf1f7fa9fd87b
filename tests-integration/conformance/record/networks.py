"""Random networks on Europe's board, and their scores by brute force."""

from collections import defaultdict
from itertools import product

from .misses import CITIES, ROUTES


def exits_of(routes):
    """For each city, the bit, far end and length of each route there."""
    exits = defaultdict(list)
    for index, route in enumerate(routes):
        first, second = route["cities"]
        exits[first].append((1 << index, second, route["length"]))
        exits[second].append((1 << index, first, route["length"]))
    return exits


def parts_of(routes):
    """The cities of each connected part."""
    parts = []
    for route in routes:
        ends = set(route["cities"])
        touched = [part for part in parts if part & ends]
        parts = [part for part in parts if not part & ends] + [ends.union(*touched)]
    return parts


def joined(routes, cities):
    return any(part.issuperset(cities) for part in parts_of(routes))


def longest_path(routes):
    """Tries every path from every city."""
    exits = exits_of(routes)

    def onward(city, used):
        ways = (
            length + onward(end, used | bit) for bit, end, length in exits[city] if not used & bit
        )
        return max(ways, default=0)

    return max((onward(city, 0) for city in exits), default=0)


def loans_at(city, rivals):
    return [route for route in rivals if city in route["cities"]]


def worth(routes, tickets, loans):
    """The points of the completed tickets, their number, and less for each loan."""
    loans = [route for route in loans if route]
    parts = parts_of([*routes, *loans])
    points = [t["points"] for t in tickets if any(part.issuperset(t["cities"]) for part in parts)]
    return sum(points), len(points), -len(loans)


def choices(holding, rivals):
    return list(product(*[[None, *loans_at(city, rivals)] for city in holding.stations]))


def one_best(holdings):
    """Whether all best choices of loans complete the same tickets. If not, a port may pick any."""
    for own in holdings:
        rivals = [route for other in holdings if other is not own for route in other.routes]
        values = {
            tuple(worth(own.routes, [ticket], loans)[0] for ticket in own.tickets)
            for loans in choices(own, rivals)
        }
        ranked = sorted((sum(each), sum(map(bool, each))) for each in values)
        if ranked.count(ranked[-1]) > 1:
            return False
    return True


def scores(holdings):
    """Each seat's entry of the result, less the lists."""
    paths, found = [longest_path(holding.routes) for holding in holdings], []
    for own, path in zip(holdings, paths, strict=True):
        rivals = [route for other in holdings if other is not own for route in other.routes]
        gain, completed, _ = max(
            worth(own.routes, own.tickets, each) for each in choices(own, rivals)
        )
        points = {
            "route_points": sum(route["points"] for route in own.routes),
            "ticket_points": 2 * gain - sum(ticket["points"] for ticket in own.tickets),
            "station_points": 4 * (3 - len(own.stations)),
            "longest_path_points": 10 * (0 < path == max(paths)),
        }
        counts = {"tickets_completed": completed, "stations_built": len(own.stations)}
        found.append(points | counts | {"longest_path": path, "total": sum(points.values())})
    return found


class Ground:
    """The routes that are still free. It gives out one track of a double route at most."""

    def __init__(self, dice):
        self.dice = dice
        self.free = {tuple(r["cities"]): r for r in dice.sample(list(ROUTES.values()), len(ROUTES))}

    def take(self, route):
        return self.free.pop(tuple(route["cities"]))

    def at(self, city):
        return [route for ends, route in self.free.items() if city in ends]

    def grow(self, trains, closing=1.0, short=1.0, apart=0.0, routes=()):
        """Adds routes to a network. The weights favour loops, short routes and separate parts."""
        routes = list(routes)
        while True:
            reached = {city for route in routes for city in route["cities"]}
            left = trains - sum(route["length"] for route in routes)
            fitting = [route for route in self.free.values() if route["length"] <= left]
            touch = [apart if reached else 1, 1, closing]
            weights = [
                touch[len(reached.intersection(route["cities"]))] / route["length"] ** short
                for route in fitting
            ]
            if not any(weights):
                return routes
            routes.append(self.take(self.dice.choices(fitting, weights)[0]))

    def way(self, start, goal=None, avoid=()):
        """A short way between two cities or, with no goal, a ring. Empty if none is found."""
        frontier, reached = [(0, start, [])], set(avoid) - {start}
        while frontier:
            frontier.sort(key=lambda entry: -entry[0])
            cost, city, routes = frontier.pop()
            if routes and city == (goal or start):
                return [self.take(route) for route in routes]
            if city not in reached:
                reached.add(city)
                onward = [route for route in self.at(city) if route not in routes[:1]]
                for route in onward if routes or goal else onward[:1]:
                    (end,) = set(route["cities"]) - {city}
                    step = route["length"] + 3 * self.dice.random()
                    frontier.append((cost + step, end, [*routes, route]))
        return []

    def anywhere(self):
        return self.dice.choice(CITIES)
