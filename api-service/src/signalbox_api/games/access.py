"""Who a caller is at a table, and what they may do there."""

from typing import NamedTuple

from ..model.table import Table
from ..problems import Problem


class Caller(NamedTuple):
    """The credentials of a request."""

    token: str | None = None  # its digest, not yet checked
    key_name: str | None = None  # of a valid API key


class Viewer(NamedTuple):
    seat: int | None = None
    host: bool = False  # by the host's token or the game's API key
    owner: bool = False  # by the game's API key


def recognise(table: Table, caller: Caller) -> Viewer:
    """As `identify`, but a token that no longer works counts as none."""
    owner = caller.key_name is not None and caller.key_name == table.origin.owner
    if caller.token is not None:
        for number, seat in enumerate(table.seats):
            if seat.token == caller.token:
                return Viewer(number, owner, owner)
    return Viewer(None, owner or caller.token == table.origin.host, owner)


def identify(table: Table, caller: Caller) -> Viewer:
    viewer = recognise(table, caller)
    if viewer.seat is None and caller.token not in (None, table.origin.host):
        detail = "This token is not one of this game's. It may have been replaced or given up."
        raise Problem("invalid_token", detail)
    return viewer


def require_seat(table: Table, caller: Caller) -> int:
    seat = identify(table, caller).seat
    if seat is None:
        if caller.token is None:
            raise Problem("invalid_token", "Send the seat's token as Authorization: Bearer TOKEN.")
        raise Problem("forbidden", "The host has no seat. This needs a seat's token.")
    return seat


def require_member(table: Table, caller: Caller) -> Viewer:
    """A seat or the host."""
    viewer = identify(table, caller)
    if viewer.seat is None and not viewer.host:
        if caller.key_name is not None:
            raise Problem("forbidden", "This game does not belong to this API key.")
        raise Problem("invalid_token", "Send a token of this game as Authorization: Bearer TOKEN.")
    return viewer


def require_host(table: Table, caller: Caller) -> None:
    if not require_member(table, caller).host:
        raise Problem("forbidden", "Only the host may do this.")


def require_say_over(table: Table, caller: Caller, number: int) -> None:
    """The right to give up a seat or to replace its token."""
    viewer = require_member(table, caller)
    if number >= len(table.seats):
        raise Problem("not_found", f"This game's seats are 0 to {len(table.seats) - 1}.")
    seat = table.seats[number]
    if viewer.seat != number and not viewer.owner:
        if not viewer.host:
            raise Problem("forbidden", f"Seat {number} is not yours.")
        if seat.joined and table.started:
            detail = f"Seat {number} joined by invite, so the host has no say over it in play."
            raise Problem("forbidden", detail)
    if seat.token is None:
        raise Problem("forbidden", f"Seat {number} is {'open' if seat.open else 'a bot'}.")
