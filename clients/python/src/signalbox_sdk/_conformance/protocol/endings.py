"""Resigning, calling a game off, and the outcome."""

from ..expectations import during, expect, expect_actions
from ..games import Games
from ..server import new_key
from .fixtures import (
    ADA,
    BEN,
    BOT,
    CLEO,
    DRAW,
    OPEN,
    PASS,
    SHORT_GAME,
    TURNS,
    UNMANAGED,
    any_move,
    expect_version,
    last_event,
    london,
    passes,
    resign,
)


def completed(games: Games) -> None:
    """A game that is played out has the outcome `completed`, in which a tie shares a rank."""
    table = games.create(london(ADA, BEN, setup=SHORT_GAME, actions=passes(TURNS - 1, seats=2)))
    expect("the outcome during play", None, table.act(0, PASS).accepted().get("outcome"))
    outcome = {"reason": "completed", "ranks": [1, 1]}
    expect(
        "game",
        {"outcome": outcome, "result": {"winners": [0, 1]}},
        table.act(1, PASS).accepted().json,
    )


def resigning_loses(games: Games) -> None:
    """A seat that resigns comes last though it leads, and the game is scored as it stands."""
    table = games.create(london(ADA, BEN, setup=SHORT_GAME))
    table.act(0, DRAW).accepted()
    expected = {
        "status": "finished",
        "to_act": [],
        "outcome": {"reason": "forfeit", "ranks": [2, 1]},
        "seats": [{"forfeited": "resigned"}, {"forfeited": None}],
        "result": {"winners": [1], "scores": [{"total": 4}, {"total": 0}]},
    }
    reply = resign(table, 0)
    expect("game", expected, reply.json)
    reply.need(dict, "state")
    event = {
        "type": "seat_forfeited",
        "seat": 0,
        "effects": [{"type": "game_over", "winners": [1]}],
    }
    expect("the last event", event, last_event(table))
    expect("the seat that the token reads", 0, table.view(0).get("you", "seat"))
    table.act(1, PASS).refused("game_over")


def others_play_on(games: Games) -> None:
    """After a forfeit the others play on, and the first seat to forfeit is ranked lowest."""
    table = games.create(london(ADA, BEN, CLEO))
    expected = {"status": "playing", "outcome": None, "you": {"seat": 1, "legal_actions": []}}
    expect("game", expected, resign(table, 1).json)
    table.act(1, PASS).refused("seat_forfeited")
    table.act(0, PASS).accepted()
    expect("outcome", {"reason": "forfeit", "ranks": [2, 3, 1]}, resign(table, 0).get("outcome"))


def no_person_left(games: Games) -> None:
    """When the last person resigns, bots do not play on."""
    reply = resign(games.create(london(ADA, BOT, BOT)), 0)
    expect("game", {"status": "finished", "outcome": {"reason": "forfeit"}}, reply.json)
    expect("the rank of seat 0", 3, reply.get("outcome", "ranks", 0))


def abort(games: Games) -> None:
    """The host calls off a waiting or a running game, which has no winner and keeps its history."""
    for status, second in (("waiting", OPEN), ("playing", BEN)):
        with during(f"calling off a game that is {status}"):
            table = games.create(london(ADA, second))
            table.post("/abort", token=table.token(0)).refused("forbidden")
            reply = table.post("/abort", token=table.host).accepted()
            outcome = {"reason": "aborted", "ranks": None}
            expected = {"status": "finished", "outcome": outcome, "result": {"winners": []}}
            expect("game", expected, reply.json)
            reply.need(dict, "state")
            effects = [{"type": "game_over", "winners": []}]
            expect(
                "the last event", {"type": "game_aborted", "effects": effects}, last_event(table)
            )
            expect("the past status", status, table.get("?version=0").accepted().get("status"))


def outcome_is_final(games: Games) -> None:
    """A repeat of the request that ended a game changes nothing, and no other ends it again."""
    table, key = games.create(london(ADA, BEN)), new_key()
    table.post("/seats/0/resign", token=table.token(1)).refused("forbidden")
    for _ in range(2):
        table.post("/seats/0/resign", token=table.token(0), key=key).accepted()
    table.post("/seats/1/resign", token=table.token(1)).refused("game_over")
    table.post("/abort", token=table.host).refused("game_over")
    expect_version(table, 1)


def leaving_is_casual(games: Games) -> None:
    """Leaving marks the seat as left, and also resigns only where time can forfeit a seat."""
    for fields, forfeited in (
        ({"turn_seconds": 600}, None),
        ({"turn_seconds": 600, "forfeit_after_timeouts": 3}, "resigned"),
        ({"clock": {"initial_seconds": 600, "increment_seconds": 0}}, "resigned"),
    ):
        with during(f"leaving a game with {' and '.join(fields)}"):
            table = games.create(london(ADA, BEN, **fields))
            reply = table.post("/seats/1/leave", token=table.token(1)).accepted()
            expect("seat 1", {"left": True, "forfeited": forfeited}, reply.get("seats", 1))
            expect("status", "finished" if forfeited else "playing", reply.get("status"))


def leaver_ranks_last(games: Games) -> None:
    """A seat that left is no winner, though it has the most points."""
    table = games.create(london(ADA, BEN, setup=SHORT_GAME, actions=passes(TURNS - 1, seats=2)))
    table.act(1, any_move(table.view(1))).accepted()
    table.post("/seats/1/leave", token=table.token(1)).accepted()
    game = table.act(0, PASS).accepted()
    expected = {"outcome": {"reason": "completed", "ranks": [1, 2]}, "result": {"winners": [0]}}
    expect("game", expected, game.json)


def last_person_leaves(games: Games) -> None:
    """When the last person leaves, the game ends as a forfeit."""
    table = games.create(london(ADA, BOT))
    reply = table.post("/seats/0/leave", token=table.token(0)).accepted()
    expect("outcome", {"reason": "forfeit", "ranks": [2, 1]}, reply.get("outcome"))


def record_has_the_outcome(games: Games) -> None:
    """A record carries the outcome, which a replay and a create accept and ignore."""
    table = games.create(london(ADA, BEN))
    table.act(0, PASS).accepted()
    resign(table, 0)
    record = table.get("/record").accepted().need(dict)
    expect("the record", {"outcome": {"reason": "forfeit", "ranks": [2, 1]}}, record)
    replay = games.server.send("POST", "/v1/replays", record, headers=games.server.key_header)
    expect("the replay", {"to_act": [1], "result": None}, replay.accepted().json)
    expect(
        "the copy",
        {"status": "playing", "outcome": None},
        games.create(record | UNMANAGED).view().json,
    )


def review(games: Games) -> None:
    """A finished game ranks a seat's choices at any version, even with hints off."""
    table = games.create(london(ADA, BEN, setup=SHORT_GAME, hints=False))
    legal = table.view(0).objects("you", "legal_actions")
    table.act(0, PASS).accepted()
    table.get("/hint?version=0", table.token(0)).refused("game_not_finished", "forbidden")
    resign(table, 1)
    hints = table.get("/hint?version=0", table.token(0)).accepted()
    ranked = [
        hints.need(dict, "actions", n, "action") for n in range(len(hints.objects("actions")))
    ]
    expect_actions(legal, ranked)
