"""Games that several protocol checks start from, and steps that they share."""

import re
import secrets
from typing import Any
from urllib.parse import quote

from ..expectations import Failure, Skip, expect
from ..games import Games, Table, token_in
from ..replies import Reply, parse

PASS = {"type": "pass"}
ADA, BEN, OPEN = {"name": "Ada"}, {"name": "Ben"}, {"open": True}
CLEO, BOT = {"name": "Cleo"}, {"bot": "greedy"}
# So that a check means the same with an API key as without one.
UNMANAGED = {"managed": False}
STREAM = {"Accept": "text/event-stream"}
_MOST_PAGES = 20

_SYMBOLS = ("circle", "triangle", "square", "pentagon", "joker")
# With the underground cards on top, a round has five turns.
_DECK = [
    *(f"{kind}_{symbol}" for kind in ("underground", "street") for symbol in _SYMBOLS),
    "switch",
]
SHORT_GAME: dict[str, Any] = {"pencils": ["purple", "blue", "pink", "green"], "decks": [_DECK] * 4}
TURNS = 20
# In SHORT_GAME, seat 0 starts at C6 with a circle.
DRAW = {"type": "draw", "from": "C6", "to": "E6"}
NO_SUCH_SECTION = {"type": "draw", "from": "C6", "to": "J1"}


def london(*seats: dict[str, Any], **fields: object) -> dict[str, Any]:
    return {"ruleset": "london", "seats": list(seats or [ADA]), **UNMANAGED, **fields}


def europe(*seats: dict[str, Any], **fields: object) -> dict[str, Any]:
    return {"ruleset": "europe", "seats": list(seats or [ADA, BEN]), **UNMANAGED, **fields}


def passes(turns: int, seats: int = 1) -> list[dict[str, Any]]:
    return [{"seat": seat, "action": PASS} for _ in range(turns) for seat in range(seats)]


def last_turn(games: Games) -> Table:
    """A solo game that one more pass ends."""
    return games.create(london(setup=SHORT_GAME, actions=passes(TURNS - 1)))


def finish(table: Table, seats: int = 1) -> Reply:
    """Passes to the end of a London game, however it was dealt. Gives the last answer."""
    for _ in range(40):
        for seat in range(seats):
            reply = table.act(seat, PASS).accepted()
        if reply.get("status") == "finished":
            break
    expect("status after at most 40 turns", "finished", reply.get("status"))
    return reply


def any_move(view: Reply) -> dict[str, Any]:
    """A section if one can be drawn, so that the result depends on the deal."""
    return next((a for a in view.objects("you", "legal_actions") if a != PASS), PASS)


def keep_tickets(table: Table) -> None:
    """Takes a Europe game of two past its opening."""
    for seat in (0, 1):
        table.act(seat, table.view(seat).need(dict, "you", "legal_actions", 0)).accepted()


def join(table: Table, name: str = "Cleo") -> str:
    """Takes an open seat and gives its token."""
    reply = table.post("/join", {"invite": table.invite, "name": name})
    return token_in(reply.accepted(201), "token")


def expect_version(table: Table, version: int) -> None:
    expect("version", version, table.view().get("version"))


def resign(table: Table, seat: int) -> Reply:
    return table.post(f"/seats/{seat}/resign", token=table.token(seat)).accepted()


def last_event(table: Table) -> dict[str, Any]:
    after = table.view().need(int, "version") - 1
    return table.get(f"/events?after={after}").accepted().need(dict, "events", 0)


def need_api_key(games: Games) -> None:
    if games.server.api_key is None:
        raise Skip("needs --api-key")


def new_user() -> dict[str, str]:
    """An `external_id` that no other run has."""
    return {"external_id": f"conformance-{secrets.token_hex(8)}"}


def listed(games: Games, query: str) -> list[object]:
    """The ids on all pages of the API key's list."""
    ids: list[object] = []
    cursor = ""
    for _ in range(_MOST_PAGES):
        path = f"/v1/games?{query}{cursor}"
        page = games.server.send("GET", path, headers=games.server.key_header).accepted()
        ids += [game.get("id") for game in page.objects("games")]
        if page.get("next") is None:
            return ids
        cursor = "&cursor=" + quote(page.need(str, "next"), safe="", errors="replace")
    raise Failure("the list of games", "a last page", f"more than {_MOST_PAGES} pages")


def read_stream(
    table: Table,
    suffix: str,
    count: int,
    token: str | None = None,
    headers: dict[str, str] | None = None,
) -> list[dict[str, Any]]:
    """A stream's messages, as soon as it has sent that many."""
    reply = table.get(
        suffix,
        token,
        headers=STREAM | (headers or {}),
        until=lambda content: len(messages_in(content)) >= count,
    ).accepted()
    expect("Content-Type", "text/event-stream", reply.media_type)
    return messages_in(reply.content)


def messages_in(content: bytes) -> list[dict[str, Any]]:
    """The complete messages of a stream so far, less comments and bare `retry` fields."""
    text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", "replace"))
    messages = []
    for block in text.split("\n\n")[:-1]:
        fields = re.findall(r"^(id|event|data): ?(.*)$", block, re.MULTILINE)
        if data := [value for name, value in fields if name == "data"]:
            messages.append({"event": "message"} | dict(fields) | {"data": parse("\n".join(data))})
    return messages
