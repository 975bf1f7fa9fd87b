"""Ticket to Ride: Europe, or any map of its family, in a terminal."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from string import ascii_uppercase

from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from ...types import Action, Event
from ..menu import Menu, begins, words
from .base import Blocks, Table, listed
from .europe_map import Network
from .europe_moves import SIMPLE, Moves, describe, worth
from .narration import Data, count

# Each row's field of a score, and the rule without which a map lacks it.
_SCORE_ROWS = {
    "Routes": ("route_points", None),
    "Tickets": ("ticket_points", None),
    "Unused stations": ("station_points", "unbuilt_station_points"),
    "Longest path": ("longest_path_points", "longest_path_points"),
    "Most tickets": ("most_tickets_points", "most_tickets_points"),
    "Total": ("total", None),
}
_LOOK_WORDS = ("routes", "route", "r")
_MOVE_WORDS = ("claim", "take", "build", "station", "s", "in")


class EuropeTable(Table):
    redraw_on = ("route_claimed", "station_built")

    def help(self) -> dict[str, str]:
        station = {"station CITY": "builds there; s lists the cities"}
        return {
            self.board["colors"][0]["id"]: "takes that face-up card, as any colour's name does",
            "d, t": "draws from the deck, or draws tickets",
            "CITY CITY": "claims that route, or says why not; c lists all that you can pay for",
            **(station if self._rules["station_costs"] else {}),
            "m, map": "shows the map and who holds what",
            "routes CITY": "lists a city's routes, with their costs and owners",
        }

    def position(self) -> Blocks:
        if self.state["phase"] == "opening":
            return [self._map(), "", *self._holdings()]
        if self.state["phase"] == "second_pick":
            return [self._hand()]
        if self.state["phase"] == "tunnel":
            return [self._hand(), *self._tunnel()]
        return [self._heading(), self._seats(), self._market(), self._score(), *self._holdings()]

    def overview(self) -> Blocks:
        blocks: Blocks = [self._map(), *self._owned()]
        if self.game["result"]:
            return blocks
        return [*blocks, self._heading(), self._seats(), self._market()]

    def scores(self, scores: Sequence[Data]) -> Blocks:
        blocks: Blocks = []
        for seat, score in enumerate(scores):
            tickets = listed(
                Text(
                    f"{self._net.ticket_name(t['id'])} {t['points']:+}",
                    "" if t["completed"] else "red",
                )
                for t in score["tickets"]
            )
            path = f". Longest path: {score['longest_path']}."
            path = path if self._rules["longest_path_points"] else "."
            blocks.append(Text.assemble(f"Tickets of {self.name(seat)}: ", tickets or "none", path))
        rows = {row: [score[key] for score in scores] for row, key in self._score_rows().items()}
        return [*blocks, "", self.score_grid(rows)]

    def describe(self, action: Action) -> Text:
        # A record's actions are listed at its end, when other cards lie in the slots.
        return describe(self._net, action, () if self.you is None else self.state["face_up"])

    def worth(self, action: Action, preview: Data) -> Text:
        return worth(self._net, action, preview)

    def menu(self, actions: Sequence[Action]) -> Menu:
        return Moves(self, self._net).menu(actions)

    def look(self, typed: list[str]) -> Blocks:
        if typed in (["m"], ["map"], ["board"]):
            return [*self.overview(), self._score(), *self._holdings()]
        places = [word for word in typed if word not in _LOOK_WORDS]
        if self.meant(typed) and len(places) == len(typed):
            return []
        return [
            Text.assemble("  ", self._net.route(route), (f"  {self._status(route)}", "dim"))
            for route in self._routes_named(places)
        ]

    def meant(self, typed: list[str]) -> list[Action]:
        # With no cards, the refusal names the cost and what the hand lacks.
        places = [word for word in typed if word not in _MOVE_WORDS]
        if len(places) < len(typed) and {*typed} & {"build", "station", "s"}:
            cities = [c for c, name in self._net.cities.items() if _names(places, f"{c} {name}")]
            # With no city named, any one shows whether a station can be built at all.
            return [{"type": "build_station", "city": city, "cards": {}} for city in cities[:1]]
        routes = self._routes_named(places)
        if len(places) > 1 and len({frozenset(route["cities"]) for route in routes}) == 1:
            return [{"type": "claim_route", "route": route["id"], "cards": {}} for route in routes]
        for slot, card in enumerate(self.state["face_up"]):
            if card and places and _names(places, card):
                return [{"type": "take_card", "slot": slot}]
        return [{"type": kind} for kind, (_, names) in SIMPLE.items() if " ".join(typed) in names]

    def tell_action(self, who: str, event: Event) -> list[Text]:
        effects = {
            effect["type"]: effect
            for effect in [*event["effects"], *event.get("private_effects", [])]
        }
        deeds = list(self._deeds(event["action"], effects)) or [Text("passed")]
        lines = [Text.assemble(f"{who} ", listed(deeds, ", and "), ".")]
        if "face_up_replaced" in effects:
            lines.append(Text("Three locomotives showed, so the face-up cards were replaced."))
        if "last_round_started" in effects:
            lines.append(Text("The last round begins: everyone has one more turn.", "bold yellow"))
        return lines

    def _deeds(self, action: Action, effects: Data) -> Iterator[Text]:
        net = self._net
        if action["type"] == "keep_tickets":
            yield Text(f"kept {count(action['count'], 'ticket')}")
        if action["type"] == "draw_card":
            drawn = effects.get("card_drawn")
            card = net.card(drawn["card"]).append(" ") if drawn else ""
            yield Text.assemble("drew ", card, "from the deck")
        if action["type"] == "pay_tunnel":
            yield Text.assemble("paid ", net.cards(action["cards"]), " more")
        if effect := effects.get("card_taken"):
            yield Text.assemble("took ", net.card(effect["card"]))
        if effect := effects.get("tickets_drawn"):
            yield Text(f"drew {count(effect['count'], 'ticket')}")
        if effect := effects.get("station_built"):
            yield Text(f"built a station in {net.city_name(effect['city'])}")
        if effect := effects.get("tunnel_cards_turned"):
            turned = listed(map(net.card, effect["turned"])) or "no cards"
            extra = f" ({effect['extra']} more to pay)" if effect["extra"] else ""
            yield Text.assemble(
                "turned ", turned, f" in the tunnel {net.route_name(effect['route'])}{extra}"
            )
        if effect := effects.get("tunnel_abandoned"):
            lost = ", losing the cards" if effect["cards_lost"] else ""
            yield Text(f"abandoned the tunnel {net.route_name(effect['route'])}{lost}")
        if effect := effects.get("route_claimed"):
            name = "it" if "tunnel_cards_turned" in effects else net.route_name(effect["route"])
            yield Text(f"claimed {name} for {count(effect['points'], 'point')}")

    @cached_property
    def _net(self) -> Network:
        return Network(self.board, self.state)

    @property
    def _rules(self) -> Data:
        rules: Data = self.board["rules"]
        return rules

    def _score_rows(self) -> dict[str, str]:
        return {
            row: key for row, (key, rule) in _SCORE_ROWS.items() if not rule or self._rules[rule]
        }

    def _routes_named(self, typed: list[str]) -> list[Data]:
        return [
            route
            for key, route in self._net.routes.items()
            if _names(typed, " ".join([*route["cities"], self._net.route_name(key)]))
        ]

    def _status(self, route: Data) -> str:
        if (owner := self.state["routes"].get(route["id"])) is not None:
            return f"held by {self.name(owner)}"
        return "closed by its other track" if route["id"] in self.state["closed_routes"] else "open"

    def _map(self) -> Text:
        tickets = [*self.state.get("tickets", []), *self.state.get("offered_tickets", [])]
        ends = {city for ticket in tickets for city in self._net.tickets[ticket["id"]]["cities"]}
        return self._net.draw(self.width, ends)

    def _owned(self) -> Iterator[Text]:
        for seat in self.seats:
            owned = [
                self._net.route_name(r) for r, by in self.state["routes"].items() if by == seat
            ]
            stations = self.state["stations"].items()
            owned += [f"station in {self._net.city_name(c)}" for c, by in stations if by == seat]
            holdings = ", ".join(owned) or "no routes"
            yield Text.assemble(self._net.mark(seat), f" {self.name(seat)}: {holdings}")

    def _heading(self) -> Text:
        turn, left = self.state["turn"], self.state["turns_left"]
        last = "" if left is None else f"  Last round: {count(left, 'turn')} left"
        title = f"Turn {turn}" if turn else "The players choose their tickets"
        return Text.assemble((title, "bold"), (last, "bold yellow"))

    def _seats(self) -> Grid:
        columns = ["score", "trains", "cards", "tickets"]
        columns += ["stations"] if self._rules["station_costs"] else []
        grid = Grid(box=None, pad_edge=False, header_style="dim")
        grid.add_column(overflow="fold")
        for column in columns:
            grid.add_column(column, justify="right", no_wrap=True)
        for seat, info in enumerate(self.state["seats"]):
            name = Text.assemble(self._net.mark(seat), f" {self.name(seat)}")
            grid.add_row(name, *(str(info[column]) for column in columns))
        return grid

    def _market(self) -> Text:
        cards = listed(self._net.card(card) for card in self.state["face_up"] if card)
        return Text.assemble("Face up: ", cards, (f"  deck {self.state['deck_size']}", "dim"))

    def _hand(self) -> Text:
        return Text.assemble(
            ("Your hand: ", "bold"), self._net.cards(self.state["hand"], ", ") or "empty"
        )

    def _score(self) -> Text:
        """The table shows points for routes alone, as the rest is secret."""
        score = self.progress["score"]
        parts = [
            f"{row.lower()} {score[key]}"
            for row, key in self._score_rows().items()
            if key != "total" and score[key]
        ]
        heading = ("If the game ended now: ", "bold")
        return Text.assemble(heading, str(score["total"]), (f"  {', '.join(parts)}", "dim"))

    def _holdings(self) -> Blocks:
        blocks: Blocks = [self._hand()]
        offered = [ticket["id"] for ticket in self.state["offered_tickets"]]
        letters = dict(zip(offered, ascii_uppercase, strict=False))
        for ticket in self.progress["tickets"]:
            letter = letters.get(ticket["id"])
            blocks += self._ticket(f"Offer {letter}:" if letter else "Ticket", ticket)
        if self.state["phase"] == "opening":
            options = self.state["options"]
            first = options["first_seat"]
            starts = "you start" if first == self.you else f"{self.name(first)} starts"
            blocks.append(Text(f"You have {options['trains']} trains, and {starts}."))
        return blocks

    def _ticket(self, label: str, ticket: Data) -> Blocks:
        points = self._net.tickets[ticket["id"]]["points"]
        line = Text.assemble(
            (label, "bold"), f" {self._net.ticket_name(ticket['id'])}, {points} points: "
        )
        stations = " and ".join(self._net.city_name(loan["city"]) for loan in ticket["borrowed"])
        by_station = f", by your station in {stations}" if stations else ""
        if ticket["completed"]:
            return [line.append(f"done{by_station}", "green")]
        cities = " or ".join(map(self._net.city_name, ticket["station_cities"]))
        remedy = f". A station in {cities} would open a way" if ticket["station_opens_way"] else ""
        if ticket["trains_needed"] is None:
            return [line.append(f"cut off{remedy}", "red")]
        line.append(f"needs {count(ticket['trains_needed'], 'train')}{by_station}")
        line.append("" if ticket["enough_trains"] else f", more than you have{remedy}", "red")
        if lost := ", ".join(map(self._net.ticket_name, ticket["tickets_lost"])):
            line.append(f", which {lost} would lose", "yellow")
        way = self._net.walked(ticket["id"], ticket["routes"])
        missing = [self._net.route(route) for route in way if route["id"] in ticket["to_claim"]]
        return [line, Padding(listed(missing, "; "), (0, 0, 0, 4), expand=False)]

    def _tunnel(self) -> Blocks:
        """The refusal of no payment states the price, and which cards can pay it."""
        name = self._net.route_name(self.state["tunnel"]["route"])
        return [
            Text(f"{name}: {bill}") for bill in self.reasons([{"type": "pay_tunnel", "cards": {}}])
        ]


def _names(typed: list[str], name: str) -> bool:
    return all(any(begins(part, word) for word in words(name)) for part in typed)
