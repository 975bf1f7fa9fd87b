"""What may be shown. A view names each of its fields, so a secret cannot get in by default."""

from ._board_view import SEAT_COLORS
from ._network import joins
from ._position import Position, Tunnel
from ._rules import is_closed
from ._shapes import HeldTicket, PrivateEffect, TunnelAttempt, View

# The effects that show everyone a card from the deck or, at the end, the tickets.
_TURNING_UP = {"slot_filled", "face_up_replaced", "tunnel_cards_turned", "game_over"}


def public_view(position: Position, seat: int | None = None) -> View:
    finished = position.phase == "finished"
    # The opening choices are simultaneous, so their order leaves no trace in a view.
    before_first_action = position.turn == 0 or (position.turn == 1 and position.phase == "turn")
    return {
        "phase": position.phase,
        "options": position.options.copy(),
        "turn": position.turn,
        "turn_seat": None if finished or position.turn == 0 else position.turn_seat,
        "face_up": list(position.face_up),
        "deck_size": len(position.deck),
        "discard_size": len(position.discards),
        "ticket_pile_size": len(position.ticket_pile),
        "routes": position.routes.copy(),
        "closed_routes": _closed_routes(position, seat),
        "stations": position.stations.copy(),
        "seats": [
            {
                "color": color["id"],
                "score": score,
                "trains": player.trains,
                "stations": player.stations,
                "cards": sum(hand.values()),
                "tickets": len(player.tickets),
                "tickets_offered": len(player.offered),
            }
            for player, hand, score, color in zip(
                position.players, position.hands, position.scores, SEAT_COLORS, strict=False
            )
        ],
        "tunnel": None if position.tunnel is None else _attempt(position.tunnel),
        "turns_left": position.turns_left,
        "passes": position.passes,
        "ending": position.ending if finished else None,
        "last_move": None if before_first_action else position.last_event(),
    }


def seat_view(position: Position, seat: int) -> View:
    player, view = position.players[seat], public_view(position, seat)
    view["seat"] = seat
    view["hand"] = {card: count for card, count in position.hands[seat].items() if count}
    view["tickets"] = _tickets(position, seat, player.tickets)
    view["offered_tickets"] = _tickets(position, seat, player.offered)
    return view


def private_effects(position: Position, seat: int) -> list[PrivateEffect]:
    if position.actor != seat:
        return []
    player = position.players[seat]
    if not any(effect["type"] == "tickets_drawn" for effect in position.effects):
        return [{"type": "card_drawn", "card": position.drawn}] if position.drawn else []
    if player.offered:
        return [{"type": "tickets_offered", "tickets": list(player.offered)}]
    return [{"type": "ticket_drawn", "ticket": ticket} for ticket in player.tickets[-1:]]


def showed_hidden(position: Position, seat: int) -> bool:
    public = any(effect["type"] in _TURNING_UP for effect in position.effects)
    return public or bool(private_effects(position, seat))


def _closed_routes(position: Position, seat: int | None) -> list[str]:
    holders, seats = position.routes, len(position.players)
    return [
        route.id
        for route in position.board.double_routes
        if route.id not in holders and is_closed(route, holders, seat, seats)
    ]


def _tickets(position: Position, seat: int, ids: tuple[str, ...]) -> list[HeldTicket]:
    tickets, networks = position.board.tickets, position.players[seat].networks
    return [{"id": ticket, "joined": joins(networks, tickets[ticket].ends)} for ticket in ids]


def _attempt(tunnel: Tunnel) -> TunnelAttempt:
    return {
        "seat": tunnel.seat,
        "route": tunnel.route,
        "cards": dict(tunnel.cards),
        "turned": list(tunnel.turned),
        "extra": tunnel.extra,
        "outcome": tunnel.outcome,
    }
