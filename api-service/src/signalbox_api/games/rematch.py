"""A rematch: the same table with a new deal, which starts once every human seat has asked."""

from dataclasses import replace

from .. import clock
from ..model.change import Change
from ..model.table import Table
from ..problems import Problem
from ..store import keys
from ..store.tables import Tables
from .access import Caller, require_member
from .creating import new_seed
from .tokens import Receipt
from .writing import Decision, write


def ask_for_rematch(
    tables: Tables, game_id: str, caller: Caller, receipt: Receipt | None
) -> tuple[Table, bool]:
    """The rematch, and whether the request was a repeat."""

    def decide(table: Table) -> Decision:
        viewer = require_member(table, caller)
        if table.status != "finished":
            raise Problem("game_not_finished", "A rematch has to wait until this game is over.")
        asking = [
            number
            for number, seat in enumerate(table.seats)
            if number == viewer.seat or (viewer.seat is None and not seat.joined)
        ]
        old = Change(table)
        if table.rematch_id is None:
            new = Change(_lay_rematch(table, asking))
            old.notice("rematch_offered", viewer.seat, rematch_id=new.table.origin.id)
        else:
            new = Change(tables.load(table.rematch_id))
            for number in asking:
                if not new.table.seats[number].ready:
                    new.notice("seat_ready", number)
        return Decision([old, new])

    written = write(tables, game_id, receipt, decide)
    assert written.table.rematch_id is not None
    return tables.load(written.table.rematch_id), written.replayed


def _lay_rematch(table: Table, asking: list[int]) -> Table:
    origin = replace(
        table.origin,
        # In the same bucket, one script can write both games.
        id=keys.new_game_id(keys.bucket_of(table.origin.id)),
        seed=new_seed(),
        seed_given=False,
        setup=None,
        seats=tuple(
            replace(seat, ready=seat.bot is not None or number in asking, tokens_replaced=0)
            for number, seat in enumerate(table.seats)
        ),
        invite=table.invite,
        mark=None,
        created_at=clock.now(),
    )
    return Table.lay(origin, origin.deal())
