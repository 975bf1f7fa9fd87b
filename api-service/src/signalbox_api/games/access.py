"""Who a caller is at a table, and what they may do there."""

from typing import NamedTuple

from ..model.seat import Seat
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

    @property
    def is_member(self) -> bool:
        return self.seat is not None or self.host


def recognise(table: Table, caller: Caller) -> Viewer:
    """As `identify`, but it refuses nobody: a token that no longer works counts as none."""
    owner = caller.key_name is not None and caller.key_name == table.origin.owner
    if caller.token is not None:
        for number, seat in enumerate(table.seats):
            if seat.token == caller.token or caller.token in seat.other_tokens:
                return Viewer(number, owner, owner)
    return Viewer(None, owner or caller.token == table.host, owner)


def identify(table: Table, caller: Caller) -> Viewer:
    """Whoever may read the game."""
    viewer = recognise(table, caller)
    if viewer.seat is None and caller.token not in (None, table.host):
        detail = "This token is not one of this game's. It may have been replaced or given up."
        raise Problem("invalid_token", detail)
    if not table.settings["spectators"] and not viewer.is_member:
        raise _stranger(caller)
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
    if not viewer.is_member:
        raise _stranger(caller)
    return viewer


def require_host(table: Table, caller: Caller) -> None:
    if not require_member(table, caller).host:
        raise Problem("forbidden", "Only the host may do this.")


def require_owner(table: Table, caller: Caller) -> None:
    if caller.token is None and caller.key_name is None:
        raise Problem("invalid_api_key", "This needs the game's API key, in the header X-API-Key.")
    if not require_member(table, caller).owner:
        raise Problem("forbidden", "Only the API key that created the game may do this.")


def find_seat(table: Table, number: int) -> Seat:
    if number >= len(table.seats):
        raise Problem("not_found", f"This game's seats are 0 to {len(table.seats) - 1}.")
    return table.seats[number]


def require_control(table: Table, caller: Caller, number: int, personal: bool = False) -> Seat:
    """The caller may act for this seat. Its own token and the API key always may.

    The host may for a seat whose token it was given. For a guest who joined by invite, the host may
    only before the start, and then not in what is `personal`: accepting, or adding a device. Once
    the guest has left the host may again, so that a game without an API key can erase them.
    """
    viewer = require_member(table, caller)
    seat = find_seat(table, number)
    if viewer.seat != number and not viewer.owner:
        if not viewer.host:
            raise Problem("forbidden", "That seat is not yours.")
        if seat.joined and seat.token and (personal or table.status != "waiting"):
            detail = "That seat joined by invite, so this needs its own token or the API key."
            raise Problem("forbidden", detail)
    return seat


def require_player(table: Table, caller: Caller, number: int, personal: bool = False) -> Seat:
    """As `require_control`, and a person holds the seat."""
    seat = require_control(table, caller, number, personal)
    if seat.token is None:
        raise nobody_there(seat)
    return seat


def nobody_there(seat: Seat) -> Problem:
    state = "is open" if seat.open else "is played by a bot" if seat.bot else "has no player"
    return Problem("forbidden", f"That seat {state}.")


def _stranger(caller: Caller) -> Problem:
    if caller.key_name is not None:
        return Problem("forbidden", "This game does not belong to this API key.")
    return Problem("invalid_token", "Send a token of this game as Authorization: Bearer TOKEN.")
