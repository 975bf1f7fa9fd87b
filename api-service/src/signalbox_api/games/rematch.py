"""A rematch: the same table with a new deal, which starts once every human seat has asked."""

from dataclasses import replace

from ..model import entries
from ..model.change import Change
from ..model.seat import Seat
from ..model.table import Table
from ..problems import Problem
from ..store import keys
from ..store.tables import Tables
from .access import Caller, require_member
from .creating import new_seed
from .writing import Extras


def ask(change: Change, caller: Caller, tables: Tables) -> Extras:
    table = change.table
    viewer = require_member(table, caller)
    if not table.settings["rematch"]:
        raise Problem("forbidden", "This game cannot have a rematch.")
    if not table.outcome:
        raise Problem("game_not_finished", "A rematch has to wait until this game is over.")
    asking = [
        number
        for number, seat in enumerate(table.seats)
        if number == viewer.seat or (viewer.seat is None and not seat.joined)
    ]
    offered = find(tables, table)
    if offered is None or (offered.outcome and not offered.started):  # gone, or called off
        rematch = Change(_new_table(table, asking, change.at), change.at)
        change.add(entries.RematchOffered(seat=viewer.seat, rematch_id=rematch.table.origin.id))
        return Extras(rematch=rematch)
    rematch = Change(offered, change.at, change.payer)
    if offered.status == "waiting":
        players = {number: seat for number, seat in enumerate(table.seats) if seat.token}
        for number, player in players.items():
            _bring_tokens_along(rematch, number, player)
        token = None if viewer.seat is None else caller.token
        for number in sorted(players.keys() & asking):
            _accept(rematch, number, players[number], token)
    return Extras(rematch=rematch)


def find(tables: Tables, table: Table) -> Table | None:
    """The game's rematch, unless it has none or that has been deleted."""
    try:
        return tables.load(table.rematch_id) if table.rematch_id else None
    except Problem as problem:
        if problem.code != "game_not_found":
            raise
        return None


def _bring_tokens_along(rematch: Change, number: int, player: Seat) -> None:
    """If a player's tokens have changed in the old game alone, the offer has the wrong ones."""
    table = rematch.table
    offered = table.origin.seats[number].tokens
    if not offered or table.seats[number].tokens != offered:
        return
    for token in player.tokens:
        if token not in table.seats[number].tokens:
            kind = entries.TokenReplaced if token == player.token else entries.TokenAdded
            rematch.add(kind(seat=number, token=token))


def _accept(rematch: Change, number: int, player: Seat, token: str | None) -> None:
    """Ready a seat for the player who has it in the old game. With no `token`, the host asks."""
    table = rematch.table
    seat = table.seats[number]
    if seat.open:
        seated = player.external_id and player.external_id in [s.external_id for s in table.seats]
        if token and not seated:  # They declined, and have changed their mind.
            name, user = player.name, player.external_id
            rematch.add(entries.SeatJoined(seat=number, name=name, token=token, external_id=user))
        return
    if seat.ready:
        return
    if token and token not in seat.tokens:
        detail = "Your seat in the rematch has been given a new token. Accept there, with that one."
        raise Problem("forbidden", detail)
    rematch.add(entries.SeatReady(seat=number))


def _new_table(table: Table, asking: list[int], now: int) -> Table:
    origin = replace(
        table.origin,
        # In the same bucket, one script can write both games.
        id=keys.new_game_id(keys.bucket_of(table.origin.id)),
        seed=new_seed(),
        seed_given=False,
        setup=None,
        seats=tuple(_new_seat(table, n, n in asking) for n in range(len(table.seats))),
        host=table.host,
        invite=table.invite,
        receipt_id=None,
        created_at=now,
        actions_given=0,
        rematch_of=table.origin.id,
        lookup_key=None,
        unlogged_tokens=(),
    )
    return Table.initial(origin, origin.deal())


def _new_seat(table: Table, number: int, asking: bool) -> Seat:
    seat = table.seats[number]
    if seat.left or seat.forgotten:
        return Seat(bot=seat.bot or table.origin.rules.stand_in_bot)
    if seat.token is None:
        return Seat(name=seat.name, bot=seat.bot, external_id=seat.external_id)
    return Seat(
        name=seat.name,
        token=seat.token,
        other_tokens=seat.other_tokens,
        external_id=seat.external_id,
        joined=seat.joined,
        ready=asking,
    )
