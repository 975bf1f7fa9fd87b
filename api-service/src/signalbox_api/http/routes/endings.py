"""Leaving, resigning, calling a game off, and erasing a player."""

from flask import Response

from ...games import ending, forgetting
from ..call import Call
from ..operation import Routes
from ..schemas import ForgetRequest
from .changing import changed_game, command

route = Routes("Endings")


@command(route, "/seats/{seat}/leave", "game_over")
def leave_seat(call: Call, game_id: str, seat: int) -> Response:
    """Give up a seat

    Its tokens stop working. Before the start the seat opens again, and after it the stand-in bot
    takes over, and the seat ranks below all that stayed. In a managed game, under `clock` or
    `forfeit_after_timeouts`, or if no person is left, it also resigns. In play, the host has no say
    over a seat that joined; the game's API key has.
    """
    return changed_game(call, game_id, ending.leave, seat)


@command(route, "/seats/{seat}/resign", "game_not_started", "game_over", "seat_forfeited")
def resign_seat(call: Call, game_id: str, seat: int) -> Response:
    """Resign

    With the rights of `leave`. The seat ranks last, and its token still reads the game. The game
    ends if at most one seat is left in it, or only bots. Otherwise the stand-in bot plays the seat.
    """
    return changed_game(call, game_id, ending.resign, seat)


@command(route, "/abort", "game_over")
def abort_game(call: Call, game_id: str) -> Response:
    """Call a game off

    For the host. It ends without ranks, and keeps its history.
    """
    return changed_game(call, game_id, ending.abort)


@command(route, "/seats/{seat}/forget")
def forget_seat(call: Call, game_id: str, seat: int) -> Response:
    """Erase everyone who has had a seat

    With the rights of `leave`, at any time; the host may also erase a guest who has left. Their
    names and external ids leave this game, its past, its queued webhooks and every rematch that has
    copied them. The seat's tokens stop working, and in play it resigns.
    """
    return changed_game(call, game_id, forgetting.forget_seat, seat, call.service.tables)


@command(route, "/forget", "forbidden", access="key", body=ForgetRequest())
def forget_user(call: Call, game_id: str) -> Response:
    """Erase one user from a game

    As erasing a seat, wherever the user sits or sat, but others who have had that seat are spared.
    The list with `include_left=true` has all of a user's games.
    """
    user = call.body["external_id"]
    return changed_game(call, game_id, forgetting.forget_user, user, call.service.tables)
