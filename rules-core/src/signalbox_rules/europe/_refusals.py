"""Refusals in a player's words. They use only what the acting seat may see."""

from .._kernel.errors import quote
from ._actions import BuildStation, ClaimRoute, EuropeAction, KeepTickets, PayTunnel, TakeCard
from ._board import CITY_NAMES, ROUTES
from ._cards import COLORS, Hand, Payment, Price
from ._rules import SEATS_FOR_BOTH_TRACKS, fewest_tickets, station_price
from ._shapes import Phase
from ._table import STATIONS, Table

REFUSALS = {
    "wrong_phase": "That type of action is not for this moment.",
    "unknown_route": "The board has no such route.",
    "unknown_city": "The board has no such city.",
    "ticket_not_offered": "The ticket is not among those offered to the seat.",
    "too_few_tickets": "At least 2 tickets must be kept in the opening, and later at least 1.",
    "no_tickets_left": "The ticket pile is empty.",
    "deck_empty": "The deck and the discards are both empty.",
    "slot_empty": "The face-up slot holds no card.",
    "locomotive_second_pick": "A face-up locomotive can only be the first pick of a turn.",
    "route_taken": "The route has been claimed.",
    "double_route_closed": "The seat holds the other track or, with 2 or 3 seats, anyone does.",
    "not_enough_trains": "The route is longer than the seat's trains.",
    "no_stations_left": "The seat has built all its stations.",
    "city_has_station": "The city has a station.",
    "wrong_payment": "The cards are not the price, in number or in colour.",
    "cards_not_in_hand": "The seat does not hold those cards.",
    "pass_not_allowed": "A seat may pass only when it can do nothing else.",
}

_DUE: dict[Phase, str] = {
    "opening": "choose which of your first tickets to keep",
    "turn": "take cards, claim a route, draw tickets or build a station",
    "second_pick": "take your second card",
    "tunnel": "pay the tunnel's extra cost or abandon it",
    "tickets": "choose which of the tickets you drew to keep",
}


def explain(code: str, table: Table, seat: int, action: EuropeAction) -> str:
    """Say why this action got this code."""
    player = table.players[seat]
    match code, action:
        case "wrong_phase", _:
            return f"You cannot do that now: {_DUE[table.phase]}."
        case "unknown_route", ClaimRoute():
            return f"The board has no route {quote(action.route)}."
        case "unknown_city", BuildStation():
            return f"The board has no city {quote(action.city)}."
        case "ticket_not_offered", KeepTickets():
            ticket = next(ticket for ticket in action.tickets if ticket not in player.offered)
            return f"The ticket {quote(ticket)} is not one of those offered to you."
        case "too_few_tickets", _:
            return f"You must keep at least {_count(fewest_tickets(table), 'ticket')}."
        case "slot_empty", TakeCard():
            return f"Face-up slot {action.slot} is empty."
        case "no_stations_left", _:
            return f"You have built all {STATIONS} of your stations."
        case "city_has_station", BuildStation():
            return f"{CITY_NAMES[action.city]} already has a station."
        case "cards_not_in_hand", ClaimRoute() | PayTunnel() | BuildStation():
            return _shortfall(player.hand, action.cards)
        case "wrong_payment", PayTunnel():
            return f"The tunnel's extra cost is {_describe(table.attempt.extra_price)}."
        case "wrong_payment", BuildStation():
            return f"Your next station costs {_describe(station_price(player.stations))}."
        case "pass_not_allowed", _:
            return "You may pass only when you can do nothing else."
        case _, ClaimRoute():
            return _explain_claim(code, table, seat, action)
    return REFUSALS[code]


def _explain_claim(code: str, table: Table, seat: int, action: ClaimRoute) -> str:
    route = ROUTES[action.route]
    if code == "wrong_payment":
        return f"{route} costs {_describe(route.price)}."
    if code == "not_enough_trains":
        needed = _count(route.length, "train")
        return f"{route} needs {needed} and you have {table.players[seat].trains}."
    if code == "route_taken":
        holder = "You already hold" if table.routes[route.id] == seat else "Another player holds"
        return f"{holder} {'this track of ' if route.twin else ''}{route}."
    if len(table.players) < SEATS_FOR_BOTH_TRACKS:
        return f"One track of {route} is claimed, which closes the other with 2 or 3 players."
    return f"You hold the other track of {route}, and nobody may hold both."


def _describe(cost: Price) -> str:
    if not cost.colors or cost.locomotives == cost.size:
        return _count(cost.size, "locomotive")
    if cost.colors == COLORS:
        cards = f"{_count(cost.size, 'card')} of any one colour"
    else:
        cards = _count(cost.size, f"{cost.colors[0]} card")
    if cost.locomotives:
        return f"{cards}, with at least {_count(cost.locomotives, 'locomotive')} among them"
    return f"{cards} (locomotives are wild)"


def _shortfall(hand: Hand, cards: Payment) -> str:
    card, count = next((card, count) for card, count in cards if hand[card] < count)
    return f"That takes {_count(count, f'{card} card')} and you hold {hand[card] or 'none'}."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
