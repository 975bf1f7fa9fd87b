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
# No two games share these. Twins find a port's other such fields by playing again, which is slower.
_UNIQUE = ("id", "at", "created_at", "updated_at", "expires_at")


class ServerReferee(Games):
    def board(self, ruleset: str) -> Json:
        reply = self.server.send("GET", f"/v1/rulesets/{quote(ruleset, safe='')}")
        return reply.accepted().need(dict, "board")

    def start(self, game: Mapping[str, Any]) -> Match:
        # A key's games are closed to the public by default, and cases look at them as the public.
        public = {"spectators": True} if self.server.api_key else {}
        return _ServedMatch(self.create({**public, **game}), len(game["seats"]))

    def expect_no_game(self, game: Mapping[str, Any], code: str) -> None:
        self.try_create(game).refused(code)


class _ServedMatch(Match):
    def __init__(self, table: Table, seats: int) -> None:
        super().__init__(seats)
        self._table = table
        self._moved = table.created
        self._events: dict[int | None, Json] = {}
        self._replies: dict[int | None, Reply] = {}

    def event(self, seat: int) -> Json:
        event = self._logged(seat)
        return {key: event[key] for key in ("seat", "action", "effects") if key in event}

    def private_effects(self, seat: int) -> Any:
        return self._logged(seat).get("private_effects", [])

    def whole_view(self, seat: int | None) -> Json:
        self.view(seat)
        return _shared(self._replies[seat].json)

    def whole_event(self, seat: int | None) -> Json:
        return {"event": _shared(self._logged(seat))}

    def progress(self, seat: int) -> Json:
        reply = self._table.get("?progress=true", self._table.token(seat))
        return reply.accepted().need(dict, "you", "progress")

    def previews(self, seat: int, actions: list[Json]) -> list[Any]:
        reply = self._table.post("/preview", {"actions": actions}, self._table.token(seat))
        return reply.accepted().need(list, "previews")

    def _logged(self, seat: int | None) -> Json:
        if seat not in self._events:
            after = self._moved.need(int, "version") - 1
            token = None if seat is None else self._table.token(seat)
            reply = self._table.get(f"/events?after={after}", token)
            events = reply.accepted().objects("events")
            require(events, f"the answer to {reply.request}", "the action's event", events)
            self._events[seat] = events[0]
        return self._events[seat]

    def _fetch_view(self, seat: int | None) -> Json:
        self._replies[seat] = self._table.view(seat)
        return _view(self._replies[seat])

    def _send(self, seat: int, action: object) -> Answer:
        reply = self._table.act(seat, action)
        subject, code = f"the answer to {reply.request}", reply.get("code")
        if reply.status == 200:
            self._moved, self._events, self._views[seat] = reply, {}, _view(reply)
            self._replies[seat] = reply
            return Answer(subject, reply.summary(), None, {}, {})  # The reply is its view.
        if not isinstance(code, str) or reply.status != status_of(code):
            # No refusal has an empty code, so this answer fails whatever was expected.
            return Answer(subject, reply.summary(), "", {}, {})
        params = of_kind(f"params in {subject}", dict, reply.json.get("params", {}))
        return Answer(subject, reply.summary(), code, params, reply.json)

    def _spell(self, code: str | None) -> str:
        return "200" if code is None else f"{status_of(code)} {code}"


def _shared(body: Json) -> Json:
    return {key: part for key, part in body.items() if key not in _UNIQUE}


def _view(reply: Reply) -> Json:
    game = reply.need(dict)
    view = {part: game[part] for part in _POSITION if part in game}
    if isinstance(you := game.get("you"), dict):
        view |= {part: you[part] for part in ("legal_actions", "decision") if part in you}
    return view
