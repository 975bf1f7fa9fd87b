"""What each action does to the position. The rules have allowed it."""

from collections.abc import Callable
from typing import Any

from .._kernel.actions import Action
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
from ._board import Route
from ._cards import LOCOMOTIVE, Payment, spread
from ._deck import draw, draw_one, fill_slots, has_cards
from ._position import Position, Tunnel
from ._rules import close_claims, picks
from ._scoring import final_scores, winners
from ._shapes import Card, TunnelOutcome


def play(before: Position, seat: int, action: Action) -> Position:
    position = before.copy()
    position.actor, position.action, position.effects, position.drawn = seat, action, [], None
    _PLAYS[type(action)](position, seat, action)
    return position


def _draw_card(position: Position, seat: int, action: DrawCard) -> None:
    position.drawn = draw_one(position)
    _receive(position, seat, position.drawn)
    _after_pick(position, is_last=False)


def _take_card(position: Position, seat: int, action: TakeCard) -> None:
    slot, card = action.slot, position.face_up[action.slot]
    assert card is not None
    _receive(position, seat, card)
    position.effects.append({"type": "card_taken", "slot": slot, "card": card})
    fill_slots(position, taken=slot)
    _after_pick(position, is_last=card == LOCOMOTIVE)


def _after_pick(position: Position, is_last: bool) -> None:
    if position.phase == "turn" and not is_last:
        position.phase = "second_pick"
        if has_cards(position) or picks(position):
            return
    _end_turn(position)


def _claim_route(position: Position, seat: int, action: ClaimRoute) -> None:
    route = position.board.routes[action.route]
    paid = _give_up(position, seat, action.cards)
    if route.tunnel:
        turned = draw(position, position.board.rules["tunnel_cards"])
        _attempt_tunnel(position, Tunnel(seat, route.id, action.cards, turned))
    else:
        position.discards += paid
        _place_trains(position, seat, route)
        _end_turn(position)


def _attempt_tunnel(position: Position, tunnel: Tunnel) -> None:
    position.tunnel, position.phase, extra = tunnel, "tunnel", tunnel.extra
    position.effects.append(
        {
            "type": "tunnel_cards_turned",
            "route": tunnel.route,
            "turned": list(tunnel.turned),
            "extra": extra,
        }
    )
    if not extra:
        _complete_tunnel(position)


def _pay_tunnel(position: Position, seat: int, action: PayTunnel) -> None:
    position.discards += _give_up(position, seat, action.cards)
    _complete_tunnel(position)


def _complete_tunnel(position: Position) -> None:
    tunnel = position.attempt
    position.discards += spread(tunnel.cards)
    _place_trains(position, tunnel.seat, position.board.routes[tunnel.route])
    _settle_tunnel(position, "claimed")


def _abandon_tunnel(position: Position, seat: int, action: AbandonTunnel) -> None:
    tunnel, lost = position.attempt, position.options["failed_tunnel"] == "lose_cards"
    if lost:
        position.discards += spread(tunnel.cards)
    else:
        for card, count in tunnel.cards:
            _receive(position, seat, card, count)
    position.effects.append({"type": "tunnel_abandoned", "route": tunnel.route, "cards_lost": lost})
    _settle_tunnel(position, "abandoned")


def _settle_tunnel(position: Position, outcome: TunnelOutcome) -> None:
    position.discards += position.attempt.turned
    position.tunnel = Tunnel(*position.attempt[:-1], outcome)
    _end_turn(position)


def _draw_tickets(position: Position, seat: int, action: DrawTickets) -> None:
    count, player = position.options["tickets_drawn"], position.players[seat]
    drawn, position.ticket_pile = position.ticket_pile[:count], position.ticket_pile[count:]
    position.effects.append({"type": "tickets_drawn", "count": len(drawn)})
    if len(drawn) == 1:
        position.players[seat] = player._replace(tickets=player.tickets + drawn)
        _end_turn(position)
    else:
        position.players[seat] = player._replace(offered=drawn)
        position.phase = "tickets"


def _keep_tickets(position: Position, seat: int, action: KeepTickets) -> None:
    player = position.players[seat]
    position.players[seat] = player._replace(tickets=player.tickets + action.tickets, offered=())
    others = tuple([ticket for ticket in player.offered if ticket not in action.tickets])
    if position.phase == "tickets":
        if position.board.rules["draw_returns"]:
            position.ticket_pile += others
        _end_turn(position)
        return
    if position.board.rules["opening_returns"]:
        _return_in_seat_order(position, seat, others)
    position.to_act = position.seats_due()
    if not position.to_act:
        _start_turn(position)


def _return_in_seat_order(position: Position, seat: int, tickets: tuple[str, ...]) -> None:
    """The seats choose at once, so the pile must not depend on which of them was quicker."""
    pile, offer = position.ticket_pile, position.board.opening_offer
    later = [player for player in position.players[seat + 1 :] if not player.offered]
    place = len(pile) - sum(offer - len(player.tickets) for player in later)
    position.ticket_pile = pile[:place] + tickets + pile[place:]


def _build_station(position: Position, seat: int, action: BuildStation) -> None:
    position.discards += _give_up(position, seat, action.cards)
    player = position.players[seat]
    position.players[seat] = player._replace(stations=player.stations - 1)
    position.stations = position.stations | {action.city: seat}
    position.effects.append({"type": "station_built", "city": action.city})
    _end_turn(position)


def _pass(position: Position, seat: int, action: Pass) -> None:
    _end_turn(position, passed=True)


def _receive(position: Position, seat: int, card: Card, count: int = 1) -> None:
    position.hands[seat] = hand = position.hands[seat].copy()
    hand[card] += count


def _give_up(position: Position, seat: int, payment: Payment) -> tuple[Card, ...]:
    """Take a payment out of the hand. The caller puts the cards where they belong."""
    position.hands[seat] = hand = position.hands[seat].copy()
    for card, count in payment:
        hand[card] -= count
    return spread(payment)


def _place_trains(position: Position, seat: int, route: Route) -> None:
    position.players[seat] = position.players[seat].with_routes([route])
    position.routes = position.routes | {route.id: seat}
    close_claims(position, [route])
    position.effects.append({"type": "route_claimed", "route": route.id, "points": route.points})


def _end_turn(position: Position, passed: bool = False) -> None:
    if not all(position.face_up):  # Only new cards can cause a replacement.
        fill_slots(position)
    position.passes = position.passes + 1 if passed else 0
    if position.turns_left is not None:
        position.turns_left -= 1
    if position.ending:
        position.phase, position.final_scores = "finished", final_scores(position)
        position.to_act = ()
        position.effects.append({"type": "game_over", "winners": winners(position.final_scores)})
        return
    low = position.players[position.to_act[0]].trains <= position.options["last_round_trains"]
    if low and position.turns_left is None:
        position.turns_left = len(position.players)
        position.effects.append({"type": "last_round_started", "turns_left": position.turns_left})
    _start_turn(position)


def _start_turn(position: Position) -> None:
    position.phase = "turn"
    position.turn += 1
    seat = position.turn_seat
    position.to_act = (seat,)
    position.effects.append({"type": "turn_started", "turn": position.turn, "seat": seat})


_PLAYS: dict[type[Action], Callable[[Position, int, Any], None]] = {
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
