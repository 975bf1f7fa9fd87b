"""The position that a seat's view shows, with all that it hides dealt by a seed."""

from collections import Counter
from itertools import islice

from .._kernel.definition import Saved
from .._kernel.errors import InvalidInput
from . import _snapshot
from ._board import Board
from ._cards import to_hand, to_payment
from ._deal import redeal
from ._position import Player, Position, Tunnel
from ._shapes import View


def from_view(board: Board, view: View, seat: int, seed: str) -> Position:
    if view["seat"] != seat:
        raise ValueError("It is another seat's view.")
    if view["phase"] == "finished":
        raise InvalidInput("/view", "The game is over, so it cannot be played on.")
    dealt = redeal(_outline(board, view, seat), seat, seed)
    # Reading it as a snapshot places the trains, and checks that the view is of a possible game.
    state, extras = _snapshot.write(dealt), _snapshot.write_extras(dealt)
    try:
        return _snapshot.read(board, Saved(len(dealt.players), dict(dealt.options), state, extras))
    except InvalidInput as error:
        raise ValueError("No game shows this view.") from error


def _outline(board: Board, view: View, seat: int) -> Position:
    """Each hidden pile has the right size, and is left for `redeal` to fill."""
    hidden = Counter(board.deck) - Counter(view["hand"]) - Counter(filter(None, view["face_up"]))
    tunnel = None
    if shown := view["tunnel"]:
        paid, turned = Counter(shown["cards"]), tuple(shown["turned"])
        payment = to_payment(to_hand(tuple(paid.elements())))
        tunnel = Tunnel(shown["seat"], shown["route"], payment, turned, shown["outcome"])
        if tunnel.outcome == "pending":
            hidden -= paid + Counter(turned)
    cards, players, hands = hidden.elements(), [], []
    for number, counts in enumerate(view["seats"]):
        tickets, offered = ("",) * counts["tickets"], ("",) * counts["tickets_offered"]
        if number == seat:
            tickets = tuple(ticket["id"] for ticket in view["tickets"])
            offered = tuple(ticket["id"] for ticket in view["offered_tickets"])
        players.append(Player(counts["trains"], tickets, offered))
        held = Counter(view["hand"]).elements() if number == seat else cards
        hands.append(to_hand(tuple(islice(held, counts["cards"]))))
    position = Position(
        board=board,
        seed="",
        options=view["options"],
        players=players,
        hands=hands,
        discards=tuple(islice(cards, view["discard_size"])),
        unseen_discards=view["discard_size"],  # A view counts them, and does not show them.
        deck=tuple(cards),
        face_up=tuple(view["face_up"]),
        ticket_pile=("",) * view["ticket_pile_size"],
        closed=(),
        to_act=(),
        routes=view["routes"],
        stations=view["stations"],
        phase=view["phase"],
        turn=view["turn"],
        turns_left=view["turns_left"],
        passes=view["passes"],
        tunnel=tunnel,
    )
    if event := view["last_move"]:
        position.actor, position.action = event["seat"], event["action"]
        position.effects = event["effects"]
    return position
