"""Stopping the clocks, giving time, and making it run out."""

from flask import Response

from ...games import clocks
from ..call import Call
from ..operation import Routes
from ..schemas import TimeRequest
from .changing import changed_game, command

route = Routes("Clocks")

_IN_PLAY = ("game_not_started", "game_over")


@command(route, "/pause", *_IN_PLAY, "no_clock", "too_many_events")
def pause_game(call: Call, game_id: str) -> Response:
    """Stop the clocks

    For the host. Moves are still taken.
    """
    return changed_game(call, game_id, clocks.pause)


@command(route, "/resume", *_IN_PLAY, "no_clock")
def resume_game(call: Call, game_id: str) -> Response:
    """Start the clocks again

    For the host.
    """
    return changed_game(call, game_id, clocks.resume)


@command(
    route,
    "/seats/{seat}/time",
    *_IN_PLAY,
    "no_clock",
    "seat_forfeited",
    "too_many_events",
    body=TimeRequest(),
)
def add_time(call: Call, game_id: str, seat: int) -> Response:
    """Give a seat more time

    For the host. It goes to the seat's bank or, under `turn_seconds`, to its present or next turn.
    """
    return changed_game(call, game_id, clocks.add_time, seat, call.body["add_seconds"])


@command(route, "/seats/{seat}/timeout", *_IN_PLAY, "not_your_turn", "seat_forfeited")
def time_out_seat(call: Call, game_id: str, seat: int) -> Response:
    """Make a seat's time run out now

    For the game's API key, in an untimed game too. The seat must be to act. The reply already shows
    the stand-in's moves, or the forfeit.
    """
    return changed_game(call, game_id, clocks.time_out, seat, call.service.thinkers)
