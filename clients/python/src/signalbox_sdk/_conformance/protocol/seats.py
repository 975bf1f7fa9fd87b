"""Joining, leaving, bots, time limits and rematches."""

from ..expectations import during, expect
from ..games import Games, Table
from .fixtures import ADA, BEN, OPEN, PASS, SHORT_GAME, TURNS, join, london, passes


def join_by_invite(games: Games) -> None:
    """A game waits for its open seat, starts when that is taken, and is then full."""
    table = games.create(london(ADA, OPEN))
    expect("game", {"status": "waiting", "state": None}, table.view(0).json)
    expect("the open seat's token", None, table.created.get("tokens", "seats", 1))
    table.act(0, PASS).refused("game_not_started")
    token = join(table, "Cleo")
    seats = [ADA, {"name": "Cleo", "open": False, "joined": True}]
    expected = {"status": "playing", "seats": seats, "you": {"seat": 1}}
    expect("game", expected, table.get(token=token).accepted().json)
    table.post("/join", {"invite": table.invite, "name": "Dev"}).refused("game_full")


def replace_invite(games: Games) -> None:
    """Only the host replaces the invite, and the old one then stops working."""
    table = games.create(london(ADA, OPEN))
    table.post("/invite", token=table.token(0)).refused("forbidden")
    invite = table.post("/invite", token=table.host).accepted().need(str, "invite")
    with during("joining with the old invite"):
        table.post("/join", {"invite": table.invite, "name": "Cleo"}).refused("invalid_token")
    with during("joining with the new invite"):
        table.post("/join", {"invite": invite, "name": "Cleo"}).accepted(201)


def leave_before_the_start(games: Games) -> None:
    """A seat that is left before the start opens again, and its token stops working."""
    table = games.create(london(ADA, OPEN, OPEN))
    token = join(table)
    game = table.post("/seats/1/leave", token=token).accepted().json
    expect("game", {"status": "waiting", "seats": [ADA, OPEN, OPEN]}, game)
    table.post("/actions", {"action": PASS}, token).refused("invalid_token")


def leave_during_play(games: Games) -> None:
    """A bot takes over a seat that is left during play."""
    table = games.create(london(ADA, BEN))
    table.post("/seats/1/leave", token=table.token(1)).accepted().need(str, "seats", 1, "bot")
    table.act(1, PASS).refused("invalid_token")
    _await_move(table, seat=1)


def host_cannot_take_a_joined_seat(games: Games) -> None:
    """During play the host manages the seats that it was given, but not one that joined."""
    table = games.create(london(ADA, OPEN))
    join(table)
    table.post("/seats/1/token", token=table.host).refused("forbidden")
    table.post("/seats/1/leave", token=table.host).refused("forbidden")
    table.post("/seats/0/token", token=table.host).accepted()


def bots_move(games: Games) -> None:
    """A bot's seat has no token and moves by itself."""
    table = games.create(london(ADA, {"bot": "greedy"}))
    expect("the bot's token", None, table.created.get("tokens", "seats", 1))
    _await_move(table, seat=1)


def time_limit(games: Games) -> None:
    """When the deadline passes, a move is made for the seat and counts as its decision."""
    table = games.create(london(turn_seconds=1))
    table.created.need(str, "game", "deadline")
    _await_move(table, seat=0)
    table.act(0, PASS, decision=0).refused("stale_decision")


def rematch(games: Games) -> None:
    """All who ask get the same rematch, freshly dealt, which starts when every seat has asked."""
    table = games.create(london(ADA, BEN, setup=SHORT_GAME, actions=passes(TURNS - 1, seats=2)))
    table.post("/rematch", token=table.token(0)).refused("game_not_finished")
    for seat in (0, 1):
        table.act(seat, PASS).accepted()
    second = games.rematch(table, table.token(0))
    expect("the first game's rematch_id", second.id, table.view().get("rematch_id"))
    expect("the rematch", {"status": "waiting", "deal": {"fixed": False}}, second.view().json)
    expect("seat 1's rematch", second.id, games.rematch(table, table.token(1)).id)
    expect("the rematch", {"status": "playing", "seats": [ADA, BEN]}, second.view().json)
    second.act(1, PASS).accepted()


def _await_move(table: Table, seat: int) -> None:
    """Waits for the game's first action, past the few other events that may come before it."""
    with during(f"waiting for a move of seat {seat}"):
        for version in range(3):
            table.get(f"?after={version}&wait=20").accepted()
            event = table.get(f"/events?after={version}").accepted().need(dict, "events", 0)
            if event.get("type") == "action":
                break
        expect("the event", {"type": "action", "seat": seat}, event)
