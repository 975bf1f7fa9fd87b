"""Random games of Europe."""

from collections import defaultdict
from heapq import heappop, heappush

from ..boards import board_of
from ..referee import Json
from .policy import Policy, in_order

COLORS = ("white", "pink", "red", "orange", "yellow", "green", "blue", "black")
CARDS = (*COLORS, "locomotive")
_MALFORMED: tuple[Json, ...] = (
    {"type": "build"},
    {"type": "take_card", "slot": 5},
    {"type": "take_card", "slot": -1},
    {"type": "claim_route", "route": "berlin-wien"},
    {"type": "pay_tunnel", "cards": {"gray": 1}},
    {"type": "build_station", "city": "wien", "cards": {"red": -1}},
    {"type": "keep_tickets", "tickets": ["paris-wien", "paris-wien"]},
)
# How much each style likes each type of action, where that differs from _USUAL.
_USUAL = {"draw_card": 3, "take_card": 3, "claim_route": 4, "draw_tickets": 0.2, "pay_tunnel": 2}
_TASTES: dict[str, dict[str, float]] = {
    "tunnels": {"build_station": 0.1},
    "journeys": {"draw_tickets": 0.05, "build_station": 0.02, "claim_route": 0.3},
    "empty-deck": {"draw_card": 900, "take_card": 60},
    "ties": {"draw_tickets": 1e-4, "build_station": 0.05},
    "locomotives": {"take_card": 9, "build_station": 0.2},
    "tickets": {"draw_tickets": 12, "claim_route": 9},
    "double-routes": {"build_station": 0.1},
    "random": {"draw_tickets": 1},
    "passes": {"draw_card": 900, "take_card": 900, "draw_tickets": 30, "pay_tunnel": 900},
}


class EuropePolicy(Policy):
    ruleset = "europe"
    styles = tuple(_TASTES)

    def __init__(self, seed: str, style: str, small: bool) -> None:
        board = board_of("europe")
        self._cities = [city["id"] for city in board["cities"]]
        self._routes = {route["id"]: route for route in board["routes"]}
        self._tickets = {ticket["id"]: ticket for ticket in board["tickets"]}
        super().__init__(seed, style, small)

    def _deal(self, small: bool) -> tuple[int, Json]:
        dice, style = self.dice, self.style
        options: Json = {"preset": dice.choice(["house", "published"])}
        chances = {
            "starting_cards": dice.randint(0, 8),
            "tickets_drawn": dice.randint(1, 3),
            "failed_tunnel": dice.choice(["lose_cards", "keep_cards"]),
            "last_round_trains": dice.randint(0, 5),
        }
        options |= {name: value for name, value in chances.items() if dice.random() < 0.3}
        if small or dice.random() < 0.7:
            options["trains"] = 24 if style == "journeys" else dice.randint(10, 12 if small else 20)
        seats = 2 if small else dice.randint(2, 5)
        if style == "double-routes":
            seats = dice.randint(3, 5)
        if style == "passes":
            # Seat 0 takes the tickets and the others take the cards, until it can do nothing.
            options |= {"trains": 10, "starting_cards": 0, "tickets_drawn": 3}
        if style == "locomotives":
            cards = ["locomotive"] * 14 + list(COLORS) * 2
            dice.shuffle(cards)
            return seats, {"options": options, "setup": {"train_cards": cards}}
        if style == "ties":
            level = [t["id"] for t in self._tickets.values() if t["points"] == 8]
            options |= {"trains": 10, "last_round_trains": 4}
            return min(seats, 3), {"options": options, "setup": {"tickets": level}}
        return seats, {"options": options}

    def choose(self, state: Json, legal: list[Json]) -> Json:
        by_type = defaultdict(list)
        for action in legal:
            by_type[action["type"]].append(action)
        if "keep_tickets" in by_type and self.style in ("ties", "journeys"):
            return min(in_order(legal), key=lambda action: self._at_stake(action["tickets"]))
        tastes = _USUAL | _TASTES[self.style]
        if self.style == "ties" and "claim_route" in by_type:
            tastes["claim_route"] = 1e-3
        if wanted := self._wanted(state, legal):
            by_type["wanted"], tastes["wanted"] = wanted, 30
        if self.style == "passes" and state["seat"] == 0:
            tastes |= {"draw_card": 1e-4, "take_card": 1e-4}
        kinds = sorted(by_type)
        kind = self.by_weight(kinds, [tastes.get(kind, 0.5) for kind in kinds])
        return dict(self.dice.choice(in_order(by_type[kind])))

    def _at_stake(self, tickets: list[str]) -> int:
        return sum(self._tickets[ticket]["points"] for ticket in tickets)

    def _wanted(self, state: Json, legal: list[Json]) -> list[Json]:
        """The claims and stations that this style is after."""
        if state["phase"] != "turn":
            return []
        routes, style = self._routes.values(), self.style
        names: set[str] = set()
        if style == "journeys":
            names = self._still_needed(state)
        elif style == "tunnels":
            names = {route["id"] for route in routes if route["tunnel"] or route["locomotives"]}
        elif style == "double-routes":
            names = {route["id"] for route in routes if route["twin"]}
        elif style == "ties":
            names = {route["id"] for route in routes if route["length"] == 2}
        return [action for action in legal if action.get("route", action.get("city")) in names]

    def _still_needed(self, state: Json) -> set[str]:
        """The free routes on the way of an open ticket, and a city at each rival's route on it."""
        exits = defaultdict(list)
        for name, route in self._routes.items():
            owner = state["routes"].get(name)
            cost = 0 if owner == state["seat"] else route["length"] if owner is None else 2
            for city, onward in (route["cities"], route["cities"][::-1]):
                exits[city].append((cost, onward, name if owner is None else city if cost else ""))
        for ticket in (ticket for ticket in state["tickets"] if not ticket["joined"]):
            start, goal = self._tickets[ticket["id"]]["cities"]
            frontier: list[tuple[int, str, tuple[str, ...]]] = [(0, start, ())]
            reached = set()
            while frontier[0][1] != goal:
                distance, city, needs = heappop(frontier)
                if city not in reached:
                    reached.add(city)
                    for cost, onward, need in exits[city]:
                        heappush(frontier, (distance + cost, onward, (*needs, need)))
            if needed := set(frontier[0][2]) - {"", *state["stations"]}:
                return needed
        return {name for name, route in self._routes.items() if route["length"] > 1}

    def near_miss(self, state: Json, good: Json) -> Json:
        choice = self.dice.choice
        taken = [*state["routes"], *state["closed_routes"]] or ["berlin-wien"]
        taken.sort()
        route = self._routes[choice(choice([taken, list(self._routes), list(self._routes)]))]
        color = choice(COLORS) if route["color"] == "gray" else route["color"]
        wild = choice([0, route["locomotives"], route["length"]])
        cards = {color: route["length"] - wild, "locomotive": wild}
        claim = {"type": "claim_route", "route": route["id"], "cards": cards}
        city = choice(choice([self._cities, [*sorted(state["stations"]), "atlantis"]]))
        offered = [ticket["id"] for ticket in state["offered_tickets"]]
        some = self.dice.sample(offered, self.dice.randint(0, len(offered)))
        keep: Json = {"type": "keep_tickets", "tickets": some}
        picks: list[Json] = [
            {"type": "take_card", "slot": self.dice.randrange(5)},
            {"type": "draw_card"},
        ]
        pay: Json = {"type": "pay_tunnel", "cards": {choice(CARDS): self.dice.randint(1, 3)}}
        others: list[Json] = [
            claim | {"route": choice(["wien-berlin", "dieppe-london", route["id"].upper()])},
            {"type": "build_station", "city": city, "cards": {choice(CARDS): choice([1, 2, 3])}},
            {"type": choice(["pass", "draw_tickets"])},
            self._mispaid(claim),
        ]
        fitting = {
            "turn": [claim, claim, self._mispaid(good), *others, *picks],
            "second_pick": picks,
            "tunnel": [pay, self._mispaid(good)],
        }.get(state["phase"], [keep, keep | {"tickets": [*some, choice(list(self._tickets))]}])
        stray = [claim, keep, pay, {"type": "abandon_tunnel"}, choice(_MALFORMED), *picks, *others]
        miss: Json = choice(fitting if self.dice.random() < 0.8 else stray)
        return miss

    def _mispaid(self, action: Json) -> Json:
        """The action with a card more, a card fewer, or one in place of another."""
        if not action.get("cards"):
            return {"type": "pass"}
        cards, change = dict(sorted(action["cards"].items())), self.dice.randrange(3)
        if change != 0:
            cards[self.dice.choice(list(cards))] -= 1
        if change != 1:
            other = self.dice.choice(CARDS)
            cards[other] = cards.get(other, 0) + 1
        return action | {"cards": cards}
