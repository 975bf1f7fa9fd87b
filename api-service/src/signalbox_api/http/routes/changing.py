"""What the routes that change a game share."""

from collections.abc import Callable
from typing import Any

from flask import Response

from ...games.access import Caller, recognise
from ...games.history import table_at
from ...games.views import game_view
from ...games.writing import Extras, Written, write
from ...model.change import Change
from ...shapes.games import Game
from ..call import Call
from ..operation import Handler, Routes
from ..replies import private
from ..schemas import NoBody, ProgressQuery

UseCase = Callable[..., Extras | None]  # takes a Change, a Caller, and its own arguments


def command(route: Routes, path: str, *errors: str, **more: Any) -> Callable[[Handler], Handler]:
    """Declares a POST to a game that takes an Idempotency-Key and answers with the Game."""
    usual = {"access": "member", "body": NoBody(), "query": ProgressQuery(), "idempotent": "key"}
    errors += ("not_found",) if "{seat}" in path else ()
    return route("POST", "/v1/games/{game_id}" + path, {200: Game}, errors=errors, **usual | more)


def change_game(call: Call, game_id: str, use_case: UseCase, *arguments: Any) -> Written:
    def decide(change: Change) -> Extras | None:
        return use_case(change, call.caller, *arguments)

    return write(call.service.tables, game_id, call.caller, call.receipt(), decide)


def changed_game(call: Call, game_id: str, use_case: UseCase, *arguments: Any) -> Response:
    return game_reply(call, change_game(call, game_id, use_case, *arguments))


def game_reply(call: Call, written: Written) -> Response:
    return private(
        view_after(call, written, call.caller, bool(call.query["progress"])), 200, written.replayed
    )


def view_after(call: Call, written: Written, caller: Caller, progress: bool = False) -> Game:
    table, viewer = written.table, recognise(written.table, caller)
    if not table.settings["spectators"] and not viewer.is_member:
        table = table_at(call.service.tables, table, written.memo["version"])
    return game_view(table, viewer, progress=progress)
