"""What may be shown. A view names each of its fields, so a secret cannot get in by default."""

from ._board import ROUTES, TICKETS
from ._drawing import SEAT_COLORS
from ._network import Networks, joins
from ._plain import copied
from ._rules import track_fault
from ._shapes import HeldTicket, TunnelAttempt, View
from ._table import Table, Tunnel

_DOUBLE_ROUTES = [route for route in ROUTES.values() if route.twin]


def public_view(table: Table, seat: int | None = None) -> View:
    finished = table.phase == "finished"
    # The opening choices are simultaneous, so their order leaves no trace in a view.
    before_first_move = table.turn == 0 or (table.turn == 1 and table.phase == "turn")
    return {
        "phase": table.phase,
        "options": table.options.copy(),
        "turn": table.turn,
        "turn_seat": None if finished or table.turn == 0 else table.turn_seat,
        "face_up": list(table.face_up),
        "deck_size": len(table.deck),
        "discard_size": len(table.discards),
        "ticket_pile_size": len(table.ticket_pile),
        "routes": table.routes.copy(),
        "closed_routes": _closed_routes(table, seat),
        "stations": table.stations.copy(),
        "seats": [
            {
                "color": color["id"],
                "score": score,
                "trains": player.trains,
                "stations": player.stations,
                "cards": sum(player.hand.values()),
                "tickets": len(player.tickets),
                "tickets_offered": len(player.offered),
            }
            for player, score, color in zip(table.players, table.scores, SEAT_COLORS, strict=False)
        ],
        "tunnel": None if table.tunnel is None else _attempt(table.tunnel),
        "turns_left": table.turns_left,
        "passes": table.passes,
        "ending": table.ending if finished else None,
        "last_move": None if before_first_move else copied(table.last_move),
    }


def seat_view(table: Table, seat: int) -> View:
    player, view = table.players[seat], public_view(table, seat)
    view["seat"] = seat
    view["hand"] = {card: count for card, count in player.hand.items() if count}
    view["tickets"] = _tickets(player.tickets, player.networks)
    view["offered_tickets"] = _tickets(player.offered, player.networks)
    return view


def _closed_routes(table: Table, seat: int | None) -> list[str]:
    owners, seats = table.routes, len(table.players)
    return [
        route.id
        for route in _DOUBLE_ROUTES
        if route.twin in owners and track_fault(route, owners, seat, seats) == "double_route_closed"
    ]


def _tickets(tickets: tuple[str, ...], networks: Networks) -> list[HeldTicket]:
    return [{"id": ticket, "joined": joins(networks, TICKETS[ticket].ends)} for ticket in tickets]


def _attempt(tunnel: Tunnel) -> TunnelAttempt:
    return {
        "seat": tunnel.seat,
        "route": tunnel.route,
        "cards": dict(tunnel.cards),
        "turned": list(tunnel.turned),
        "extra": tunnel.extra,
        "outcome": tunnel.outcome,
    }
