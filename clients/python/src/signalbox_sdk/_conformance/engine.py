"""An engine as a referee: a program that answers one JSON object a line."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from .engine_process import NoLine
from .expectations import Failure, during, of_kind, require, show
from .referee import VIEW_PARTS, Answer, Broken, Json, Match

ANY_SEED = "conformance"


def _number(text: str) -> float:
    """Godot and Gson write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(parse_float=_number)


class EngineReferee:
    def __init__(self, exchange: Callable[[bytes], bytes]) -> None:
        self._exchange = exchange
        self.broken = False

    def probe(self) -> None:
        """An engine that does not start fails its first case, which then says why."""

    def delete_all(self) -> None:
        """An engine holds one game, which the next replaces."""

    def board(self, ruleset: str) -> Json:
        reply = self.ask({"op": "board", "ruleset": ruleset}, "board")
        _expect_code(_answer("board", reply), None)
        return of_kind("the board", dict, reply["board"])

    def start(self, game: Mapping[str, Any]) -> Match:
        match, answer = self._open(game)
        _expect_code(answer, None)
        return match

    def expect_no_game(self, game: Mapping[str, Any], code: str) -> None:
        _expect_code(self._open(game)[1], code)

    def _open(self, game: Mapping[str, Any]) -> tuple[Match, Answer]:
        """The match, and the first refusal on the way to its position if there is one."""
        seed, match = game.get("seed"), _EngineMatch(self, len(game["seats"]))
        request = {
            "op": "new",
            "ruleset": game["ruleset"],
            "seats": match.seats,
            "seed": ANY_SEED if seed is None else seed,
            "options": game.get("options"),
            "setup": game.get("setup"),
        }
        answer = _answer("new", self.ask(request))
        for number, move in enumerate(game.get("actions") or (), 1):
            if answer.code is not None:
                break
            with during(f"creating the game, at number {number} of its actions"):
                answer = match.apply(move["seat"], move["action"])
            if answer.code is not None:
                subject = f"the reply to number {number} of the game's actions, {show(move)}"
                answer = replace(answer, subject=subject)
        return match, answer

    def ask(self, request: Json, *parts: str) -> Json:
        """A refusal, or a reply with these parts. After anything else, no line can be trusted."""
        subject = f'the reply to "{request["op"]}"'
        try:
            line = self._exchange(json.dumps(request).encode())
        except NoLine as error:
            self.broken = True
            raise Broken(subject, "a line of JSON", str(error)) from None
        try:
            reply = _DECODER.decode(line.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            expected = "one JSON object on a line, in UTF-8; logs belong on standard error"
        elif isinstance(reply.get("error"), str) or all(part in reply for part in parts):
            return reply
        else:
            expected = f"an object with {', '.join(map(show, parts))}"
        self.broken = True
        raise Broken(subject, expected, line[:300].decode("utf-8", "replace").strip() or "a blank")


class _EngineMatch(Match):
    def __init__(self, engine: EngineReferee, seats: int) -> None:
        super().__init__(seats)
        self._engine = engine
        self._moved: Json = {}
        self._replies: dict[int | None, Json] = {}

    def event(self, seat: int) -> Json:
        return of_kind("event", dict, self._moved["event"])

    def private_effects(self, seat: int) -> Any:
        lists = of_kind("private_effects", list, self._moved["private_effects"])
        require(len(lists) == self.seats, "private_effects", "a list for each seat", lists)
        return lists[seat]

    def whole_view(self, seat: int | None) -> Json:
        self.view(seat)
        return self._replies[seat]

    def whole_event(self, seat: int | None) -> Json:
        private = [] if seat is None else self.private_effects(seat)
        return {"event": self._moved["event"], "private_effects": private}

    def progress(self, seat: int) -> Json:
        reply = self._engine.ask({"op": "progress", "seat": seat}, "progress")
        _expect_code(_answer("progress", reply), None)
        return of_kind("progress", dict, reply["progress"])

    def previews(self, seat: int, actions: list[Json]) -> list[Any]:
        reply = self._engine.ask({"op": "preview", "seat": seat, "actions": actions}, "previews")
        _expect_code(_answer("preview", reply), None)
        return of_kind("previews", list, reply["previews"])

    def _fetch_view(self, seat: int | None) -> Json:
        view = self._engine.ask({"op": "view", "seat": seat}, *VIEW_PARTS)
        _expect_code(_answer("view", view), None)
        self._replies[seat] = view
        return {part: view[part] for part in VIEW_PARTS}

    def _send(self, seat: int, action: object) -> Answer:
        request = {"op": "apply", "seat": seat, "action": action}
        reply = self._engine.ask(request, "event", "private_effects")
        answer = _answer("apply", reply)
        if answer.code is None:
            self._moved = reply
        return answer

    def _spell(self, code: str | None) -> str:
        return _spell(code)


def _answer(op: str, reply: Json) -> Answer:
    subject, code = f'the reply to "{op}"', reply.get("error")
    if not isinstance(code, str):
        whole = {key: part for key, part in reply.items() if key != "private_effects"}
        return Answer(subject, _spell(None), None, {}, whole)
    detail = f" {show(reply['detail'])}" if "detail" in reply else ""
    params = of_kind(f"params in {subject}", dict, reply.get("params") or {})
    return Answer(subject, _spell(code[:80]) + detail, code, params, reply)


def _spell(code: str | None) -> str:
    return "accepted" if code is None else f"refused with {code}"


def _expect_code(answer: Answer, code: str | None) -> None:
    if answer.code != code:
        raise Failure(answer.subject, _spell(code), answer.summary).about(code, answer.code)
