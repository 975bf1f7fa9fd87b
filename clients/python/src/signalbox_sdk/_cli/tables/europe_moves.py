"""Europe's legal actions as menus. A route or a city comes first, and its payment second."""

from collections.abc import Sequence
from string import ascii_uppercase

from rich.text import Text

from ...types import Action
from ..menu import Choice, Menu
from .europe_map import Network
from .narration import Data, count

_STAR = "★"
_TITLES = {
    "opening": "Keep which tickets? Type a number, or their letters",
    "tickets": "Keep which tickets? Type a number, or their letters",
    "second_pick": "Your second card",
    "tunnel": "Settle the tunnel",
}
_SIMPLE = {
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
    return Text(_SIMPLE[kind][0] if kind in _SIMPLE else kind)


class Moves:
    def __init__(self, network: Network, state: Data, wanted: set[str]) -> None:
        """`wanted` has the names of the routes that the seat's tickets need."""
        self._network = network
        self._state = state
        self._wanted = wanted

    def menu(self, actions: Sequence[Action]) -> Menu:
        def of(*kinds: str) -> list[Action]:
            return [action for action in actions if action["type"] in kinds]

        choices = [
            *map(self._keep, of("keep_tickets")),
            *map(self._take, of("take_card")),
            *map(self._simple, of("draw_card")),
            *self._claims(of("claim_route")),
            *map(self._draw_tickets, of("draw_tickets")),
            *self._stations(of("build_station")),
            *self._payments(of("pay_tunnel")),
            *map(self._simple, of("abandon_tunnel", "pass")),
        ]
        return Menu(_TITLES.get(self._state["phase"], "Your move"), choices)

    def _simple(self, action: Action) -> Choice:
        label, names = _SIMPLE[action["type"]]
        return Choice(Text(label), action, names)

    def _draw_tickets(self, action: Action) -> Choice:
        # Asked twice, as a player who types "tickets" may only want to see them.
        number = min(self._state["options"]["tickets_drawn"], self._state["ticket_pile_size"])
        terms = "keep it" if number == 1 else "keep at least one"
        draw = Choice(Text(f"Draw {count(number, 'ticket')} and {terms}"), action, ["yes", "y"])
        menu = Menu("A ticket that you do not finish costs its points", [draw])
        return Choice(Text("Draw tickets…"), menu, _SIMPLE["draw_tickets"][1])

    def _take(self, action: Action) -> Choice:
        face_up = self._state["face_up"]
        color = face_up[action["slot"]]
        # Two cards of a colour are the same to the player, so the name picks the first.
        names = [f"take {color}"] if face_up.index(color) == action["slot"] else []
        return Choice(describe(self._network, action, face_up), action, names)

    def _keep(self, action: Action) -> Choice:
        offered = [ticket["id"] for ticket in self._state["offered_tickets"]]
        letters = sorted(ascii_uppercase[offered.index(ticket)] for ticket in action["tickets"])
        points = sum(self._network.tickets[ticket]["points"] for ticket in action["tickets"])
        names = [" ".join(letters), "".join(letters), *(["all"] * (len(letters) == len(offered)))]
        return Choice(Text.assemble(names[0], (f" ({points} points)", "dim")), action, names)

    def _claims(self, actions: list[Action]) -> list[Choice]:
        # Keyed by label, as two tracks of one colour are one choice.
        tracks: dict[str, Choice] = {}
        for route_id, payments in _grouped(actions, "route").items():
            route, name = self._network.routes[route_id], self._network.route_name(route_id)
            star = _STAR if name in self._wanted else " "
            label = Text.assemble(f"{star} ", self._network.route(route))
            menu = Menu(f"Pay for {name}, which scores {route['points']}", self._payments(payments))
            tracks.setdefault(label.plain, Choice(label, menu, [f"claim {name} {route['color']}"]))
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
            menu = Menu(f"Pay for a station in {name}", self._payments(payments))
            choices.append(Choice(Text(name), menu, [f"build station {name}"]))
        price = count(sum(actions[0]["cards"].values()), "card")
        label = Text.assemble("Build a station…", (f" {price}", "dim"))
        menu = Menu("Build a station", choices, searchable=True)
        return [Choice(label, menu, ["build station", "s"])]

    def _payments(self, actions: list[Action]) -> list[Choice]:
        thrifty = sorted(actions, key=lambda action: action["cards"].get("locomotive", 0))
        return [
            Choice(
                Text.assemble("Pay ", self._network.cards(action["cards"])),
                action,
                [" ".join(action["cards"])],
            )
            for action in thrifty
        ]


def _grouped(actions: list[Action], field: str) -> dict[str, list[Action]]:
    groups: dict[str, list[Action]] = {}
    for action in actions:
        groups.setdefault(action[field], []).append(action)
    return groups
