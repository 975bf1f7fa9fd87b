"""What each action does to the table. The rules have allowed it."""

from collections.abc import Callable
from typing import Any, cast

from ._actions import (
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
from ._board import ROUTES, Route
from ._cards import LOCOMOTIVE, Payment, spread
from ._deck import draw, fill_slots
from ._rules import picks
from ._scoring import final_result
from ._shapes import Card, ShownAction, TunnelOutcome
from ._table import TUNNEL_CARDS, Table, Tunnel


def play(before: Table, seat: int, action: EuropeAction) -> Table:
    table = before.copy()
    _MOVES[type(action)](table, seat, action)
    table.last_move = {"seat": seat, "action": _shown(action), "effects": table.effects}
    return table


def _shown(action: EuropeAction) -> ShownAction:
    if type(action) is KeepTickets:
        return {"type": "keep_tickets", "count": len(action.tickets)}
    return cast(ShownAction, action.to_json())


def _draw_card(table: Table, seat: int, action: DrawCard) -> None:
    _receive(table, seat, draw(table, 1))
    _after_pick(table, is_last=False)


def _take_card(table: Table, seat: int, action: TakeCard) -> None:
    slot, card = action.slot, table.face_up[action.slot]
    assert card is not None
    table.face_up = (*table.face_up[:slot], None, *table.face_up[slot + 1 :])
    _receive(table, seat, (card,))
    table.effects.append({"type": "card_taken", "slot": slot, "card": card})
    fill_slots(table)
    _after_pick(table, is_last=card == LOCOMOTIVE)


def _after_pick(table: Table, is_last: bool) -> None:
    if table.phase == "turn" and not is_last:
        table.phase = "second_pick"
        if picks(table):
            return
    _end_turn(table)


def _claim_route(table: Table, seat: int, action: ClaimRoute) -> None:
    route = ROUTES[action.route]
    paid = _give_up(table, seat, action.cards)
    if route.tunnel:
        _attempt_tunnel(table, Tunnel(seat, route.id, action.cards, draw(table, TUNNEL_CARDS)))
    else:
        table.discards += paid
        _place_trains(table, seat, route)
        _end_turn(table)


def _attempt_tunnel(table: Table, tunnel: Tunnel) -> None:
    table.tunnel, table.phase = tunnel, "tunnel"
    table.effects.append(
        {
            "type": "tunnel_cards_turned",
            "route": tunnel.route,
            "turned": list(tunnel.turned),
            "extra": tunnel.extra,
        }
    )
    if not tunnel.extra:
        _complete_tunnel(table)


def _pay_tunnel(table: Table, seat: int, action: PayTunnel) -> None:
    table.discards += _give_up(table, seat, action.cards)
    _complete_tunnel(table)


def _complete_tunnel(table: Table) -> None:
    tunnel = table.attempt
    table.discards += spread(tunnel.cards)
    _place_trains(table, tunnel.seat, ROUTES[tunnel.route])
    _settle_tunnel(table, "claimed")


def _abandon_tunnel(table: Table, seat: int, action: AbandonTunnel) -> None:
    tunnel, lost = table.attempt, table.options["failed_tunnel"] == "lose_cards"
    if lost:
        table.discards += spread(tunnel.cards)
    else:
        _receive(table, seat, spread(tunnel.cards))
    table.effects.append({"type": "tunnel_abandoned", "route": tunnel.route, "cards_lost": lost})
    _settle_tunnel(table, "abandoned")


def _settle_tunnel(table: Table, outcome: TunnelOutcome) -> None:
    table.discards += table.attempt.turned
    table.tunnel = table.attempt._replace(outcome=outcome)
    _end_turn(table)


def _draw_tickets(table: Table, seat: int, action: DrawTickets) -> None:
    count, player = table.options["tickets_drawn"], table.players[seat]
    drawn, table.ticket_pile = table.ticket_pile[:count], table.ticket_pile[count:]
    table.effects.append({"type": "tickets_drawn", "count": len(drawn)})
    if len(drawn) == 1:
        table.players[seat] = player._replace(tickets=player.tickets + drawn)
        _end_turn(table)
    else:
        table.players[seat] = player._replace(offered=drawn)
        table.phase = "tickets"


def _keep_tickets(table: Table, seat: int, action: KeepTickets) -> None:
    player = table.players[seat]
    table.players[seat] = player._replace(tickets=player.tickets + action.tickets, offered=())
    if table.phase == "tickets":
        table.ticket_pile += tuple([t for t in player.offered if t not in action.tickets])
        _end_turn(table)
    elif not table.to_act:
        _start_turn(table)


def _build_station(table: Table, seat: int, action: BuildStation) -> None:
    table.discards += _give_up(table, seat, action.cards)
    player = table.players[seat]
    table.players[seat] = player._replace(stations=player.stations - 1)
    table.stations = table.stations | {action.city: seat}
    table.effects.append({"type": "station_built", "city": action.city})
    _end_turn(table)


def _pass(table: Table, seat: int, action: Pass) -> None:
    _end_turn(table, passed=True)


def _receive(table: Table, seat: int, cards: tuple[Card, ...]) -> None:
    hand = dict(table.players[seat].hand)
    for card in cards:
        hand[card] += 1
    table.players[seat] = table.players[seat]._replace(hand=hand)


def _give_up(table: Table, seat: int, payment: Payment) -> tuple[Card, ...]:
    """Take a payment out of the hand. The caller puts the cards where they belong."""
    hand = dict(table.players[seat].hand)
    for card, count in payment:
        hand[card] -= count
    table.players[seat] = table.players[seat]._replace(hand=hand)
    return spread(payment)


def _place_trains(table: Table, seat: int, route: Route) -> None:
    table.players[seat] = table.players[seat].with_routes([route])
    table.routes = table.routes | {route.id: seat}
    table.effects.append({"type": "route_claimed", "route": route.id, "points": route.points})


def _end_turn(table: Table, passed: bool = False) -> None:
    fill_slots(table)
    table.passes = table.passes + 1 if passed else 0
    if table.turns_left is not None:
        table.turns_left -= 1
    if table.ending:
        table.phase, table.result = "finished", final_result(table)
        table.effects.append({"type": "game_over", "winners": table.result["winners"]})
        return
    low = table.players[table.turn_seat].trains <= table.options["last_round_trains"]
    if low and table.turns_left is None:
        table.turns_left = len(table.players)
        table.effects.append({"type": "last_round_started", "turns_left": table.turns_left})
    _start_turn(table)


def _start_turn(table: Table) -> None:
    table.phase = "turn"
    table.turn += 1
    table.effects.append({"type": "turn_started", "turn": table.turn, "seat": table.turn_seat})


_MOVES: dict[type[EuropeAction], Callable[[Table, int, Any], None]] = {
    KeepTickets: _keep_tickets,
    DrawCard: _draw_card,
    TakeCard: _take_card,
    ClaimRoute: _claim_route,
    PayTunnel: _pay_tunnel,
    AbandonTunnel: _abandon_tunnel,
    DrawTickets: _draw_tickets,
    BuildStation: _build_station,
    Pass: _pass,
}
