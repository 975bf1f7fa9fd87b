"""The rules as a process that answers one JSON object a line: `python -m signalbox_rules.engine`.

It is the reference for `signalbox conformance --engine` and `signalbox compare`.
"""

import json
import sys
from typing import Any

from . import Game, IllegalAction, InvalidInput, get_ruleset, new_game, to_json_text

__all__: list[str] = []


class _Engine:
    """Holds one game. A `new` that is accepted replaces it."""

    def __init__(self) -> None:
        self._game: Game | None = None

    def answer(self, line: bytes) -> str:
        try:
            return self._reply(_read(line))
        except IllegalAction as refusal:
            reply = {"error": refusal.code, "params": refusal.params, "detail": str(refusal)}
        except InvalidInput as error:
            reply = {"error": "invalid_request", "params": {}, "detail": str(error)}
        return json.dumps(reply)

    def _reply(self, request: dict[str, Any]) -> str:
        op: Any = request.get("op")
        ruleset: Any = request.get("ruleset")
        if op == "board":
            return json.dumps({"board": get_ruleset(ruleset).board()})
        if op == "new":
            self._game = new_game(ruleset, *map(request.get, ("seats", "seed", "options", "setup")))
            return "{}"
        if op not in ("apply", "view", "progress", "preview"):
            raise InvalidInput("/op", "Must be one of board, new, apply, view, progress, preview.")
        if self._game is None:
            raise InvalidInput("/op", 'There is no game yet: send "new" first.')
        seat: Any = request.get("seat")
        if op == "view":
            return _view(self._game, seat)
        if op == "progress":
            return json.dumps({"progress": self._game.progress(seat)})
        if op == "preview":
            if not isinstance(actions := request.get("actions"), list):
                raise InvalidInput("/actions", "Must be a list of actions.")
            return json.dumps({"previews": [_preview(self._game, seat, each) for each in actions]})
        action: Any = request.get("action")
        game = self._game = self._game.apply(seat, action)
        private = [game.private_effects(each) for each in range(game.seats)]
        return json.dumps({"event": game.last_event, "private_effects": private})


def _read(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InvalidInput("", f"The line is not JSON: {error}.") from None
    if not isinstance(request, dict):
        raise InvalidInput("", "A request must be an object.")
    return request


def _preview(game: Game, seat: int, action: Any) -> Any:
    try:
        return game.preview(seat, action)
    except IllegalAction as error:
        return {"refused": {"code": error.code, "detail": error.detail, "params": error.params}}


def _view(game: Game, seat: int | None) -> str:
    view = json.dumps({"state": game.view(seat), "to_act": game.to_act, "result": game.result})
    # A turn can have hundreds of actions, and each already has its text.
    actions = to_json_text([] if seat is None else game.legal_actions(seat))
    return f'{view[:-1]}, "legal_actions": {actions}}}'


def _main() -> None:
    engine = _Engine()
    for line in sys.stdin.buffer:
        if line.strip():
            print(engine.answer(line), flush=True)


if __name__ == "__main__":
    _main()
