"""What is allowed."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations

from .._kernel.actions import Action
from ._actions import (
    AbandonTunnel,
    DrawCard,
    DrawTickets,
    KeepTickets,
    Pass,
    PayTunnel,
    TakeCard,
)
from ._board import Route
from ._cards import LOCOMOTIVE, SLOTS, holds, station_price
from ._deck import has_cards
from ._position import Position

SEATS_FOR_BOTH_TRACKS = 4
FEWEST_FIRST_TICKETS = 2


def is_closed(route: Route, owners: Mapping[str, int], seat: int | None, seats: int) -> bool:
    """Whether the claim of its other track bars this seat, or for None all seats, from a route."""
    twin = route.twin or ""
    return twin in owners and (seats < SEATS_FOR_BOTH_TRACKS or owners[twin] == seat)


def is_open(route: Route, owners: Mapping[str, int], seat: int, seats: int) -> bool:
    return route.id not in owners and not is_closed(route, owners, seat, seats)


def close_claims(position: Position, claimed: Iterable[Route]) -> None:
    """Bring `position.closed` up to date with routes that have been added to `position.routes`."""
    board, owners, closed = position.board, position.routes, list(position.closed)
    taken = 0
    for route in claimed:
        taken |= board.claims.at[route.id]
        if route.twin:
            for seat in range(len(closed)):
                if is_closed(board.routes[route.twin], owners, seat, len(closed)):
                    closed[seat] |= board.claims.at[route.twin]
    position.closed = tuple([claims | taken for claims in closed])


def fewest_tickets(position: Position) -> int:
    return FEWEST_FIRST_TICKETS if position.phase == "opening" else 1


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
        KeepTickets(tickets)
        for count in range(fewest_tickets(position), len(offered) + 1)
        for tickets in combinations(offered, count)
    ]


def picks(position: Position) -> list[Action]:
    """The cards that can be taken now."""
    actions: list[Action] = [_DRAW_CARD] if has_cards(position) else []
    barred = None if position.phase == "turn" else LOCOMOTIVE
    for take, card in zip(_TAKE_CARDS, position.face_up, strict=True):
        if card and card != barred:
            actions.append(take)
    return actions


def _turn_actions(position: Position, seat: int) -> list[Action]:
    board, player, hand = position.board, position.players[seat], position.hands[seat]
    actions = picks(position)
    actions += board.claims.affordable(hand, position.closed[seat], most=player.trains)
    if position.ticket_pile:
        actions.append(_DRAW_TICKETS)
    if player.stations:
        menu = board.stations[station_price(player.stations)]
        actions += menu.affordable(hand, closed=sum(map(menu.at.__getitem__, position.stations)))
    return actions
