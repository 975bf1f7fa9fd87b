"""What moves would be worth, or why they would be refused. Nothing is stored."""

from collections.abc import Sequence

from signalbox_rules import Action, IllegalAction, InvalidInput

from ..model.table import Table
from ..pacing import paced
from ..problems import from_rules, invalid
from ..shapes.games import PreviewAnswer
from .access import Caller, require_seat
from .stages import require_playing

MOST_PREVIEWS = 500
MOST_UNKNOWN = 20  # To suggest the nearest ids costs as much as a hundred previews.


def preview(table: Table, caller: Caller, actions: Sequence[object]) -> list[PreviewAnswer]:
    seat = require_seat(table, caller)
    if table.status == "waiting":  # The deal is still a secret.
        require_playing(table)
    moves = [_read(table, action, index) for index, action in enumerate(actions)]
    answers: dict[Action, PreviewAnswer] = {}
    unknown = 0
    for move in paced(dict.fromkeys(moves)):
        answers[move] = answer = _answer(table, seat, move)
        unknown += "refused" in answer and "suggestions" in answer["refused"]["params"]
        if unknown > MOST_UNKNOWN:
            detail = f"At most {MOST_UNKNOWN} actions may name an id that is not on the board."
            raise invalid(f"/actions/{moves.index(move)}", detail)
    return [answers[move] for move in moves]


def _read(table: Table, action: object, index: int) -> Action:
    try:
        return table.origin.rules.read_action(action)
    except InvalidInput as error:
        raise from_rules(error, f"/actions/{index}") from None


def _answer(table: Table, seat: int, move: Action) -> PreviewAnswer:
    if table.outcome:  # The rules do not know of a game that was ended early.
        return {"refused": {"code": "game_over", "detail": "The game is over.", "params": {}}}
    try:
        return table.game.preview(seat, move)
    except IllegalAction as error:
        return {"refused": {"code": error.code, "detail": error.detail, "params": error.params}}
