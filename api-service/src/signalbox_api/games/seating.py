"""Joining and leaving a table, and replacing its tokens."""

from typing import Any

from ..model.change import Change
from ..model.table import Table
from ..problems import Problem
from ..store.tables import Tables
from .access import Caller, recognise, require_host, require_say_over
from .thinking import STAND_IN
from .tokens import Mint, Receipt, digest
from .writing import Decision, Written, write


def join(
    tables: Tables, game_id: str, caller: Caller, guest: dict[str, Any], receipt: Receipt | None
) -> tuple[Written, str]:
    """The memo has the `seat`. The text is that seat's token."""
    mint = Mint(receipt)

    def decide(table: Table) -> Decision:
        if digest(guest["invite"]) != table.invite:
            raise Problem("invalid_token", "This invite is wrong, or the host has replaced it.")
        if guest["external_id"] is not None and not recognise(table, caller).owner:
            raise Problem("forbidden", "Only the game's API key may give an external_id.")
        seat = next((number for number, seat in enumerate(table.seats) if seat.open), None)
        if seat is None:
            raise Problem("game_full", "Every seat of this game is taken.")
        change = Change(table)
        secret = {"token": digest(mint.token("seat")), "external_id": guest["external_id"]}
        change.notice("seat_joined", seat, secret, name=guest["name"])
        return Decision([change], {"seat": seat, "salt": mint.salt})

    return _with_token(write(tables, game_id, receipt, decide), mint, "seat")


def leave(
    tables: Tables, game_id: str, caller: Caller, seat: int, receipt: Receipt | None
) -> Written:
    def decide(table: Table) -> Decision:
        require_say_over(table, caller, seat)
        if table.status == "finished":
            raise Problem("game_over", "The game is over, so there is nothing to leave.")
        change = Change(table)
        change.notice("seat_left", seat, bot=STAND_IN if table.started else None)
        return Decision([change])

    return write(tables, game_id, receipt, decide)


def replace_token(
    tables: Tables, game_id: str, caller: Caller, seat: int, receipt: Receipt | None
) -> tuple[Written, str]:
    mint = Mint(receipt)

    def decide(table: Table) -> Decision:
        require_say_over(table, caller, seat)
        change = Change(table)
        change.notice("token_replaced", seat, {"token": digest(mint.token("seat"))})
        return Decision([change], {"salt": mint.salt})

    return _with_token(write(tables, game_id, receipt, decide), mint, "seat")


def replace_invite(
    tables: Tables, game_id: str, caller: Caller, receipt: Receipt | None
) -> tuple[Written, str]:
    mint = Mint(receipt)

    def decide(table: Table) -> Decision:
        require_host(table, caller)
        change = Change(table)
        change.notice("invite_replaced", None, {"invite": digest(mint.token("invite"))})
        return Decision([change], {"salt": mint.salt})

    return _with_token(write(tables, game_id, receipt, decide), mint, "invite")


def _with_token(written: Written, mint: Mint, kind: str) -> tuple[Written, str]:
    mint.salt = written.memo["salt"]  # For a repeat, that of the first request.
    return written, mint.token(kind)
