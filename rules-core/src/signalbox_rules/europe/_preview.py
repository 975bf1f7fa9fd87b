"""What an action would change. Nothing is drawn for it, so it cannot tell of a hidden card."""

from math import comb

from .._kernel.actions import Action
from .._kernel.refusals import game_over
from ._actions import AbandonTunnel, BuildStation, ClaimRoute, DrawTickets, KeepTickets, PayTunnel
from ._cards import LOCOMOTIVE, Payment, colors_in
from ._faults import judge
from ._position import TURN_LIMIT, Position
from ._progress import score_so_far
from ._progress_shapes import Preview, TunnelRisk
from ._shapes import Card, Score

_DECIMALS = 3


def preview(position: Position, seat: int, action: Action) -> Preview:
    """Raises IllegalAction."""
    if not position.to_act:
        raise game_over()
    if seat not in position.to_act:
        position = position.copy()
        position.phase, position.to_act = "turn", (seat,)
    if refusal := judge(position, seat, action):
        raise refusal
    after, options = _holdings_after(position, seat, action), position.options
    was, now = score_so_far(position, seat), score_so_far(after, seat)
    counted, will_count = _completed(was), _completed(now)
    bonus = now["longest_path_points"] - was["longest_path_points"]
    trains, last_turn = after.players[seat].trains, position.turns_left is not None
    drawn = min(options["tickets_drawn"], len(position.ticket_pile))
    return {
        "points": now["total"] - was["total"] - bonus,
        "route_points": now["route_points"] - was["route_points"],
        "ticket_points": now["ticket_points"] - was["ticket_points"],
        "station_points": now["station_points"] - was["station_points"],
        "tickets_completed": [ticket for ticket in will_count if ticket not in counted],
        "tickets_lost": [ticket for ticket in counted if ticket not in will_count],
        "tickets_drawn": drawn if type(action) is DrawTickets else 0,
        "longest_path": now["longest_path"],
        "longest_path_points": bonus,
        "trains_left": trains,
        "starts_last_round": (
            trains <= options["last_round_trains"] and not last_turn and position.turn < TURN_LIMIT
        ),
        "last_turn": last_turn,
        "cards_lost": (
            _lost(position, position.attempt.cards) if type(action) is AbandonTunnel else {}
        ),
        "tunnel": (
            _risk(position, seat, action.cards)
            if type(action) is ClaimRoute and position.board.routes[action.route].tunnel
            else None
        ),
    }


def _holdings_after(position: Position, seat: int, action: Action) -> Position:
    """A copy with the route, station or tickets that the action adds, and no other change."""
    after, player = position.copy(), position.players[seat]
    if type(action) is ClaimRoute or type(action) is PayTunnel:
        route = action.route if type(action) is ClaimRoute else position.attempt.route
        after.players[seat] = player.with_routes([position.board.routes[route]])
        after.routes = position.routes | {route: seat}
    elif type(action) is BuildStation:
        after.players[seat] = player._replace(stations=player.stations - 1)
        after.stations = position.stations | {action.city: seat}
    elif type(action) is KeepTickets:
        after.players[seat] = player._replace(tickets=player.tickets + action.tickets, offered=())
    return after


def _completed(score: Score) -> list[str]:
    return [ticket["id"] for ticket in score["tickets"] if ticket["completed"]]


def _lost(position: Position, cards: Payment) -> dict[Card, int]:
    return dict(cards) if position.options["failed_tunnel"] == "lose_cards" else {}


def _risk(position: Position, seat: int, cards: Payment) -> TunnelRisk:
    rules, hand = position.board.rules, position.hands[seat]
    unseen = {c: n - hand[c] - position.face_up.count(c) for c, n in rules["deck"].items()}
    matching = [card for card in (*colors_in(cards), LOCOMOTIVE) if card in unseen]
    spare = sum(hand[card] for card in matching) - sum(count for _, count in cards)
    total, hits = sum(unseen.values()), sum(unseen[card] for card in matching)
    turned = min(rules["tunnel_cards"], len(position.deck) + len(position.discards))
    chances = [  # the hypergeometric distribution
        comb(hits, extra) * comb(total - hits, turned - extra) / comb(total, turned)
        for extra in range(turned + 1)
    ]
    return {
        "matching": matching,
        "spare": spare,
        "extra_chances": [round(chance, _DECIMALS) for chance in chances],
        "chance": round(sum(chances[: spare + 1]), _DECIMALS),
        "cards_lost": _lost(position, cards),
    }
