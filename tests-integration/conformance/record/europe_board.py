"""Europe's board, proved in play. Seat 0 collects cards and claims, while seat 1 draws tickets."""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from random import Random

from conformance.reference import in_process
from signalbox_sdk._conformance.boards import board_of
from signalbox_sdk._conformance.compare.europe import COLORS
from signalbox_sdk._conformance.compare.recording import record_step

BOARD = board_of("europe")
HAND = 8
WAIT = {"seat": 1, "action": {"type": "draw_tickets"}}
DRAW = {"seat": 0, "action": {"type": "draw_card"}}
LONGEST_JOURNEY = 30


def route_cases():
    """A hand of the route's colour, another and locomotives shows its whole price."""
    for number, route in enumerate(BOARD["routes"]):
        color = COLORS[number % 8] if route["color"] == "gray" else route["color"]
        other = COLORS[COLORS.index(color) - 1 - number % 7]
        cards = [color, other, "locomotive"] * route["length"]
        game = _ready_to_claim(cards, [(route, color)], {"trains": 45}, None)
        match = in_process().start(game)
        listed = [a for a in match.view(0)["legal_actions"] if a.get("route") == route["id"]]
        step = record_step(match, "europe", _claim(route, color))
        state = match.view(0)["state"]
        step = {
            "among": {"route": route["id"]},
            "legal": listed,
            **{key: step[key] for key in ("seat", "action", "effects")},
            "state": {key: state[key] for key in ("hand", "seats", "closed_routes")},
        }
        about = f"Recorded from the engine: every payment for {route['id']}, and its claim."
        yield {"name": route["id"], "description": about, "game": game, "steps": [step]}


def ticket_cases():
    """Each ticket is joined from both its ends, by chains that between them use every route.

    It must count as joined at the last route and no sooner, which proves the cities of both.
    """
    dice, uses = Random("tickets"), Counter()
    for ticket in BOARD["tickets"]:
        for start, goal in (ticket["cities"], ticket["cities"][::-1]):
            chains = [_chain(start, goal, uses, dice) for _ in range(60)]
            chain = max(
                filter(_affordable, chains),
                key=lambda chain: sum(9 * 0.3 ** uses[r["id"]] - r["length"] / 2 for r in chain),
            )
            # Only a route between two others has both of its cities proved.
            uses.update(route["id"] for route in chain[1:-1])
            uses.update({route["id"]: 0.25 for route in (chain[0], chain[-1])})
            yield _journey(ticket, chain, f"{ticket['id']}-from-{start}")
    assert len(uses) == len(BOARD["routes"])


def _chain(start, goal, uses, dice):
    exits = defaultdict(list)
    for route in BOARD["routes"]:
        cost = dice.random() * (0.1 + min(uses[route["id"]], 2)) + route["length"] / 50
        for city, onward in (route["cities"], route["cities"][::-1]):
            exits[city].append((cost, onward, route))
    frontier, reached = [(0, start, [])], set()
    while frontier[0][1] != goal:
        distance, city, chain = heappop(frontier)
        if city not in reached:
            reached.add(city)
            for cost, onward, route in exits[city]:
                heappush(frontier, (distance + cost, onward, [*chain, route]))
    return frontier[0][2]


def _affordable(chain):
    length = sum(route["length"] for route in chain)
    colors = Counter(r["color"] for r in chain for _ in range(r["length"]) if r["color"] != "gray")
    return len(chain) > 1 and 5 <= length <= LONGEST_JOURNEY and max([0, *colors.values()]) <= 12


def _journey(ticket, chain, name):
    spent, colors = Counter(), {}
    for route in sorted(chain, key=lambda route: route["color"] == "gray"):
        color = min(COLORS, key=spent.__getitem__) if route["color"] == "gray" else route["color"]
        colors[route["id"]] = color
        spent.update(_claim(route, color)["action"]["cards"])
    claims = [(route, colors[route["id"]]) for route in chain]
    # The last claim starts the last round.
    trains = max(10, spent.total())
    options = {"trains": trains, "last_round_trains": trains - spent.total()}
    game = _ready_to_claim(list(spent.elements()), claims, options, ticket)
    *earlier, last = [_claim(*claim) for claim in claims]
    game["actions"] += [move for claim in earlier for move in (claim, WAIT)][:-1]
    match, steps = in_process().start(game), []
    for move in (WAIT, last, WAIT, WAIT | {"seat": 0}):
        assert match.apply(**move).code is None
        tickets = {"seat": 0, "state": {"tickets": match.view(0)["state"]["tickets"]}}
        steps.append(move | ({"views": [tickets]} if len(steps) < 2 else {}))
    own, rival = match.view(0)["result"]["scores"]
    assert {"id": ticket["id"], "completed": True, "points": ticket["points"]} in own["tickets"]
    parts = ("total", "route_points", "tickets", "longest_path")
    return {
        "name": name,
        "description": f"Recorded from the engine: {ticket['id']} is joined, and is scored.",
        "game": game,
        "steps": steps,
        "result": {"scores": [{key: own[key] for key in parts}, {"total": rival["total"]}]},
    }


def _claim(route, color):
    cards = {color: route["length"] - route["locomotives"], "locomotive": route["locomotives"]}
    paid = {card: count for card, count in cards.items() if count}
    return {"seat": 0, "action": {"type": "claim_route", "route": route["id"], "cards": paid}}


def _ready_to_claim(cards, claims, options, ticket):
    """A game in which seat 0 holds the cards and the ticket, and no tunnel will cost it more."""
    spare = Counter(dict.fromkeys(COLORS, 12)) - Counter(cards)

    def filler(count, unlike=None):
        for _ in range(count):
            color = max((color for color in COLORS if color != unlike), key=spare.__getitem__)
            spare[color] -= 1
            yield color

    turned = [card for route, color in claims if route["tunnel"] for card in filler(3, color)]
    cards = cards + list(filler(max(HAND - len(cards), len(cards) % 2)))
    setup = {"train_cards": [*cards[:HAND], *filler(HAND + 5), *cards[HAND:], *turned]}
    if ticket:
        setup["long_tickets" if ticket["long"] else "tickets"] = [ticket["id"]]
    game = {
        "ruleset": "europe",
        "seats": [{"name": "Ada"}, {"name": "Ben"}],
        "seed": claims[-1][0]["id"],
        "options": options | {"starting_cards": HAND},
        "setup": setup,
    }
    match, opening = in_process().start(game), []
    for seat in (0, 1):
        offered = [offer["id"] for offer in match.view(seat)["state"]["offered_tickets"]]
        opening.append({"seat": seat, "action": {"type": "keep_tickets", "tickets": offered[:2]}})
    return game | {"actions": opening + [DRAW, DRAW, WAIT] * ((len(cards) - HAND) // 2)}
