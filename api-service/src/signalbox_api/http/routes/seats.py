"""The lobby: invites, seats, tokens and rematches."""

from flask import Response

from ...games import seating
from ...games.access import Caller, recognise
from ...games.rematch import ask_for_rematch
from ...games.tokens import digest
from ...games.views import game_view
from ..call import Call
from ..operation import Routes
from ..replies import private
from ..schemas import JoinRequest, NoBody

route = Routes("Lobby")


@route(
    "POST",
    "/v1/games/{game_id}/join",
    {201: "JoinedGame"},
    access="invite",
    body=JoinRequest(),
    idempotent="secret key",
    errors=("forbidden", "game_full"),
)
def join_game(call: Call, game_id: str) -> Response:
    """Take the first open seat

    The game starts when its last seat is taken.
    """
    receipt = call.receipt(f"invite:{digest(call.body['invite'])}", guards_token=True)
    written, token = seating.join(call.service.tables, game_id, call.caller, call.body, receipt)
    viewer = recognise(written.table, Caller(digest(token), call.caller.key_name))
    reply = {"game": game_view(written.table, viewer), "seat": written.memo["seat"], "token": token}
    return private(reply, 201, written.replayed)


@route(
    "POST",
    "/v1/games/{game_id}/invite",
    {200: "NewInvite"},
    access="member",
    body=NoBody(),
    idempotent="secret key",
)
def replace_invite(call: Call, game_id: str) -> Response:
    """Replace the invite

    For the host. The old one stops working.
    """
    receipt = call.receipt(guards_token=True)
    written, invite = seating.replace_invite(call.service.tables, game_id, call.caller, receipt)
    return private({"invite": invite}, 200, written.replayed)


@route(
    "POST",
    "/v1/games/{game_id}/seats/{seat}/leave",
    {200: "Game"},
    access="member",
    body=NoBody(),
    idempotent="key",
    errors=("not_found", "game_over"),
)
def leave_seat(call: Call, game_id: str, seat: int) -> Response:
    """Give up a seat

    Its token stops working. Before the start the seat opens again, and after it the greedy bot
    takes over. In play, the host has no say over a seat that joined; the game's API key has.
    """
    written = seating.leave(call.service.tables, game_id, call.caller, seat, call.receipt())
    viewer = recognise(written.table, call.caller)
    return private(game_view(written.table, viewer), 200, written.replayed)


@route(
    "POST",
    "/v1/games/{game_id}/seats/{seat}/token",
    {200: "NewToken"},
    access="member",
    body=NoBody(),
    idempotent="secret key",
    errors=("not_found",),
)
def replace_token(call: Call, game_id: str, seat: int) -> Response:
    """Replace a seat's token

    The old one stops working, and everyone sees the event. In play, the host has no say over a
    seat that joined; the game's API key has.
    """
    receipt = call.receipt(guards_token=True)
    written, token = seating.replace_token(call.service.tables, game_id, call.caller, seat, receipt)
    return private({"token": token}, 200, written.replayed)


@route(
    "POST",
    "/v1/games/{game_id}/rematch",
    {200: "Rematch"},
    access="member",
    body=NoBody(),
    idempotent="key",
    errors=("game_not_finished",),
)
def rematch(call: Call, game_id: str) -> Response:
    """Ask for a rematch

    Every caller gets the same new game, with the same options, seats and tokens. It starts when
    every human seat has asked. The host asks for the seats whose tokens it was given.
    """
    table, replayed = ask_for_rematch(call.service.tables, game_id, call.caller, call.receipt())
    return private({"game": game_view(table, recognise(table, call.caller))}, 200, replayed)
