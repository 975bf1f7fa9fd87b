"""Refusals of what comes at the wrong moment of a game, in words for a player."""

from typing import Any

from ..model.table import Table
from ..problems import Problem


def require_unfinished(table: Table) -> None:
    if table.outcome:
        raise Problem("game_over", "The game is over.")


def require_playing(table: Table) -> None:
    require_unfinished(table)
    if not table.started:
        raise Problem("game_not_started", "The game has not started: it still waits for a seat.")


def require_in_game(table: Table, seat: int) -> None:
    if table.seats[seat].forfeited:
        raise Problem("seat_forfeited", f"{table.seats[seat].display_name} is out of the game.")


def require_turn(table: Table, seat: int) -> None:
    if seat not in table.to_act:
        require_playing(table)
        names = " and ".join(table.seats[other].display_name for other in table.to_act)
        detail = f"It is not your turn: the game waits for {names}."
        raise Problem("not_your_turn", detail, params={"to_act": table.to_act})


def require_move(table: Table, seat: int, decision: int | None, now: int) -> None:
    """The seat's player may move now. One who is too late is told so."""
    player, clock = table.seats[seat], table.settings["clock"] and table.current_clock
    flagged = player.forfeited == "timed_out" or bool(
        clock and seat in table.to_act and not clock.time_left(seat, now)
    )
    try:
        if (player.forfeited or flagged) and not table.outcome:
            raise Problem("seat_forfeited", "You have resigned, so a bot plays your seat.")
        if decision is not None and decision != table.decisions[seat]:
            detail = "The game has moved on since you chose this move. Look again, and then move."
            raise Problem("stale_decision", detail, params={"decision": table.decisions[seat]})
        require_turn(table, seat)
    except Problem as problem:
        if flagged:
            raise _too_late(problem, "so you are out of the game") from None
        if player.timeouts_in_a_row and not player.forfeited:
            raise _too_late(problem, "so your last turn was played for you") from None
        raise


def _too_late(problem: Problem, consequence: str) -> Problem:
    params: dict[str, Any] = {**problem.params, "timed_out": True}
    return Problem(problem.code, f"Too late: your time ran out, {consequence}.", params=params)
