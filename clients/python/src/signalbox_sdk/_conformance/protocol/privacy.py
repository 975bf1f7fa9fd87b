"""Games without spectators, and erasing a player."""

import secrets

from ..expectations import during, expect, require
from ..games import Games, Table
from .fixtures import (
    ADA,
    BEN,
    OPEN,
    PASS,
    STREAM,
    join,
    listed,
    london,
    need_api_key,
    new_user,
    passes,
    resign,
)


def no_spectators(games: Games) -> None:
    """With `spectators: false`, every read needs a credential of the game."""
    table = games.create(london(spectators=False))
    table.post("/abort", token=table.host).accepted()
    for path in ("", "?version=0", "/events", "/board.svg", "/record"):
        with during(f"reading {path or 'the game'}"):
            table.get(path).refused("invalid_token")
            table.get(path, table.token(0)).accepted()
    for path in ("", "/events"):
        with during(f"following {path or 'the game'}"):
            table.get(path, headers=STREAM).refused("invalid_token")


def forget(games: Games) -> None:
    """A forgotten seat resigns, its token stops, and its names are gone, from the past too."""
    table, names = games.create(london(ADA, OPEN)), [_new_name(), _new_name()]
    token = join(table, names[0])
    table.post("/seats/1/rename", {"name": names[1]}, token).accepted()
    table.post("/seats/1/forget", token=table.token(0)).refused("forbidden")
    reply = table.post("/seats/1/forget", token=token).accepted()
    expect("outcome", {"reason": "forfeit", "ranks": [1, 2]}, reply.get("outcome"))
    table.get(token=token).refused("invalid_token")
    _expect_erased(table, names, "?version=1", "?version=2", "/record", "/board.svg?seat=1")


def forget_after_leaving(games: Games) -> None:
    """A seat can be forgotten after it was left, and after the game."""
    name = _new_name()
    table = games.create(london(ADA, {"name": name}))
    table.post("/seats/1/leave", token=table.token(1)).accepted()
    table.post("/abort", token=table.host).accepted()
    reply = table.post("/seats/1/forget", token=table.host).accepted()
    expect("outcome", {"reason": "aborted"}, reply.get("outcome"))
    _expect_erased(table, [name], "?version=0", "/record", "/board.svg?seat=1")


def forget_reaches_the_rematch(games: Games) -> None:
    """A name that is erased from a game also leaves the rematch that copied it."""
    name = _new_name()
    table = games.create(london(ADA, {"name": name}))
    resign(table, 1)
    for seat in (0, 1):
        second = games.rematch(table, table.token(seat))
    resign(second, 0)
    table.post("/seats/1/forget", token=table.host).accepted()
    _expect_erased(second, [name], "?version=0", "/record")


def forget_a_user(games: Games) -> None:
    """A key finds and erases a user who declined, and spares the seat's later occupant."""
    need_api_key(games)
    user, name = new_user(), _new_name()
    table = games.create(london(ADA, {"name": name, "ready": False} | user, OPEN))
    table.post("/seats/1/leave", token=table.token(1)).accepted()
    token = join(table, BEN["name"])
    join(table)
    query = f"external_id={user['external_id']}&include_left=true"
    expect("the user's games", [table.id], listed(games, query))
    table.post("/forget", user, headers=games.server.key_header).accepted()
    expect("the user's games", [], listed(games, query))
    _expect_erased(table, [name, *user.values()], "?version=0")
    reply = table.post("/actions", {"action": PASS}, token).accepted()
    expect("the later occupant", BEN | {"forfeited": None}, reply.get("seats", 1))


def actions_fix_the_deal(games: Games) -> None:
    """A creator who gives `actions` could retry until the deal suits, so `deal.fixed` is true."""
    table = games.create(london(ADA, BEN, actions=passes(1)))
    expect("deal", {"fixed": True}, table.view().get("deal"))


def _new_name() -> str:
    return f"Eve{secrets.token_hex(4)}"


def _expect_erased(table: Table, texts: list[str], *paths: str) -> None:
    for path in ("", "/events", *paths):
        reply = table.get(path, table.host).accepted()
        found = [text for text in texts if text in reply.text]
        require(not found, f"the answer to {reply.request}", "no trace of the player", found)
