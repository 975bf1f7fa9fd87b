"""Banks of time, timeouts and pauses."""

from ..expectations import during, expect, require
from ..games import Games, Table
from ..replies import Reply
from .fixtures import ADA, BEN, PASS, london, need_api_key

_BANK = 600
_MONTH = 30 * 24 * 3600
_CLOCK = {"initial_seconds": _BANK, "increment_seconds": 0}


def bank_runs_on_turn(games: Games) -> None:
    """A bank stands still while its seat is not to act, and a turn adds the increment."""
    table = games.create(london(ADA, BEN, clock=_CLOCK | {"increment_seconds": 1000}))
    table.created.need(str, "game", "deadline")
    _expect_bank(table.view(), 0, _BANK)
    table.act(0, PASS).accepted()
    first = _expect_bank(table.view(), 0, _BANK + 1000)
    table.get("?after=1&wait=0.3").accepted()
    later = table.view()
    expect("seat 0's bank a moment later", first, later.get("seats", 0, "seconds_left"))
    running = _expect_bank(later, 1, _BANK)
    require(running < _BANK, "seat 1's bank", f"less than {_BANK}", running)


def empty_banks_forfeit(games: Games) -> None:
    """At zero a seat forfeits, and seats that run out together share a rank."""
    table = games.create(london(ADA, BEN, clock=_CLOCK | {"initial_seconds": 1}))
    seat = {"forfeited": "timed_out", "seconds_left": 0}
    expected = {"outcome": {"reason": "forfeit", "ranks": [1, 1]}, "seats": [seat, seat]}
    expect("game", expected, table.get("?after=0&wait=20").accepted().json)


def one_kind_of_limit(games: Games) -> None:
    """A game has a clock or turn_seconds, and forfeit_after_timeouts needs the latter."""
    for fields in ({"clock": _CLOCK, "turn_seconds": 60}, {"forfeit_after_timeouts": 2}):
        with during(f"creating a game with {' and '.join(fields)}"):
            games.try_create(london(**fields)).refused("invalid_request")


def game_outlasts_its_deadline(games: Games) -> None:
    """A game does not expire before its deadline, however far that is."""
    table = games.create(london(clock=_CLOCK | {"initial_seconds": _MONTH}))
    game = table.post("/seats/0/time", {"add_seconds": _MONTH}, table.host).accepted()
    if game.get("expires_at") is not None:
        # Times in UTC sort as text.
        expiry, deadline = game.need(str, "expires_at"), game.need(str, "deadline")
        require(expiry >= deadline, "expires_at", f"{deadline} or later", expiry)


def pause_and_resume(games: Games) -> None:
    """Only the host stops and starts the clocks, and moves are taken in between."""
    table = games.create(london(ADA, BEN, clock=_CLOCK))
    table.post("/pause", token=table.token(0)).refused("forbidden")
    paused = table.post("/pause", token=table.host).accepted()
    expect("game", {"version": 1, "paused": True, "deadline": None}, paused.json)
    table.get("?after=1&wait=0.3").accepted()
    bank = table.act(0, PASS).accepted().get("seats", 1, "seconds_left")
    expect("seat 1's bank during the pause", _expect_bank(paused, 1, _BANK), bank)
    table.post("/resume", token=table.token(0)).refused("forbidden")
    resumed = table.post("/resume", token=table.host).accepted()
    expect("game", {"version": 3, "paused": False}, resumed.json)
    resumed.need(str, "deadline")


def give_time(games: Games) -> None:
    """Only the host gives a seat time."""
    table, gift = games.create(london(ADA, BEN, clock=_CLOCK)), {"add_seconds": 1000}
    table.post("/seats/0/time", gift, table.token(0)).refused("forbidden")
    reply = table.post("/seats/0/time", gift, table.host).accepted()
    _expect_bank(reply, 0, _BANK + 1000)
    _expect_bank(reply, 1, _BANK)


def timeouts_in_a_row(games: Games) -> None:
    """A seat forfeits after so many timeouts in a row, and its own move starts the count again."""
    need_api_key(games)
    table = games.create(london(turn_seconds=600, forfeit_after_timeouts=2))
    expect("seats", [{"timeouts": 1, "forfeited": None}], _time_out(table).get("seats"))
    table.act(0, PASS, decision=0).refused("stale_decision")
    table.act(0, PASS).accepted()
    expect("seats", [{"timeouts": 2, "forfeited": None}], _time_out(table).get("seats"))
    expected = {"seats": [{"forfeited": "timed_out"}], "outcome": {"reason": "forfeit"}}
    expect("game", expected, _time_out(table).json)


def timeout_needs_the_key(games: Games) -> None:
    """Only the game's API key makes a seat run out, which empties its bank."""
    need_api_key(games)
    table = games.create(london(ADA, BEN, clock=_CLOCK))
    for token in (table.token(0), table.host):
        table.post("/seats/0/timeout", token=token).refused("forbidden", "invalid_api_key")
    expect("outcome", {"reason": "forfeit", "ranks": [2, 1]}, _time_out(table).get("outcome"))


def _time_out(table: Table) -> Reply:
    return table.post("/seats/0/timeout", headers=table.server.key_header).accepted()


def _expect_bank(game: Reply, seat: int, most: int) -> float:
    """The seat's bank, of which the check's own requests may have used some."""
    left = game.get("seats", seat, "seconds_left")
    holds = isinstance(left, int | float) and most - 300 < left <= most
    require(holds, f"seats[{seat}].seconds_left", f"{most} or a little less", left)
    return float(left)
