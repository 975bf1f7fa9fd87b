"""What a seat's token may do in a managed game: play, and nothing else.

These are lists of operation ids, so a new route is shut until it is named here.
"""

from ..problems import Problem
from ..store.tables import Tables
from .access import Caller, recognise

_ALWAYS = frozenset(("get_game", "get_events", "get_picture", "get_record", "act", "preview"))
_FOR_ITS_OWN_SEAT = frozenset(("ready_seat", "resign_seat", "leave_seat"))
_WITH_THE_SETTING = {"get_hint": "hints", "take_back": "takebacks", "rematch": "rematch"}


def admit(tables: Tables, game_id: str, caller: Caller, operation: str, seat: int | None) -> None:
    """Runs before every route of a game. `seat` is the one in its path, if any."""
    if caller.token is None or operation in _ALWAYS:
        return
    if (known := tables.cached(game_id)) and not known.settings["managed"]:
        return
    table = tables.load(game_id)
    viewer = recognise(table, caller)
    if not table.settings["managed"] or viewer.host or viewer.seat is None:
        return
    turned_on = operation in _WITH_THE_SETTING and table.settings.get(_WITH_THE_SETTING[operation])
    if not (turned_on or operation in _FOR_ITS_OWN_SEAT) or seat not in (None, viewer.seat):
        raise ask_the_app("A player cannot do this")


def ask_the_app(what: str) -> Problem:
    return Problem("forbidden", f"{what} in a managed game. Ask the app that runs it.")
