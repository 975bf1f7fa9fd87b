"""Which refusal an action gets, if any. It passes exactly what `legal_actions` lists."""

from collections.abc import Sequence

from .._kernel.actions import Action
from .._kernel.errors import IllegalAction
from .._kernel.refusals import echo, suggest
from . import _refusals as refuse
from ._actions import (
    AbandonTunnel,
    BuildStation,
    ClaimRoute,
    DrawCard,
    DrawTickets,
    KeepTickets,
    Pass,
    PayTunnel,
    TakeCard,
)
from ._board import Board, Route
from ._cards import LOCOMOTIVE, Hand, Payment, Price, holds
from ._deck import has_cards
from ._position import Position
from ._rules import fewest_tickets, is_closed, legal_actions
from ._shapes import Phase

_ACTIONS_OF_PHASE: dict[Phase, set[type[Action]]] = {
    "opening": {KeepTickets},
    "turn": {DrawCard, TakeCard, ClaimRoute, DrawTickets, BuildStation, Pass},
    "second_pick": {DrawCard, TakeCard},
    "tunnel": {PayTunnel, AbandonTunnel},
    "tickets": {KeepTickets},
}


def judge(position: Position, seat: int, action: Action) -> IllegalAction | None:
    """The refusal for the first rule that the action breaks. The seat is to act."""
    if type(action) not in _ACTIONS_OF_PHASE[position.phase]:
        return refuse.wrong_phase(position.phase, _allowed(position, seat))
    if type(action) is TakeCard:
        card = position.face_up[action.slot]
        if card is None:
            return refuse.slot_empty(action.slot, _allowed(position, seat))
        if card == LOCOMOTIVE and position.phase != "turn":
            return refuse.locomotive_second_pick(action.slot)
    elif type(action) is DrawCard:
        if not has_cards(position):
            return refuse.deck_empty(_allowed(position, seat))
    elif type(action) is ClaimRoute:
        return _judge_claim(position, seat, action)
    elif type(action) is BuildStation:
        return _judge_station(position, seat, action)
    elif type(action) is KeepTickets:
        return _judge_keeping(position, seat, action.tickets)
    elif type(action) is PayTunnel:
        route, cost = position.board.routes[position.attempt.route], position.attempt.extra_price
        return _judge_payment(
            position.hands[seat], action.cards, cost, ("tunnel", route.id, None, route.name)
        )
    elif type(action) is DrawTickets and not position.ticket_pile:
        return refuse.no_tickets_left()
    elif type(action) is Pass and action not in legal_actions(position, seat):
        return refuse.pass_not_allowed(_allowed(position, seat))
    return None


def _allowed(position: Position, seat: int) -> list[str]:
    return list(dict.fromkeys(action.type for action in legal_actions(position, seat)))


def _judge_keeping(position: Position, seat: int, tickets: Sequence[str]) -> IllegalAction | None:
    for ticket in tickets:
        if ticket not in position.players[seat].offered:
            return refuse.ticket_not_offered(echo(ticket))
    fewest = fewest_tickets(position)
    return refuse.too_few_tickets(fewest) if len(tickets) < fewest else None


def _judge_claim(position: Position, seat: int, action: ClaimRoute) -> IllegalAction | None:
    board, holders, trains = position.board, position.routes, position.players[seat].trains
    if (route := board.routes.get(action.route)) is None:
        near = suggest(action.route, {r.id: _spellings(board, r) for r in board.routes.values()})
        return refuse.unknown_route(echo(action.route), near)
    if route.id in holders:
        holder = holders[route.id]
        return refuse.route_taken(route.id, route.name, route.twin, holder, holder == seat)
    if route.twin and is_closed(route, holders, seat, len(position.players)):
        holder = holders[route.twin]
        return refuse.double_route_closed(route.id, route.name, route.twin, holder, holder == seat)
    if trains < route.length:
        return refuse.not_enough_trains(route.id, route.name, route.length, trains)
    return _judge_payment(
        position.hands[seat], action.cards, route.price, ("route", route.id, None, route.name)
    )


def _spellings(board: Board, route: Route) -> set[str]:
    """Its cities in either order, by id and by name, with and without its track."""
    track = route.id.removeprefix("-".join(route.cities)) if route.twin else ""
    ends = [route.cities, [board.cities[city].lower() for city in route.cities]]
    return {pair + end for a, b in ends for pair in (a + b, b + a) for end in ("", track)}


def _judge_station(position: Position, seat: int, action: BuildStation) -> IllegalAction | None:
    city, names, left = action.city, position.board.cities, position.players[seat].stations
    if city not in names:
        return refuse.unknown_city(echo(city), suggest(city, {c: [n] for c, n in names.items()}))
    if not left:
        return refuse.no_stations_left(len(position.board.station_prices))
    if city in position.stations:
        return refuse.city_has_station(city, names[city], position.stations[city])
    return _judge_payment(
        position.hands[seat],
        action.cards,
        position.board.station_price(left),
        ("station", None, city, names[city]),
    )


def _judge_payment(
    hand: Hand, cards: Payment, cost: Price, purchase: refuse.Purchase
) -> IllegalAction | None:
    if (is_price := cards in cost.payments) and holds(hand, cards):
        return None
    shown = cost.shown()
    short = cost.shortfall(hand), max(0, shown["locomotives"] - hand[LOCOMOTIVE])
    if not is_price:
        return refuse.wrong_payment(*purchase, shown, *short)
    missing = {card: count - hand[card] for card, count in cards if count > hand[card]}
    return refuse.cards_not_in_hand(*purchase, shown, *short, missing)
