"""Does what is due in one game, such as a bot's move."""

from .. import clock
from ..bots.thinkers import Thinkers
from ..games.due import play_what_is_due
from ..games.writing import commit
from ..model.change import Change
from ..store.tables import Tables


def play_turn(tables: Tables, thinkers: Thinkers, game_id: str) -> None:
    """Safe to run twice at once: only one write can follow a given state of the game."""
    table = tables.load(game_id)
    change = Change(table, clock.now())
    play_what_is_due(change, thinkers)
    if change.entries or change.unlogged:
        commit(tables, [change])  # A write that came first has queued the job again.
    else:
        tables.reschedule(table)
