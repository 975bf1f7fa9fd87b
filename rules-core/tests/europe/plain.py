"""The scoring by brute force, from a board and a snapshot. It shares no code with the engine."""

from functools import cache
from itertools import product

POINTS = dict(enumerate([1, 2, 4, 7, 10, 15, 18, 21, 27], 1))


def longest_path(routes):
    @cache
    def onward(city, left):
        return max(
            (
                routes[index]["length"] + onward(ends[ends[0] == city], left - {index})
                for index in left
                if city in (ends := routes[index]["cities"])
            ),
            default=0,
        )

    everything = frozenset(range(len(routes)))
    return max((onward(city, everything) for r in routes for city in r["cities"]), default=0)


def is_path(routes):
    ends = set(routes[0]["cities"]) if routes else {None}
    for route in routes:
        first, second = route["cities"]
        ends = {second if city == first else first for city in ends & {first, second}}
    return bool(ends) and len({route["id"] for route in routes}) == len(routes)


def ticket_outcome(routes, tickets):
    """The net points, and how many are completed."""

    def completed(ticket):
        reached, size = {ticket["cities"][0]}, 0
        while size < (size := len(reached)):
            reached.update(*(r["cities"] for r in routes if reached & set(r["cities"])))
        return ticket["cities"][1] in reached

    done = list(map(completed, tickets))
    return sum(t["points"] if d else -t["points"] for t, d in zip(tickets, done, strict=True)), sum(
        done
    )


def scores(board, state):
    rules, holders = board.get("rules", {}), state["routes"]
    points = POINTS | {int(n): value for n, value in rules.get("route_points", {}).items()}
    result = []
    for seat, player in enumerate(state["players"]):
        own = [route for route in board["routes"] if holders.get(route["id"]) == seat]
        rivals = [route for route in board["routes"] if holders.get(route["id"], seat) != seat]
        built = [city for city, owner in state["stations"].items() if owner == seat]
        loans = [[None, *(route for route in rivals if city in route["cities"])] for city in built]
        tickets = [ticket for ticket in board["tickets"] if ticket["id"] in player["tickets"]]
        net, done = max(ticket_outcome([*own, *filter(None, c)], tickets) for c in product(*loans))
        unbuilt = len(rules.get("station_costs", [1, 2, 3])) - len(built)
        result.append(
            {
                "route_points": sum(points[route["length"]] for route in own),
                "ticket_points": net,
                "tickets_completed": done,
                "station_points": unbuilt * rules.get("unbuilt_station_points", 4),
                "stations_built": len(built),
                "longest_path": longest_path(own),
            }
        )
    for measure, bonus, default in [
        ("longest_path", "longest_path_points", 10),
        ("tickets_completed", "most_tickets_points", 0),
    ]:
        best = max(1, *(score[measure] for score in result))
        for score in result:
            score[bonus] = rules.get(bonus, default) if score[measure] == best else 0
    return [s | {"total": sum(s[k] for k in s if k.endswith("_points"))} for s in result]
