"""The ways out of a game: leaving, resigning, and calling it off."""

from ..model.change import Change
from ..model.entries import GameAborted, SeatLeft
from ..model.table import Table
from .access import Caller, require_host, require_player
from .stages import require_in_game, require_playing, require_unfinished


def leave(change: Change, caller: Caller, number: int) -> None:
    table = change.table
    seat = require_player(table, caller, number)
    require_unfinished(table)
    playing = table.started
    change.add(SeatLeft(seat=number, bot=table.origin.rules.stand_in_bot if playing else None))
    if playing and _leaving_resigns(table) and not seat.forfeited:
        change.forfeit([number], "resigned")


def _leaving_resigns(table: Table) -> bool:
    """A player must not escape a defeat by handing over to a bot, nor leave bots to play alone."""
    settings = table.settings
    at_stake = settings["managed"] or settings["clock"] or settings["forfeit_after_timeouts"]
    return bool(at_stake) or all(seat.bot for seat in table.seats)


def resign(change: Change, caller: Caller, number: int) -> None:
    require_player(change.table, caller, number)
    require_playing(change.table)
    require_in_game(change.table, number)
    change.forfeit([number], "resigned")


def abort(change: Change, caller: Caller) -> None:
    require_host(change.table, caller)
    require_unfinished(change.table)
    change.add(GameAborted())
