"""The games that a run makes on the server, all of which it deletes again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

from .expectations import Failure, require
from .replies import Reply
from .server import HEADER_VALUE, NoAnswer, Server, new_key


class KeyRefused(Exception):
    """The server lets this run create no games."""


@dataclass(frozen=True)
class Table:
    """One game, with the credentials that its creator was given."""

    server: Server
    created: Reply
    id: str

    @property
    def host(self) -> str:
        return token_in(self.created, "tokens", "host")

    @property
    def invite(self) -> str:
        return self.created.need(str, "tokens", "invite")

    def token(self, seat: int) -> str:
        return token_in(self.created, "tokens", "seats", seat)

    def get(self, suffix: str = "", token: str | None = None, **options: Any) -> Reply:
        return self.server.send("GET", _path(self.id) + suffix, token=token, **options)

    def post(
        self, suffix: str, body: object = None, token: str | None = None, **options: Any
    ) -> Reply:
        """Sends a fresh idempotency key unless given one, so that the request can be repeated."""
        options.setdefault("key", new_key())
        return self.server.send("POST", _path(self.id) + suffix, body, token=token, **options)

    def delete(self, token: str | None) -> Reply:
        return self.server.send("DELETE", _path(self.id), token=token)

    def view(self, seat: int | None = None) -> Reply:
        """The game as a seat sees it or, for None, as anyone does."""
        return self.get(token=None if seat is None else self.token(seat)).accepted()

    def act(self, seat: int, action: object, *, key: str | None = None, **fields: object) -> Reply:
        body = {"action": action, **fields}
        return self.post("/actions", body, self.token(seat), key=key or new_key())


class Games:
    """Creates games and remembers them until `delete_all`."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._lost = 0
        self._hosts: dict[str, str] = {}
        self._unanswered: tuple[object, str, Mapping[str, str]] | None = None

    @property
    def left_behind(self) -> int:
        """How many of these games are still on the server."""
        return self._lost + len(self._hosts)

    def probe(self) -> None:
        self.server.probe()

    def create(self, body: Mapping[str, Any], key: str | None = None) -> Table:
        reply = self.try_create(body, key)
        return Table(self.server, reply, reply.accepted(201).need(str, "game", "id"))

    def try_create(
        self, body: object, key: str | None = None, headers: Mapping[str, str] | None = None
    ) -> Reply:
        """A create that may be refused. If it is wrongly accepted, its game is deleted too."""
        headers = headers or {}
        reply = self._send_create(body, key or new_key(), {**self.server.key_header, **headers})
        if reply.get("code") == "invalid_api_key" and "X-API-Key" not in headers:
            raise KeyRefused
        return reply

    def _send_create(self, body: object, key: str, headers: Mapping[str, str]) -> Reply:
        self._unanswered = body, key, headers
        reply = self.server.send("POST", "/v1/games", body, key=key, headers=headers)
        if reply.status < 300:
            try:
                self._hosts[reply.need(str, "game", "id")] = token_in(reply, "tokens", "host")
            except Failure:
                self._lost += 1
        self._unanswered = None
        return reply

    def rematch(self, table: Table, token: str) -> Table:
        """Asks for a rematch, which answers to the same tokens."""
        game_id = table.post("/rematch", token=token).accepted().need(str, "game", "id")
        self._hosts[game_id] = table.host
        return replace(table, id=game_id)

    def replace_host_token(self, table: Table) -> str:
        """Gives the new token, with which the game will be deleted."""
        token = token_in(table.post("/host/token", token=table.host).accepted(), "token")
        self._hosts[table.id] = token
        return token

    def delete_all(self) -> None:
        """Safe to call again after an interruption."""
        if self._unanswered is not None:
            # The game may exist all the same. Repeating the create gives its id and token.
            with suppress(NoAnswer):
                self._send_create(*self._unanswered)
            self._unanswered = None
        for game_id, host in list(self._hosts.items()):
            if not self._delete(game_id, host):
                self._lost += 1
            del self._hosts[game_id]

    def _delete(self, game_id: str, host: str) -> bool:
        try:
            reply = self.server.send("DELETE", _path(game_id), token=host)
        except NoAnswer:
            return False
        return reply.status < 300 or reply.get("code") == "game_not_found"


def token_in(reply: Reply, *path: str | int) -> str:
    """The token at this path of the reply, which must be fit for a header."""
    token = reply.need(str, *path)
    subject = f"{'.'.join(map(str, path))} in the answer to {reply.request}"
    require(HEADER_VALUE.fullmatch(token), subject, "a token of visible ASCII characters", token)
    return token


def _path(game_id: str) -> str:
    # Whatever a server calls an id stays one segment of the path, even "..".
    return "/v1/games/" + quote(game_id[:1000], safe="", errors="replace").replace(".", "%2E")
