"""The ways out of a game: leaving, resigning, calling it off, and being forgotten."""

from ..model.change import Change
from ..model.entries import GameAborted, SeatForgotten, SeatJoined, SeatLeft, SeatRenamed
from ..model.erasure import Erasure
from ..model.log import replay
from ..pacing import paced
from ..store.tables import Tables
from .access import Caller, require_control, require_host, require_owner, require_player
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


def forget_seat(change: Change, caller: Caller, number: int, tables: Tables) -> None:
    require_control(change.table, caller, number)
    _forget(change, Erasure(seat=number), tables)


def forget_user(change: Change, caller: Caller, external_id: str, tables: Tables) -> None:
    require_owner(change.table, caller)
    _forget(change, Erasure(external_id=external_id), tables)


def _forget(change: Change, erasure: Erasure, tables: Tables) -> None:
    table = change.table
    log = tables.entries(table.origin, 0, table.version)
    origin, erased_log = erasure.from_past(table.origin, log)
    touched = {n for n, seat in enumerate(origin.seats) if seat != table.origin.seats[n]} | {
        entry.seat
        for entry, rewritten in zip(log, erased_log, strict=True)
        if isinstance(entry, SeatJoined | SeatRenamed) and entry != rewritten
    }
    if not touched:
        return
    change.erasure, change.rewritten_log = erasure, erased_log
    change.table = replay(origin, paced(erased_log))
    change.table.stamp, change.table.outages = table.stamp, table.outages
    resigning = []
    for number in sorted(touched):
        seat, erased = table.seats[number], change.table.seats[number]
        current = (seat.name, seat.external_id) != (erased.name, erased.external_id)
        change.add(SeatForgotten(seat=number, former=not current))
        if current and (seat.token or seat.left) and not seat.forfeited:
            resigning.append(number)
    if table.status == "playing":
        change.forfeit(resigning, "resigned")
