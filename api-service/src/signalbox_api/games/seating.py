"""Filling a table's seats, and renaming them."""

from typing import Any

from signalbox_rules import InvalidInput

from ..model import entries
from ..model.change import Change
from ..problems import Problem, from_rules
from .access import Caller, find_seat, recognise, require_host, require_member, require_player
from .managed import ask_the_app
from .stages import require_unfinished
from .tokens import Mint, digest
from .writing import Extras


def join(change: Change, caller: Caller, mint: Mint, guest: dict[str, Any]) -> Extras:
    """The memo has the `seat`."""
    table, user = change.table, guest["external_id"]
    if digest(guest["invite"]) != table.invite:
        raise Problem("invalid_token", "This invite is wrong, or the host has replaced it.")
    by_the_app = recognise(table, caller).owner
    if table.settings["managed"] and not by_the_app:
        raise ask_the_app("An invite needs the game's API key as well")
    if user is not None and not by_the_app:
        raise Problem("forbidden", "Only the game's API key may give an external_id.")
    if user is not None and any(seat.external_id == user for seat in table.seats):
        raise Problem("already_joined", "You already have a seat in this game.")
    seat = next((number for number, seat in enumerate(table.seats) if seat.open), None)
    if seat is None:
        raise Problem("game_full", "Every seat of this game is taken.")
    require_unfinished(table)
    token = digest(mint.token("seat"))
    change.add(entries.SeatJoined(seat=seat, name=guest["name"], token=token, external_id=user))
    return Extras({"seat": seat, "salt": mint.salt})


def ready(change: Change, caller: Caller, number: int) -> None:
    seat = require_player(change.table, caller, number, personal=True)
    require_unfinished(change.table)
    if not seat.ready:
        change.add(entries.SeatReady(seat=number))


def seat_bot(change: Change, caller: Caller, number: int, bot: str) -> None:
    table = change.table
    asker = require_member(table, caller).seat
    # The host of a rematch may be the one who does not answer.
    if not (table.origin.rematch_of and asker is not None and table.seats[asker].ready):
        require_host(table, caller)
    seat = find_seat(table, number)
    try:
        bot = table.origin.rules.read_bot(bot)
    except InvalidInput as error:
        raise from_rules(error) from None
    require_unfinished(table)
    if table.started:
        raise Problem("game_started", "The game has started, so its seats are settled.")
    if seat.ready and not seat.open:
        raise Problem("seat_taken", f"{seat.display_name} has that seat, and is ready.")
    change.add(entries.BotSeated(seat=number, bot=bot))


def rename(change: Change, caller: Caller, number: int, name: str) -> None:
    require_player(change.table, caller, number)
    change.add(entries.SeatRenamed(seat=number, name=name))
