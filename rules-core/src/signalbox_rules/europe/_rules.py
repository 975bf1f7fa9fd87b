"""What is allowed."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations

from .._kernel.actions import Action
from ._actions import (
    AbandonTunnel,
    BuildStation,
    DrawCard,
    DrawTickets,
    KeepTickets,
    Pass,
    PayTunnel,
    TakeCard,
)
from ._board import Route
from ._cards import LOCOMOTIVE, SLOTS, Hand, Price, holds
from ._deck import has_cards
from ._position import Position


def is_closed(route: Route, holders: Mapping[str, int], seat: int | None, seats: int) -> bool:
    """Whether the claim of its other track bars this seat, or for None all seats, from a route."""
    twin = route.twin or ""
    return twin in holders and (seats < route.both_tracks_seats or holders[twin] == seat)


def is_open(route: Route, holders: Mapping[str, int], seat: int, seats: int) -> bool:
    return route.id not in holders and not is_closed(route, holders, seat, seats)


def close_claims(position: Position, claimed: Iterable[Route]) -> None:
    """Bring `position.closed` up to date with routes that have been added to `position.routes`."""
    board, closed, seats = position.board, [*position.closed], len(position.closed)
    items_of, taken = board.claims.items_of, 0
    for route in claimed:
        taken |= items_of[route.id]
        if twin := route.twin:
            for seat in range(seats):
                if is_closed(board.routes[twin], position.routes, seat, seats):
                    closed[seat] |= items_of[twin]
    position.closed = tuple([own | taken for own in closed])


def fewest_tickets(position: Position) -> int:
    return position.board.rules["opening_keep"] if position.phase == "opening" else 1


# Actions are immutable, so each is built once. A map's own are on its menus.
_DRAW_CARD, _DRAW_TICKETS, _ABANDON, _PASS = DrawCard(), DrawTickets(), AbandonTunnel(), Pass()
_TAKE_CARDS = [TakeCard(slot) for slot in range(SLOTS)]
_pay_tunnel = cache(PayTunnel)


def legal_actions(position: Position, seat: int) -> list[Action]:
    """The seat is to act."""
    if position.phase == "turn":
        return _turn_actions(position, seat) or [_PASS]
    if position.phase == "second_pick":
        return picks(position)
    if position.phase == "tunnel":
        hand, payments = position.hands[seat], position.attempt.extra_price.payments
        return [*(_pay_tunnel(cards) for cards in payments if holds(hand, cards)), _ABANDON]
    offered = sorted(position.players[seat].offered)
    return [
        KeepTickets._unchecked(tickets=tickets)
        for count in range(fewest_tickets(position), len(offered) + 1)
        for tickets in combinations(offered, count)
    ]


def picks(position: Position) -> list[Action]:
    """The cards that can be taken now."""
    face_up, first = position.face_up, position.phase == "turn"
    takes = _TAKE_CARDS
    if not all(face_up) or (not first and LOCOMOTIVE in face_up):
        barred = (None,) if first else (None, LOCOMOTIVE)
        takes = [take for take in takes if face_up[take.slot] not in barred]
    return [_DRAW_CARD, *takes] if has_cards(position) else [*takes]


def _turn_actions(position: Position, seat: int) -> list[Action]:
    player, hand = position.players[seat], position.hands[seat]
    actions = picks(position)
    actions += position.board.claims.affordable(hand, position.closed[seat], player.trains)
    if position.ticket_pile:
        actions.append(_DRAW_TICKETS)
    if player.stations:
        actions += _stations(position, hand, position.board.station_price(player.stations))
    return actions


def _stations(position: Position, hand: Hand, cost: Price) -> list[BuildStation]:
    """City by city, each payment. Slices do this many times faster than a loop over the cities."""
    payments = position.board.stations[cost].affordable(hand)
    if not (step := len(payments)):
        return []
    actions = payments[0] * step
    for index, in_each_city in enumerate(payments):
        actions[index::step] = in_each_city
    for city in sorted(map(position.board.city_numbers.__getitem__, position.stations))[::-1]:
        del actions[city * step : (city + 1) * step]
    return actions
