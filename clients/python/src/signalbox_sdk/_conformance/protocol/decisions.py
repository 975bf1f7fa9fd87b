"""`decision` keeps a late or repeated move from landing on the next card."""

from concurrent.futures import ThreadPoolExecutor

from ..expectations import expect
from ..games import Games
from .fixtures import (
    ADA,
    BEN,
    NO_SUCH_SECTION,
    OPEN,
    PASS,
    TURNS,
    expect_version,
    last_turn,
    london,
)


def stale_decision(games: Games) -> None:
    """A move sent twice with one decision is applied once, and one from the future never."""
    table = games.create(london())
    expect("you.decision", 1, table.act(0, PASS, decision=0).accepted().get("you", "decision"))
    table.act(0, PASS, decision=0).refused("stale_decision")
    table.act(0, PASS, decision=2).refused("stale_decision")
    expect_version(table, 1)


def counts_own_actions(games: Games) -> None:
    """Neither another seat's move nor a refusal changes a seat's decision."""
    table = games.create(london(ADA, BEN))
    table.act(1, PASS, decision=0).accepted()
    table.act(0, NO_SUCH_SECTION | {"from": "Z0"}, decision=0).refused("unknown_station")
    table.act(0, PASS, decision=0).accepted()


def counts_the_record(games: Games) -> None:
    """The actions that a game was created with count as decisions."""
    expect("you.decision", TURNS - 1, last_turn(games).view(0).get("you", "decision"))


def checked_first(games: Games) -> None:
    """`stale_decision` comes before `game_not_started`, `not_your_turn` and `game_over`."""
    games.create(london(ADA, OPEN)).act(0, PASS, decision=1).refused("stale_decision")
    for table, decision, code in (
        (games.create(london(ADA, BEN)), 0, "not_your_turn"),
        (last_turn(games), TURNS - 1, "game_over"),
    ):
        table.act(0, PASS, decision=decision).accepted()
        table.act(0, PASS, decision=decision).refused("stale_decision")
        table.act(0, PASS, decision=decision + 1).refused(code)


def seats_move_at_once(games: Games) -> None:
    """Four seats that answer each card at the same moment all succeed."""
    table = games.create(london(ADA, ADA, ADA, ADA))
    with ThreadPoolExecutor(4) as pool:
        for turn in range(3):
            moves = [pool.submit(table.act, seat, PASS, decision=turn) for seat in range(4)]
            for move in moves:
                move.result().accepted()
    expect_version(table, 12)


def one_of_a_race_wins(games: Games) -> None:
    """Of four moves sent at the same moment with one decision, exactly one is applied."""
    table = games.create(london())
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: table.act(0, PASS, decision=0), range(4)))
    expect("the statuses", [200, 409, 409, 409], sorted(reply.status for reply in replies))
    expect_version(table, 1)
