"""Exporting and judging records."""

from flask import Response

from ...games import records
from ...shapes.games import Record, Verdict
from ..call import Call
from ..operation import Routes
from ..replies import private
from ..schemas import CreateGame
from .games import RECORD_ERRORS

route = Routes("Records")


@route(
    "GET",
    "/v1/games/{game_id}/record",
    {200: Record},
    access="anyone",
    errors=("forbidden", "game_not_finished"),
)
def get_record(call: Call, game_id: str) -> Response:
    """Export a finished game

    A body for creating a game or judging a record. If the host chose the seed, only the host
    gets it.
    """
    return private(records.export(call.service.tables, *call.open_game(game_id)))


@route(
    "POST",
    "/v1/replays",
    {200: Verdict},
    access="creator",
    body=CreateGame(),
    errors=RECORD_ERRORS,
)
def judge_record(call: Call) -> Response:
    """Judge a record

    Nothing is stored. The refusal of the first illegal action has its `action_index`.
    """
    call.key_to_create()
    return private(records.judge(call.body))
