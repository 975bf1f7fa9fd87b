"""What is allowed. Each rule is one function, which gives a refusal code or None.

`legal_actions` and `fault` are both built from these functions, so they cannot disagree.
"""

from collections.abc import Mapping
from functools import cache
from itertools import combinations

from ._actions import (
    SLOTS,
    AbandonTunnel,
    BuildStation,
    ClaimRoute,
    DrawCard,
    DrawTickets,
    EuropeAction,
    KeepTickets,
    Pass,
    PayTunnel,
    TakeCard,
)
from ._board import CITY_NAMES, ROUTES, Route
from ._cards import COLORS, LOCOMOTIVE, Hand, Payment, Price, holdings, price
from ._deck import has_cards
from ._shapes import Phase
from ._table import STATIONS, Table

ACTIONS_OF_PHASE: dict[Phase, set[type[EuropeAction]]] = {
    "opening": {KeepTickets},
    "turn": {DrawCard, TakeCard, ClaimRoute, DrawTickets, BuildStation, Pass},
    "second_pick": {DrawCard, TakeCard},
    "tunnel": {PayTunnel, AbandonTunnel},
    "tickets": {KeepTickets},
}
SEATS_FOR_BOTH_TRACKS = 4


def fewest_tickets(table: Table) -> int:
    return 2 if table.phase == "opening" else 1


def station_price(stations_left: int) -> Price:
    return price(STATIONS - stations_left + 1, COLORS)


def track_fault(
    route: Route, owners: Mapping[str, int], seat: int | None, seats: int
) -> str | None:
    """Whether the route is closed to this seat for good."""
    if route.id in owners:
        return "route_taken"
    if route.twin is None or route.twin not in owners:
        return None
    closed = seats < SEATS_FOR_BOTH_TRACKS or owners[route.twin] == seat
    return "double_route_closed" if closed else None


def route_fault(table: Table, seat: int, route: Route) -> str | None:
    return track_fault(route, table.routes, seat, len(table.players)) or (
        "not_enough_trains" if table.players[seat].trains < route.length else None
    )


def _keep_fault(table: Table, seat: int, tickets: tuple[str, ...]) -> str | None:
    if not set(tickets).issubset(table.players[seat].offered):
        return "ticket_not_offered"
    return "too_few_tickets" if len(tickets) < fewest_tickets(table) else None


def _ticket_pile_fault(table: Table) -> str | None:
    return None if table.ticket_pile else "no_tickets_left"


def _deck_fault(table: Table) -> str | None:
    return None if has_cards(table) else "deck_empty"


def _slot_fault(table: Table, slot: int) -> str | None:
    card = table.face_up[slot]
    if card is None:
        return "slot_empty"
    return "locomotive_second_pick" if card == LOCOMOTIVE and table.phase != "turn" else None


def _station_fault(table: Table, seat: int, city: str) -> str | None:
    if not table.players[seat].stations:
        return "no_stations_left"
    return "city_has_station" if city in table.stations else None


def _payment_fault(hand: Hand, cost: Price, cards: Payment) -> str | None:
    if cards not in cost.payments:
        return "wrong_payment"
    return None if holdings(hand).issuperset(cards) else "cards_not_in_hand"


def fault(table: Table, seat: int, action: EuropeAction) -> str | None:
    """The first rule that the action breaks. The seat is to act."""
    if type(action) not in ACTIONS_OF_PHASE[table.phase]:
        return "wrong_phase"
    player = table.players[seat]
    match action:
        case DrawCard():
            return _deck_fault(table)
        case TakeCard():
            return _slot_fault(table, action.slot)
        case ClaimRoute():
            if (route := ROUTES.get(action.route)) is None:
                return "unknown_route"
            return route_fault(table, seat, route) or _payment_fault(
                player.hand, route.price, action.cards
            )
        case PayTunnel():
            return _payment_fault(player.hand, table.attempt.extra_price, action.cards)
        case KeepTickets():
            return _keep_fault(table, seat, action.tickets)
        case DrawTickets():
            return _ticket_pile_fault(table)
        case BuildStation():
            if action.city not in CITY_NAMES:
                return "unknown_city"
            return _station_fault(table, seat, action.city) or _payment_fault(
                player.hand, station_price(player.stations), action.cards
            )
        case Pass():
            return "pass_not_allowed" if _turn_actions(table, seat) else None
    return None


# Actions are immutable, so each is built once. The board bounds these caches.
_DRAW_CARD, _DRAW_TICKETS, _ABANDON_TUNNEL, _PASS = (
    DrawCard(),
    DrawTickets(),
    AbandonTunnel(),
    Pass(),
)
_TAKE_CARDS = [TakeCard(slot) for slot in range(SLOTS)]
_claim_route = cache(ClaimRoute)
_build_station = cache(BuildStation)
_ROUTE_PRICES = {route.price for route in ROUTES.values()}


def legal_actions(table: Table, seat: int) -> list[EuropeAction]:
    """All that `fault` lets through. The seat is to act."""
    if table.phase == "turn":
        return _turn_actions(table, seat) or [_PASS]
    if table.phase == "second_pick":
        return picks(table)
    player = table.players[seat]
    if table.phase == "tunnel":
        payments = filter(holdings(player.hand).issuperset, table.attempt.extra_price.payments)
        return [*map(PayTunnel, payments), _ABANDON_TUNNEL]
    return [
        KeepTickets(tickets)
        for count in range(1, len(player.offered) + 1)
        for tickets in combinations(sorted(player.offered), count)
        if not _keep_fault(table, seat, tickets)
    ]


def picks(table: Table) -> list[EuropeAction]:
    """The cards that can be taken now."""
    actions: list[EuropeAction] = [] if _deck_fault(table) else [_DRAW_CARD]
    return actions + [take for take in _TAKE_CARDS if not _slot_fault(table, take.slot)]


def _turn_actions(table: Table, seat: int) -> list[EuropeAction]:
    player = table.players[seat]
    can_give = holdings(player.hand).issuperset
    payments = {cost: list(filter(can_give, cost.payments)) for cost in _ROUTE_PRICES}
    actions = picks(table)
    actions += [
        _claim_route(route.id, cards)
        for route in ROUTES.values()
        if payments[route.price] and not route_fault(table, seat, route)
        for cards in payments[route.price]
    ]
    if not _ticket_pile_fault(table):
        actions.append(_DRAW_TICKETS)
    if station_payments := list(filter(can_give, station_price(player.stations).payments)):
        actions += [
            _build_station(city, cards)
            for city in CITY_NAMES
            if not _station_fault(table, seat, city)
            for cards in station_payments
        ]
    return actions
