"""New tokens for a seat, for the host and as the invite. Each holds in the game's whole series."""

from contextlib import suppress
from dataclasses import replace

from ..model import entries
from ..model.change import Change
from ..model.origin import Holder
from ..model.seat import Seat
from ..problems import Problem
from ..store.tables import Tables
from . import allowances, series
from .access import Caller, recognise, require_host, require_player
from .tokens import Mint, digest
from .writing import Extras

MOST_TOKENS = 5


def for_seat(
    change: Change, caller: Caller, mint: Mint, tables: Tables, number: int, keep_others: bool
) -> Extras:
    seat = require_player(change.table, caller, number, personal=keep_others)
    changes = [change]
    for other in series.others(tables, change.table):
        if _same_player(seat, other.seats[number]):
            # A host may take over a guest's seat in a lobby, but not the guest's other games.
            with suppress(Problem):
                require_player(other, caller, number, personal=keep_others)
                changes.append(change.to(other))
    token = digest(mint.token("seat"))
    for each in changes:
        if not keep_others:
            _replace(each, number, token, entries.TokenReplaced(seat=number, token=token))
        elif len(each.table.seats[number].tokens) < MOST_TOKENS:
            each.add(entries.TokenAdded(seat=number, token=token))
        else:
            detail = f"A seat can be on {MOST_TOKENS} devices."
            detail += " A token without keep_others ends them all."
            raise Problem("too_many_tokens", detail, params={"limit": MOST_TOKENS})
    return Extras({"salt": mint.salt}, changes[1:])


def for_host(change: Change, caller: Caller, mint: Mint, tables: Tables) -> Extras:
    changes, token = _hosted(change, caller, tables), digest(mint.token("host"))
    for each in changes:
        _replace(each, "host", token, entries.HostTokenReplaced(token=token))
    return Extras({"salt": mint.salt}, changes[1:])


def as_invite(change: Change, caller: Caller, mint: Mint, tables: Tables) -> Extras:
    changes, invite = _hosted(change, caller, tables), digest(mint.token("invite"))
    for each in changes:
        each.add(entries.InviteReplaced(invite=invite))
    return Extras({"salt": mint.salt}, changes[1:])


def _same_player(seat: Seat, other: Seat) -> bool:
    same_user = seat.external_id is not None and seat.external_id == other.external_id
    return same_user or not set(seat.tokens).isdisjoint(other.tokens)


def _hosted(change: Change, caller: Caller, tables: Tables) -> list[Change]:
    require_host(change.table, caller)
    others = series.others(tables, change.table)
    return [change, *(change.to(other) for other in others if recognise(other, caller).host)]


def _replace(change: Change, holder: Holder, token: str, entry: entries.Entry) -> None:
    """A stolen token must always be revocable. With no allowance left, that makes no event."""
    if not allowances.is_used_up(change):
        change.add(entry)
        return
    table, origin = change.table, change.table.origin
    kept = (unlogged for unlogged in origin.unlogged_tokens if unlogged[1] != holder)
    table.origin = replace(origin, unlogged_tokens=(*kept, (table.version, holder, token)))
    table.replace_token(holder, token)
    change.unlogged = True
