"""Seats that must agree, bots for those who do not, names, devices, and who is in a rematch."""

from ..expectations import during, expect, require
from ..games import Games, Table, token_in
from .fixtures import ADA, BEN, BOT, CLEO, OPEN, PASS, join, london, need_api_key, new_user, resign

_INVITED = {"ready": False}
_KEEP = {"keep_others": True}


def accept(games: Games) -> None:
    """A game waits for each seat that was created as not ready, the host's own too."""
    table = games.create(london(ADA | _INVITED, BEN | _INVITED))
    table.act(0, PASS).refused("game_not_started")
    table.post("/seats/1/ready", token=table.token(0)).refused("forbidden")
    for seat, status in ((1, "waiting"), (0, "playing")):
        reply = table.post(f"/seats/{seat}/ready", token=table.token(seat)).accepted()
        expect("status", status, reply.get("status"))
        expect(f"seats[{seat}].ready", True, reply.get("seats", seat, "ready"))


def decline(games: Games) -> None:
    """Leaving declines an invitation, and opens the seat."""
    table = games.create(london(ADA, BEN | _INVITED))
    reply = table.post("/seats/1/leave", token=table.token(1)).accepted()
    expect("game", {"status": "waiting", "seats": [ADA, OPEN | {"name": None}]}, reply.json)
    table.post("/seats/1/ready", token=table.token(1)).refused("invalid_token")


def bot_fills_a_seat(games: Games) -> None:
    """Before the start, the host gives a bot a seat that is open or not ready, and no other."""
    table = games.create(london(ADA, OPEN, CLEO | _INVITED))
    table.post("/seats/1/bot", BOT, table.token(0)).refused("forbidden")
    table.post("/seats/0/bot", BOT, table.host).refused("seat_taken")
    table.post("/seats/1/bot", BOT, table.host).accepted()
    reply = table.post("/seats/2/bot", BOT, table.host).accepted()
    expect("game", {"status": "playing", "seats": [ADA, BOT, BOT]}, reply.json)
    table.act(2, PASS).refused("invalid_token")
    table.post("/seats/0/bot", BOT, table.host).refused("game_started")


def rename(games: Games) -> None:
    """A seat changes its own name, and not another's."""
    table, name = games.create(london(ADA, BEN)), {"name": "<b>Zoë</b>"}
    table.post("/seats/1/rename", name, table.token(0)).refused("forbidden")
    reply = table.post("/seats/0/rename", name, table.token(0)).accepted()
    expect("game", {"version": 1, "seats": [name, BEN]}, reply.json)


def five_devices(games: Games) -> None:
    """`keep_others` adds a token, up to five, and a plain replacement ends them all."""
    table = games.create(london())
    tokens = [table.token(0), *(_new_token(table, _KEEP) for _ in range(4))]
    table.post("/seats/0/token", _KEEP, tokens[0]).refused("too_many_tokens")
    for token in tokens:
        expect("you.seat", 0, table.get(token=token).accepted().get("you", "seat"))
    _new_token(table, {})
    for token in tokens:
        table.get(token=token).refused("invalid_token")


def host_keeps_no_key_to_a_guest(games: Games) -> None:
    """The host cannot add a device to a seat that joined, or agree for it."""
    table = games.create(london(ADA | _INVITED, OPEN))
    join(table)
    table.post("/seats/1/token", _KEEP, table.host).refused("forbidden")
    table.post("/seats/1/ready", token=table.host).refused("forbidden")


def one_seat_for_each_user(games: Games) -> None:
    """An `external_id` cannot join a game twice, or be given two seats."""
    need_api_key(games)
    user = new_user()
    table = games.create(london(ADA | user, OPEN))
    body = {"invite": table.invite} | BEN | user
    table.post("/join", body, headers=games.server.key_header).refused("already_joined")
    games.try_create(london(ADA | user, BEN | user)).refused("invalid_request")


def rematch_without_someone(games: Games) -> None:
    """A rematch names its first game, and any seat that is ready may seat a bot in it."""
    table = games.create(london(ADA, BEN))
    resign(table, 1)
    second = games.rematch(table, table.token(0))
    expect("the rematch", {"rematch_of": table.id, "status": "waiting"}, second.view().json)
    reply = second.post("/seats/1/bot", BOT, table.token(0)).accepted()
    expect("the rematch", {"status": "playing", "seats": [ADA, BOT]}, reply.json)


def rematch_leaves_out_who_left(games: Games) -> None:
    """A player who left is not enrolled in the rematch."""
    table = games.create(london(ADA, BEN))
    table.post("/seats/1/leave", token=table.token(1)).accepted()
    resign(table, 0)
    seat = games.rematch(table, table.token(0)).view().need(dict, "seats", 1)
    require(seat.get("name") != BEN["name"], "seat 1 of the rematch", "another name", seat)


def rematch_locks_nobody_out(games: Games) -> None:
    """A token that was replaced in a rematch cannot start it with its player locked out."""
    table = games.create(london(ADA, BEN))
    resign(table, 1)
    second = games.rematch(table, table.token(0))
    second.post("/seats/1/token", token=table.host).accepted()
    table.post("/rematch", token=table.token(1))
    if second.view().get("status") != "waiting":
        with during("reading the rematch that seat 1 has started"):
            second.view(1)


def deleted_rematch_is_replaced(games: Games) -> None:
    """After its rematch is deleted, a game offers a new one."""
    table = games.create(london(ADA, BEN))
    resign(table, 1)
    games.rematch(table, table.token(0)).delete(table.host).accepted(204)
    with during("asking again"):
        games.rematch(table, table.token(0)).view()


def _new_token(table: Table, body: dict[str, bool]) -> str:
    return token_in(table.post("/seats/0/token", body, table.token(0)).accepted(), "token")
