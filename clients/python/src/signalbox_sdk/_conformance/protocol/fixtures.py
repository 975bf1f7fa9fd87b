"""Games that several protocol checks start from."""

from typing import Any

from ..expectations import expect
from ..games import Games, Table, token_in
from ..replies import Reply

PASS = {"type": "pass"}
ADA, BEN, OPEN = {"name": "Ada"}, {"name": "Ben"}, {"open": True}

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
    return {"ruleset": "london", "seats": list(seats or [ADA]), **fields}


def europe(*seats: dict[str, Any], **fields: object) -> dict[str, Any]:
    return {"ruleset": "europe", "seats": list(seats or [ADA, BEN]), **fields}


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


def join(table: Table, name: str = "Cleo") -> str:
    """Takes an open seat and gives its token."""
    reply = table.post("/join", {"invite": table.invite, "name": name})
    return token_in(reply.accepted(201), "token")


def expect_version(table: Table, version: int) -> None:
    expect("version", version, table.view().get("version"))
