"""A rematch: the same table with a new deal, which starts once every human seat has asked."""

from dataclasses import replace

from ..model import entries
from ..model.change import Change
from ..model.seat import Seat
from ..model.table import Table
from ..problems import Problem
from ..store import keys
from ..store.tables import Tables
from . import series
from .access import Caller, Viewer, require_member
from .creating import new_seed
from .due import call_off_if_lapsed
from .managed import ask_the_app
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
    rematch = change.to(offered) if offered else None
    lapsed = [rematch] if rematch and call_off_if_lapsed(rematch) else []
    if rematch is None or (rematch.table.outcome and not rematch.table.started):
        _require_new_offer(tables, table, viewer)
        rematch = change.to(_new_table(table, asking, change.at))
        change.add(entries.RematchOffered(seat=viewer.seat, rematch_id=rematch.table.origin.id))
    elif rematch.table.status == "waiting":
        token = None if viewer.seat is None else caller.token
        for number in asking:
            if table.seats[number].token:
                _accept(rematch, number, table.seats[number], token)
    return Extras(others=[*lapsed, rematch])


def find(tables: Tables, table: Table) -> Table | None:
    """The game's rematch, unless it has none or that has been deleted."""
    try:
        return tables.load(table.rematch_id) if table.rematch_id else None
    except Problem as problem:
        if problem.code != "game_not_found":
            raise
        return None


def _require_new_offer(tables: Tables, table: Table, viewer: Viewer) -> None:
    gone = any(seat.left or seat.forgotten for seat in table.seats)
    if gone and table.settings["managed"] and not viewer.host:  # A bot would get that seat.
        raise ask_the_app("A player has left, so you cannot ask for a rematch")
    limit = series.LONGEST if viewer.host else series.LONGEST_FOR_PLAYERS
    if 1 + sum(1 for _ in series.others(tables, table)) >= limit:
        detail = f"Rematches can link {limit} games, and no more. Create a new game."
        raise Problem("too_many_events", detail, params={"limit": limit})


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
    options = table.origin.options
    if table.started:  # Else players could pick who starts, by calling rematches off.
        options = table.origin.rules.rematch_options(options, len(table.seats))
    origin = replace(
        table.origin,
        # In the same bucket, one script can write both games.
        id=keys.new_game_id(keys.bucket_of(table.origin.id)),
        options=options,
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
