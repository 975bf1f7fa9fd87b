"""Pausing and giving time, and the moves that the service makes for bots and late seats."""

from collections.abc import Container, Sequence
from hashlib import sha256

from .. import clock
from ..bots.thinkers import Thinkers
from ..model.change import Change
from ..model.clock import Clock
from ..model.entries import ClockPaused, ClockResumed, TimeAdded
from ..model.table import Table
from ..problems import Problem
from .access import Caller, find_seat, nobody_there, require_host, require_owner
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
    _run_out(change, [seat], thinkers)


def play_what_is_due(change: Change, thinkers: Thinkers) -> None:
    """For the seats whose time has run out, and then for the bots of this turn."""
    table, turn = change.table, change.table.game.turn_id
    if times := table.current_clock:
        late = [seat for seat in times.first_to_run_out(change.at) if not table.seats[seat].bot]
        _run_out(change, late, thinkers)
    bots = [number for number, seat in enumerate(table.seats) if seat.bot]
    _finish_turn(change, turn, bots, thinkers)


def _run_out(change: Change, seats: Sequence[int], thinkers: Thinkers) -> None:
    table, most = change.table, change.table.origin.forfeit_after_timeouts
    forfeiting = [
        seat
        for seat in seats
        if table.origin.bank or (most and table.seats[seat].timeouts_in_a_row + 1 >= most)
    ]
    change.forfeit(forfeiting, "timed_out")
    _finish_turn(change, table.game.turn_id, set(seats) - set(forfeiting), thinkers)


def _finish_turn(change: Change, turn: int, seats: Container[int], thinkers: Thinkers) -> None:
    table = change.table
    while table.game.turn_id == turn and (due := [s for s in table.to_act if s in seats]):
        seat, bot = due[0], table.seats[due[0]].bot
        player = bot or table.origin.rules.stand_in_bot
        action, _ = thinkers.rank(table.game, seat, player, _bot_seed(table, seat))[0]
        change.at = max(change.at, clock.now())  # The next seat's time starts after the thinking.
        change.move(seat, action, "bot" if bot else "timeout")


def _bot_seed(table: Table, seat: int) -> str:
    """Repeatable from the deal, which neither the bot nor its opponents can work out from it."""
    return sha256(f"{table.origin.seed}/bot/{seat}/{table.decisions[seat]}".encode()).hexdigest()


def _require_clock(table: Table) -> Clock:
    require_playing(table)
    if table.clock is None:
        raise Problem("no_clock", "This game is not timed: it has no turn_seconds and no clock.")
    return table.clock


def _require_person(table: Table, seat: int) -> None:
    require_in_game(table, seat)
    if table.seats[seat].bot:
        raise nobody_there(table.seats[seat])
