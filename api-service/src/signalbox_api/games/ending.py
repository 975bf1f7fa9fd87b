"""The ways out of a game: leaving, resigning, and calling it off."""

from ..model.change import Change
from ..model.entries import GameAborted, SeatLeft
from .access import Caller, require_host, require_player
from .stages import require_in_game, require_playing, require_unfinished


def leave(change: Change, caller: Caller, number: int) -> None:
    table = change.table
    seat = require_player(table, caller, number)
    require_unfinished(table)
    playing = table.started
    change.add(SeatLeft(seat=number, bot=table.origin.rules.stand_in_bot if playing else None))
    if playing and table.origin.leaving_resigns and not seat.forfeited:
        change.forfeit([number], "resigned")


def resign(change: Change, caller: Caller, number: int) -> None:
    require_player(change.table, caller, number)
    require_playing(change.table)
    require_in_game(change.table, number)
    change.forfeit([number], "resigned")


def abort(change: Change, caller: Caller) -> None:
    require_host(change.table, caller)
    require_unfinished(change.table)
    change.add(GameAborted())
