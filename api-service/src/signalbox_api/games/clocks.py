"""Pausing a game, giving a seat time, and making its time run out."""

from ..bots.thinkers import Thinkers
from ..model.change import Change
from ..model.clock import Clock
from ..model.entries import ClockPaused, ClockResumed, TimeAdded
from ..model.table import Table
from ..problems import Problem
from .access import Caller, find_seat, nobody_there, require_host, require_owner
from .due import run_out
from .stages import require_in_game, require_playing, require_turn


def pause(change: Change, caller: Caller) -> None:
    require_host(change.table, caller)
    if not _require_clock(change.table).paused:
        change.add(ClockPaused())


def resume(change: Change, caller: Caller) -> None:
    require_host(change.table, caller)
    if _require_clock(change.table).paused:
        change.add(ClockResumed())


def add_time(change: Change, caller: Caller, seat: int, seconds: int) -> None:
    require_host(change.table, caller)
    find_seat(change.table, seat)
    _require_clock(change.table)
    _require_person(change.table, seat)
    change.add(TimeAdded(seat=seat, seconds=seconds))


def time_out(change: Change, caller: Caller, seat: int, thinkers: Thinkers) -> None:
    require_owner(change.table, caller)
    find_seat(change.table, seat)
    require_playing(change.table)
    _require_person(change.table, seat)
    require_turn(change.table, seat)
    run_out(change, [seat], thinkers)


def _require_clock(table: Table) -> Clock:
    require_playing(table)
    if table.clock is None:
        raise Problem("no_clock", "This game is not timed: it has no turn_seconds and no clock.")
    return table.clock


def _require_person(table: Table, seat: int) -> None:
    require_in_game(table, seat)
    if table.seats[seat].bot:
        raise nobody_there(table.seats[seat])
