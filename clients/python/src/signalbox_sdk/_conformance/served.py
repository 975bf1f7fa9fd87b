"""A server as a referee."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from .expectations import of_kind, require
from .games import Games, Table
from .referee import Answer, Json, Match
from .replies import Reply, status_of

# Times are left out of a view, as a read may renew an expiry.
_POSITION = ("version", "status", "to_act", "state", "result")


class ServerReferee(Games):
    def board(self, ruleset: str) -> Json:
        reply = self.server.send("GET", f"/v1/rulesets/{quote(ruleset, safe='')}")
        return reply.accepted().need(dict, "board")

    def start(self, game: Mapping[str, Any]) -> Match:
        return _ServedMatch(self.create(game), len(game["seats"]))

    def expect_no_game(self, game: Mapping[str, Any], code: str) -> None:
        self.try_create(game).refused(code)


class _ServedMatch(Match):
    def __init__(self, table: Table, seats: int) -> None:
        super().__init__(seats)
        self._table = table
        self._moved = table.created
        self._events: dict[int, Json] = {}

    def event(self, seat: int) -> Json:
        event = self._logged(seat)
        return {key: event[key] for key in ("seat", "action", "effects") if key in event}

    def private_effects(self, seat: int) -> Any:
        return self._logged(seat).get("private_effects", [])

    def _logged(self, seat: int) -> Json:
        if seat not in self._events:
            after = self._moved.need(int, "version") - 1
            reply = self._table.get(f"/events?after={after}", self._table.token(seat))
            events = reply.accepted().objects("events")
            require(events, f"the answer to {reply.request}", "the action's event", events)
            self._events[seat] = events[0]
        return self._events[seat]

    def _fetch_view(self, seat: int | None) -> Json:
        return _view(self._table.view(seat))

    def _send(self, seat: int, action: object) -> Answer:
        reply = self._table.act(seat, action)
        subject, code = f"the answer to {reply.request}", reply.get("code")
        if reply.status == 200:
            self._moved, self._events, self._views[seat] = reply, {}, _view(reply)
            return Answer(subject, reply.summary(), None, {})
        if not isinstance(code, str) or reply.status != status_of(code):
            # No refusal has an empty code, so this answer fails whatever was expected.
            return Answer(subject, reply.summary(), "", {})
        params = of_kind(f"params in {subject}", dict, reply.json.get("params", {}))
        return Answer(subject, reply.summary(), code, params)

    def _spell(self, code: str | None) -> str:
        return "200" if code is None else f"{status_of(code)} {code}"


def _view(reply: Reply) -> Json:
    game = reply.need(dict)
    view = {part: game[part] for part in _POSITION if part in game}
    if isinstance(you := game.get("you"), dict):
        view |= {part: you[part] for part in ("legal_actions", "decision") if part in you}
    return view
