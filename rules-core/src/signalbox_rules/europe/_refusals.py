"""Refusals, in the order in which they are checked. They hold only what the acting seat may see."""

from typing import Annotated, Literal

from .._kernel.errors import quote
from .._kernel.refusals import Refusals, Suggestions, did_you_mean, either
from ._shapes import Card, Cost, Phase

REFUSALS = Refusals()

Sent = Annotated[str, "As it was sent, in lower case and cut to 64 characters."]
Name = Annotated[str, "The route or the city as a player knows it."]
Holder = Annotated[int, "The seat that got there first."]
Own = Annotated[bool, "Whether the holder is the acting seat."]
Allowed = Annotated[list[str], "The types of the seat's legal actions, in their order."]
Purpose = Annotated[Literal["route", "tunnel", "station"], "`tunnel` is a tunnel's extra cost."]
PaidRoute = Annotated[str | None, "Null for a station."]
PaidCity = Annotated[str | None, "Null but for a station."]
Short = Annotated[int, "The fewest more cards with which the hand could pay. 0 if it can."]
ShortLocomotives = Annotated[int, "How many of those cards must be locomotives."]
Purchase = tuple[Purpose, PaidRoute, PaidCity, Name]

_DEEDS = {
    "keep_tickets": "choose which tickets to keep",
    "draw_card": "draw a card from the deck",
    "take_card": "take a face-up card",
    "claim_route": "claim a route",
    "pay_tunnel": "pay the tunnel's extra cost",
    "abandon_tunnel": "abandon the tunnel",
    "draw_tickets": "draw tickets",
    "build_station": "build a station",
    "pass": "pass",
}


@REFUSALS.add
def wrong_phase(phase: Phase, allowed: Allowed) -> str:
    """That type of action is not for this moment."""
    reason = "Your second card is due" if phase == "second_pick" else "You cannot do that now"
    return f"{reason}. {_instead(allowed)}"


@REFUSALS.add
def unknown_route(route: Sent, suggestions: Suggestions) -> str:
    """The board has no such route."""
    return f"The board has no route {quote(route)}.{did_you_mean(suggestions)}"


@REFUSALS.add
def unknown_city(city: Sent, suggestions: Suggestions) -> str:
    """The board has no such city."""
    return f"The board has no city {quote(city)}.{did_you_mean(suggestions)}"


@REFUSALS.add
def ticket_not_offered(ticket: Annotated[str, "The first such, in alphabetical order."]) -> str:
    """The ticket is not among those offered to the seat."""
    return f"The ticket {quote(ticket)} is not one of those offered to you."


@REFUSALS.add
def too_few_tickets(minimum: int) -> str:
    """At least `opening_keep` tickets must be kept in the opening, and later at least 1."""
    return f"You must keep at least {_count(minimum, 'ticket')}."


@REFUSALS.add
def no_tickets_left() -> str:
    """The ticket pile is empty."""
    return "There are no tickets left to draw."


@REFUSALS.add
def deck_empty(allowed: Allowed) -> str:
    """The deck and the discards are both empty."""
    return f"The deck and the discards are both empty. {_instead(allowed)}"


@REFUSALS.add
def slot_empty(slot: int, allowed: Allowed) -> str:
    """The face-up slot holds no card."""
    return f"There is no face-up card in that place. {_instead(allowed)}"


@REFUSALS.add
def locomotive_second_pick(slot: int) -> str:
    """A face-up locomotive can only be the first pick of a turn."""
    return "A face-up locomotive can only be the first card that you take in a turn."


@REFUSALS.add
def route_taken(
    route: str,
    name: Name,
    twin: Annotated[str | None, "The other track, if it is a double route."],
    holder: Holder,
    own: Own,
) -> str:
    """The route has been claimed."""
    track = "this track of " if twin else ""
    return f"{'You already hold' if own else 'Another player holds'} {track}{name}."


@REFUSALS.add
def double_route_closed(
    route: str,
    name: Name,
    twin: Annotated[str, "The track that is claimed."],
    holder: Holder,
    own: Own,
) -> str:
    """The seat holds the other track or, below `double_route_seats` seats, anyone does."""
    if own:
        return f"You hold the other track of {name}, and nobody may hold both."
    return f"One track of {name} is claimed, which closes the other with this many players."


@REFUSALS.add
def not_enough_trains(
    route: str, name: Name, length: int, trains: Annotated[int, "Those that the seat has left."]
) -> str:
    """The route is longer than the seat's trains."""
    return f"{name} needs {_count(length, 'train')} and you have {trains or 'none'}."


@REFUSALS.add
def no_stations_left(stations: Annotated[int, "How many each seat has."]) -> str:
    """The seat has built all its stations, or the map has none."""
    if stations < 2:
        return "You have built your one station." if stations else "This map has no stations."
    return f"You have built all {stations} of your stations."


@REFUSALS.add
def city_has_station(city: str, name: Name, holder: Holder) -> str:
    """The city has a station."""
    return f"{name} already has a station."


@REFUSALS.add
def wrong_payment(
    purpose: Purpose,
    route: PaidRoute,
    city: PaidCity,
    name: Name,
    cost: Cost,
    short: Short,
    short_locomotives: ShortLocomotives,
) -> str:
    """The cards are not the price, in number or in colour."""
    return _bill(purpose, name, cost, short, short_locomotives)


@REFUSALS.add
def cards_not_in_hand(
    purpose: Purpose,
    route: PaidRoute,
    city: PaidCity,
    name: Name,
    cost: Cost,
    short: Short,
    short_locomotives: ShortLocomotives,
    missing: Annotated[dict[Card, int], "The part of this payment that the hand lacks."],
) -> str:
    """The seat does not hold those cards."""
    lacking = " and ".join(_cards(count, card) for card, count in missing.items())
    advice = f" You lack {lacking} for that payment, but your hand can pay in another way."
    return _bill(purpose, name, cost, short, short_locomotives) + ("" if short else advice)


@REFUSALS.add
def pass_not_allowed(allowed: Allowed) -> str:
    """A seat may pass only when it can do nothing else."""
    return f"You may pass only when you can do nothing else. {_instead(allowed)}"


def _instead(allowed: list[str]) -> str:
    return f"You {'can' if allowed[1:] else 'must'} {either([_DEEDS[kind] for kind in allowed])}."


def _bill(purpose: str, name: str, cost: Cost, short: int, short_locomotives: int) -> str:
    opening = {
        "route": f"{name} costs",
        "tunnel": "The tunnel's extra cost is",
        "station": "Your next station costs",
    }[purpose]
    lack = f" Counting your locomotives, you are {_count(short, 'card')} short." if short else ""
    if short_locomotives == short > 0:
        lack = f" You are {_count(short, 'locomotive')} short."
    elif short_locomotives:
        lack = f" You are {short} cards short, {_count(short_locomotives, 'locomotive')} included."
    if cost["cards"] == cost["locomotives"]:
        why = ": you paid with locomotives alone, so only those count and pay"
        bill = _count(cost["cards"], "locomotive") + (why if purpose == "tunnel" else "")
        return f"{opening} {bill}.{lack}"
    cards = _cards(cost["cards"], cost["color"])
    if least := cost["locomotives"]:
        return f"{opening} {cards}, with at least {_count(least, 'locomotive')} among them.{lack}"
    return f"{opening} {cards} (locomotives are wild).{lack}"


def _cards(count: int, color: str) -> str:
    if color == "gray":
        return f"{count} cards of any one colour" if count > 1 else "1 card of any colour"
    return _count(count, color if color == "locomotive" else f"{color} card")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
