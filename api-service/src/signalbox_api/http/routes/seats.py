"""The lobby: invites, seats, tokens and rematches."""

from collections.abc import Callable
from typing import Any

from flask import Response

from ...games import reissuing, seating
from ...games import rematch as rematches
from ...games.access import Caller, identify, recognise
from ...games.tokens import Mint, Receipt, digest
from ...games.views import game_view
from ...games.writing import Extras, Written, write
from ...problems import Problem
from ...shapes.games import JoinedGame, NewInvite, NewToken, Rematch
from ..call import Call
from ..operation import Routes
from ..replies import private
from ..schemas import BotRequest, JoinRequest, NoBody, RenameRequest, TokenRequest
from .changing import change_game, changed_game, command, view_after

route = Routes("Lobby")


def _issue(
    call: Call,
    game_id: str,
    receipt: Receipt | None,
    kind: str,
    use_case: Callable[..., Extras],
    *arguments: Any,
) -> tuple[Written, str]:
    """Runs a use case that makes a token. A repeat of the request gets the same one."""
    tables, caller, mint = call.service.tables, call.caller, Mint(receipt)
    written = write(
        tables, game_id, caller, receipt, lambda c: use_case(c, caller, mint, *arguments)
    )
    return written, mint.token_again(kind, written.memo)


@route(
    "POST",
    "/v1/games/{game_id}/join",
    {201: JoinedGame},
    access="invite",
    body=JoinRequest(),
    idempotent="secret key",
    errors=("forbidden", "game_full", "game_over", "already_joined", "too_many_events"),
)
def join_game(call: Call, game_id: str) -> Response:
    """Take the first open seat

    The game starts when its last seat is taken and ready. A managed game needs its API key too.
    """
    receipt = call.receipt(f"invite:{digest(call.body['invite'])}", guards_token=True)
    written, token = _issue(call, game_id, receipt, "seat", seating.join, call.body)
    game = view_after(call, written, Caller(digest(token), call.caller.key_name))
    reply = JoinedGame(game=game, seat=written.memo["seat"], token=token)
    return private(reply, 201, written.replayed)


@route(
    "POST",
    "/v1/games/{game_id}/invite",
    {200: NewInvite},
    access="member",
    body=NoBody(),
    idempotent="secret key",
    errors=("too_many_events",),
)
def replace_invite(call: Call, game_id: str) -> Response:
    """Replace the invite

    For the host. The old one stops working, in the game's rematches too.
    """
    receipt, tables = call.receipt(guards_token=True), call.service.tables
    written, invite = _issue(call, game_id, receipt, "invite", reissuing.as_invite, tables)
    return private(NewInvite(invite=invite), 200, written.replayed)


@route(
    "POST",
    "/v1/games/{game_id}/host/token",
    {200: NewToken},
    access="member",
    body=NoBody(),
    idempotent="secret key",
)
def replace_host_token(call: Call, game_id: str) -> Response:
    """Replace the host's token

    For the host. The old one stops working, in every game that rematches link to this one.
    """
    receipt, tables = call.receipt(guards_token=True), call.service.tables
    written, token = _issue(call, game_id, receipt, "host", reissuing.for_host, tables)
    return private(NewToken(token=token), 200, written.replayed)


@command(route, "/seats/{seat}/ready", "game_over")
def ready_seat(call: Call, game_id: str, seat: int) -> Response:
    """Accept an invitation

    For a seat that is not ready; `leave` declines. A seat that joined needs its own token or the
    API key.
    """
    return changed_game(call, game_id, seating.ready, seat)


@command(route, "/seats/{seat}/bot", "game_over", "game_started", "seat_taken", body=BotRequest())
def seat_bot(call: Call, game_id: str, seat: int) -> Response:
    """Fill a seat with a bot

    Before the start, for a seat that is open or not ready. For the host and, in a rematch that
    is not managed, for any seat that is ready.
    """
    return changed_game(call, game_id, seating.seat_bot, seat, call.body["bot"])


@command(route, "/seats/{seat}/rename", "too_many_events", body=RenameRequest())
def rename_seat(call: Call, game_id: str, seat: int) -> Response:
    """Rename a seat

    With the rights of `leave`. Earlier versions and events keep the old name.
    """
    return changed_game(call, game_id, seating.rename, seat, call.body["name"])


@route(
    "POST",
    "/v1/games/{game_id}/seats/{seat}/token",
    {200: NewToken},
    access="member",
    body=TokenRequest(),
    idempotent="secret key",
    errors=("not_found", "too_many_tokens", "too_many_events"),
)
def replace_token(call: Call, game_id: str, seat: int) -> Response:
    """Replace a seat's token, or add one

    Unless `keep_others` is true the old ones stop working. It holds in every game that rematches
    link to this one, and everyone sees the event. For a seat that joined, the host may only replace
    the token, and only before the start.
    """
    receipt, keep = call.receipt(guards_token=True), bool(call.body["keep_others"])
    arguments = call.service.tables, seat, keep
    written, token = _issue(call, game_id, receipt, "seat", reissuing.for_seat, *arguments)
    return private(NewToken(token=token), 200, written.replayed)


@route(
    "POST",
    "/v1/games/{game_id}/rematch",
    {200: Rematch},
    access="member",
    body=NoBody(),
    idempotent="key",
    errors=("game_not_finished", "too_many_events"),
)
def rematch(call: Call, game_id: str) -> Response:
    """Ask for a rematch

    Every caller gets the same new game, with the same settings, seats and tokens. It starts when
    every human seat has asked. The host asks for the seats whose tokens it was given. In a timed
    game, an offer that is not answered is called off.
    """
    written = change_game(call, game_id, rematches.ask, call.service.tables)
    table = rematches.find(call.service.tables, written.table)
    if table is None:
        raise Problem("game_not_found", "That rematch has been deleted. Ask again with a new key.")
    viewer = (recognise if table.settings["spectators"] else identify)(table, call.caller)
    return private(Rematch(game=game_view(table, viewer)), 200, written.replayed)
