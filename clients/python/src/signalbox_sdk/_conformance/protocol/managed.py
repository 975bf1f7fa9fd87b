"""Games that an API key creates, in which a seat's token can only play."""

from typing import Any

from ..expectations import during, expect
from ..games import Games, Table, token_in
from .fixtures import ADA, BEN, BOT, OPEN, PASS, london, need_api_key, resign

_SHUT_TO_A_SEAT: dict[str, Any] = {
    "/seats/0/forget": None,
    "/seats/0/rename": BEN,
    "/seats/0/token": None,
    "/seats/1/bot": BOT,
    "/seats/1/leave": None,
    "/seats/1/resign": None,
    "/invite": None,
    "/host/token": None,
    "/abort": None,
    "/rematch": None,
}


def by_default_with_a_key(games: Games) -> None:
    """A game that is made with a key is managed, with no spectators, hints or rematch."""
    table = _create(games, ADA)
    settings = {"managed": True, "spectators": False, "hints": False, "rematch": False}
    expect("game", settings, table.view(0).json)
    table.get().refused("invalid_token")
    table.get("/hint", table.token(0)).refused("forbidden")
    expect("managed, when it is turned off", False, games.create(london()).view().get("managed"))


def seat_can_only_play(games: Games) -> None:
    """Before, in and after play, a seat's token can change nothing but its own moves and defeat."""
    table = _create(games, ADA, BEN | {"ready": False})
    _expect_shut(table, "before the start")
    table.post("/seats/1/ready", token=table.token(1)).accepted()
    table.act(0, PASS).accepted()
    _expect_shut(table, "in play")
    resign(table, 0)
    _expect_shut(table, "after the end")
    expect("version", 3, table.view(0).get("version"))


def host_and_key_keep_their_rights(games: Games) -> None:
    """The host's token and the key still rename a seat and replace its token."""
    table = _create(games, ADA, BEN)
    table.post("/seats/0/rename", {"name": "Eve"}, table.host).accepted()
    token = token_in(
        table.post("/seats/0/token", headers=games.server.key_header).accepted(), "token"
    )
    expect("seats", [{"name": "Eve"}, BEN], table.get(token=token).accepted().get("seats"))


def join_needs_the_key(games: Games) -> None:
    """The invite alone takes no seat."""
    table = _create(games, ADA, OPEN)
    guest = {"invite": table.invite} | BEN
    table.post("/join", guest).refused("invalid_api_key", "forbidden")
    table.post("/join", guest, headers=games.server.key_header).accepted(201)


def leaving_resigns(games: Games) -> None:
    """A seat that leaves in play has resigned, though there is no clock."""
    table = _create(games, ADA, BEN)
    reply = table.post("/seats/0/leave", token=table.token(0)).accepted()
    expect("outcome", {"reason": "forfeit", "ranks": [2, 1]}, reply.get("outcome"))


def timeouts_forfeit(games: Games) -> None:
    """With `turn_seconds`, three timeouts in a row forfeit by default, and 0 says never."""
    for given, limit in ((None, 3), (0, None)):
        table = _create(games, ADA, turn_seconds=600, forfeit_after_timeouts=given)
        for _ in range(3):
            game = table.post("/seats/0/timeout", headers=games.server.key_header).accepted()
        forfeited = "timed_out" if limit else None
        with during(f"timing out three times, with forfeit_after_timeouts {given}"):
            expect("seats", [{"forfeited": forfeited}], game.get("seats"))


def what_is_turned_on(games: Games) -> None:
    """A seat has hints and a rematch where they were turned on, and the rematch is managed too."""
    table = _create(games, ADA, BEN, hints=True, rematch=True)
    table.get("/hint", table.token(0)).accepted()
    resign(table, 0)
    second = games.rematch(table, table.token(0))
    expect("managed in the rematch", True, second.view(0).get("managed"))
    second.post("/seats/1/bot", BOT, table.token(0)).refused("forbidden")


def _create(games: Games, *seats: dict[str, Any], **fields: object) -> Table:
    need_api_key(games)
    body = london(*seats, **fields)
    del body["managed"]
    return games.create(body)


def _expect_shut(table: Table, stage: str) -> None:
    with during(f"trying a seat's token {stage}"):
        for route, body in _SHUT_TO_A_SEAT.items():
            table.post(route, body, table.token(0)).refused("forbidden")
