"""Erasing a player from a game, and from the rematches that have copied them."""

from dataclasses import replace

from ..model.change import Change
from ..model.entries import SeatForgotten, SeatJoined, SeatRenamed
from ..model.erasure import Erasure
from ..model.log import replay
from ..pacing import paced
from ..store.tables import Tables
from . import series
from .access import Caller, require_control, require_owner
from .writing import Extras


def forget_seat(change: Change, caller: Caller, number: int, tables: Tables) -> Extras:
    require_control(change.table, caller, number)
    return _forget(change, Erasure(seat=number), tables)


def forget_user(change: Change, caller: Caller, external_id: str, tables: Tables) -> Extras:
    require_owner(change.table, caller)
    return _forget(change, Erasure(external_id=external_id), tables)


def _forget(change: Change, erasure: Erasure, tables: Tables) -> Extras:
    tokens, rematches = _erase(change, erasure, tables), []
    for table in series.others(tables, change.table, later_only=True):
        rematches.append(change.to(table))
        tokens |= _erase(rematches[-1], replace(erasure, tokens=tokens), tables)
    return Extras(others=[rematch for rematch in rematches if rematch.entries])


def _erase(change: Change, erasure: Erasure, tables: Tables) -> frozenset[str]:
    """Returns the digests of all tokens that the erased people have held."""
    table = change.table
    log = tables.entries(table.origin, 0, table.version)
    origin, erased_log, tokens, names = erasure.from_past(table.origin, log)
    touched = {n for n, seat in enumerate(origin.seats) if seat != table.origin.seats[n]} | {
        entry.seat
        for entry, rewritten in zip(log, erased_log, strict=True)
        if isinstance(entry, SeatJoined | SeatRenamed) and entry != rewritten
    }
    if not touched:
        return tokens
    change.erasure = erasure if erasure.tokens is None else replace(erasure, names=names)
    change.rewritten_log, change.unlogged = erased_log, True
    change.table = replay(origin, paced(erased_log))
    change.table.stamp, change.table.outages = table.stamp, table.outages
    change.table.reminded = table.reminded
    resigning = []
    for number in sorted(touched):
        seat, erased = table.seats[number], change.table.seats[number]
        present = (seat.name, seat.external_id) != (erased.name, erased.external_id)
        change.add(SeatForgotten(seat=number, former=not present))
        if present and (seat.token or seat.left) and not seat.forfeited:
            resigning.append(number)
    if table.status == "playing":
        change.forfeit(resigning, "resigned")
    return tokens
