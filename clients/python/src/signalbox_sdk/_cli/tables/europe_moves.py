"""Europe's legal actions as menus. A route or a city comes first, and its payment second."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from rich.text import Text

from ...types import Action
from ..menu import Choice, Menu
from .base import Table, listed
from .europe_map import Network
from .narration import Data, count

_STAR = "★"
_LAST_TICKETS = "you have no more turns, so a ticket that is not done costs its points"
_TITLES = {
    "opening": "Keep which tickets? Type a number, or their letters",
    "tickets": "Keep which tickets? Type a number, or their letters",
    "second_pick": "Your second card",
    "tunnel": "Settle the tunnel",
}
SIMPLE = {
    "draw_card": ("Draw from the deck", ["draw deck", "deck", "d"]),
    "draw_tickets": ("Draw tickets", ["draw tickets", "tickets", "t"]),
    "abandon_tunnel": ("Abandon the tunnel", ["abandon"]),
    "pass": ("Pass", ["pass", "p"]),
}


def describe(network: Network, action: Action, face_up: Sequence[str | None] = ()) -> Text:
    kind, cards = action["type"], network.cards(action.get("cards") or {})
    if kind == "take_card":
        slot = action["slot"]
        color = face_up[slot] if face_up else None
        return Text.assemble("Take ", network.card(color) if color else f"the card in slot {slot}")
    if kind == "claim_route":
        return Text.assemble(f"Claim {network.route_name(action['route'])} for ", cards)
    if kind == "build_station":
        return Text.assemble(f"Build a station in {network.city_name(action['city'])} for ", cards)
    if kind == "pay_tunnel":
        return Text.assemble("Pay ", cards)
    if kind == "keep_tickets":
        return Text(f"Keep {', '.join(map(network.ticket_name, action['tickets']))}")
    return Text(SIMPLE[kind][0] if kind in SIMPLE else kind)


def worth(network: Network, action: Action, preview: Data) -> Text:
    """The cost and the risk come first, in yellow."""
    risks, gains = [], []
    if tunnel := preview["tunnel"]:
        risks.append(_tunnel_risk(network, tunnel))
    if lost := network.cards(preview["cards_lost"]):
        risks.append(f"you lose {lost}")
    if preview["station_points"]:
        risks.append(f"the station costs {count(-preview['station_points'], 'point')}")
    if preview["tickets_drawn"]:
        risks.append(_LAST_TICKETS if preview["last_turn"] else "you must keep one, done or not")
    if preview["starts_last_round"]:
        risks.append("starts the last round")
    risks += [f"loses {network.ticket_name(ticket)}" for ticket in preview["tickets_lost"]]
    if action["type"] == "keep_tickets":
        gains.append(f"{preview['points']:+}{'' if preview['last_turn'] else ' until done'}")
    elif action.get("cards"):
        if preview["points"] != preview["station_points"]:
            gains.append(f"{preview['points']:+}{' in all' if preview['station_points'] else ''}")
        gains += [f"completes {network.ticket_name(t)}" for t in preview["tickets_completed"]]
        if preview["longest_path_points"]:
            gains.append(f"longest path {preview['longest_path_points']:+}")
    return listed([*(Text(r, "yellow") for r in risks), *(Text(g, "dim") for g in gains)], "; ")


def _tunnel_risk(network: Network, tunnel: Data) -> str:
    # Only a sure thing may read 100%.
    chance = f"{math.floor(100 * tunnel['chance'])}% that you can pay"
    lost = network.cards(tunnel["cards_lost"])
    risk = ", else you lose these cards" if lost and tunnel["chance"] < 1 else ""
    return f"tunnel: each {' or '.join(tunnel['matching'])} turned costs one more, {chance}{risk}"


class Moves:
    def __init__(self, table: Table, network: Network) -> None:
        self._table = table
        self._network = network
        self._state = table.state
        tickets = table.progress["tickets"]
        self._wanted_routes = {network.route_name(r) for t in tickets for r in t["to_claim"]}
        self._wanted_cities = {city for ticket in tickets for city in ticket["station_cities"]}

    def menu(self, actions: Sequence[Action]) -> Menu:
        def of(*kinds: str) -> list[Action]:
            return [action for action in actions if action["type"] in kinds]

        choices = [
            *self._keeps(of("keep_tickets")),
            *map(self._take, of("take_card")),
            *map(self._simple, of("draw_card")),
            *self._claims(of("claim_route")),
            *map(self._draw_tickets, of("draw_tickets")),
            *self._stations(of("build_station")),
            *self._payments(of("pay_tunnel")),
            *map(self._abandon, of("abandon_tunnel")),
            *map(self._simple, of("pass")),
        ]
        last = "Your last turn: cards in hand score nothing"
        title = "Your move" if self._state["turns_left"] is None else last
        return Menu(_TITLES.get(self._state["phase"], title), choices)

    def _simple(self, action: Action) -> Choice:
        label, names = SIMPLE[action["type"]]
        return Choice(Text(label), action, names)

    def _abandon(self, action: Action) -> Choice:
        return replace(self._simple(action), label=self._table.priced([action])[0])

    def _draw_tickets(self, action: Action) -> Choice:
        def confirm() -> Menu:
            preview = self._table.preview([action])[0]
            number = preview.get("tickets_drawn", 1)
            terms = "keep it" if number == 1 else "keep at least one"
            draw = Choice(Text(f"Draw {count(number, 'ticket')} and {terms}"), action, ["yes", "y"])
            if preview.get("last_turn"):
                return Menu(_LAST_TICKETS.capitalize(), [draw])
            return Menu("A ticket that you do not finish costs its points", [draw])

        return Choice(Text("Draw tickets…"), confirm, SIMPLE["draw_tickets"][1])

    def _take(self, action: Action) -> Choice:
        face_up = self._state["face_up"]
        color = face_up[action["slot"]]
        # Two cards of a colour are the same to the player, so the name picks the first.
        names = [f"take {color}"] if face_up.index(color) == action["slot"] else []
        return Choice(describe(self._network, action, face_up), action, names)

    def _keeps(self, actions: list[Action]) -> list[Choice]:
        offered = [ticket["id"] for ticket in self._state["offered_tickets"]]
        names = []
        for action in actions:
            letters = sorted(ascii_uppercase[offered.index(t)] for t in action["tickets"])
            everything = ["all"] if len(letters) == len(offered) else []
            names.append([" ".join(letters), "".join(letters), *everything])
        labels = self._table.priced(actions, [Text(spaced_out) for spaced_out, *_ in names])
        return list(map(Choice, labels, actions, names))

    def _claims(self, actions: list[Action]) -> list[Choice]:
        # Keyed by label, as two tracks of one colour are one choice.
        tracks: dict[str, Choice] = {}
        for route_id, payments in _grouped(actions, "route").items():
            route, name = self._network.routes[route_id], self._network.route_name(route_id)
            star = _STAR if name in self._wanted_routes else " "
            label = Text.assemble(f"{star} ", self._network.route(route))
            bill = partial(self._bill, name, payments)
            tracks.setdefault(label.plain, Choice(label, bill, [f"claim {name} {route['color']}"]))
        choices = [tracks[key] for key in sorted(tracks, key=lambda key: key[0] != _STAR)]
        starred = sum(key[0] == _STAR for key in tracks)
        note = f" {len(choices)} possible" + (f", {starred} for your tickets" if starred else "")
        label = Text.assemble("Claim a route…", (note, "dim"))
        title = f"Claim a route ({_STAR} serves your tickets)" if starred else "Claim a route"
        menu = Menu(title, choices, searchable=True)
        return [Choice(label, menu, ["claim", "c"])] if choices else []

    def _stations(self, actions: list[Action]) -> list[Choice]:
        if not actions:
            return []
        choices = []
        for city, payments in _grouped(actions, "city").items():
            name = self._network.city_name(city)
            label = Text(f"{_STAR if city in self._wanted_cities else ' '} {name}")
            bill = partial(self._bill, f"a station in {name}", payments)
            choices.append(Choice(label, bill, [f"build station in {name}"]))
        choices.sort(key=lambda choice: choice.label.plain[0] != _STAR)
        price = count(sum(actions[0]["cards"].values()), "card")
        label = Text.assemble("Build a station…", (f" {price}", "dim"))
        note = f" ({_STAR} opens a way for a ticket)" if self._wanted_cities else ""
        menu = Menu(f"Build a station{note}", choices, searchable=True)
        return [Choice(label, menu, ["build station", "s"])]

    def _bill(self, purchase: str, actions: list[Action]) -> Menu:
        return Menu(f"Pay for {purchase}", self._payments(actions))

    def _payments(self, actions: list[Action]) -> list[Choice]:
        thrifty = sorted(actions, key=lambda action: action["cards"].get("locomotive", 0))
        labels = [Text.assemble("Pay ", self._network.cards(action["cards"])) for action in thrifty]
        names = [[" ".join(action["cards"])] for action in thrifty]
        return list(map(Choice, self._table.priced(thrifty, labels), thrifty, names))


def _grouped(actions: list[Action], field: str) -> dict[str, list[Action]]:
    groups: dict[str, list[Action]] = {}
    for action in actions:
        groups.setdefault(action[field], []).append(action)
    return groups
