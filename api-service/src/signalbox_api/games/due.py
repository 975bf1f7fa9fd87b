"""What the service does by itself when it is due: moves, reminders and lapses."""

from collections.abc import Container, Sequence
from hashlib import sha256

from .. import clock
from ..bots.thinkers import Thinkers
from ..model.change import Change
from ..model.entries import GameAborted
from ..model.table import Table


def play_what_is_due(change: Change, thinkers: Thinkers) -> None:
    """For the seats whose time has run out, and then for the bots of this turn."""
    table, turn = change.table, change.table.game.turn_id
    if times := table.current_clock:
        late = [seat for seat in times.first_to_run_out(change.at) if not table.seats[seat].bot]
        run_out(change, late, thinkers)
    bots = [number for number, seat in enumerate(table.seats) if seat.bot]
    _finish_turn(change, turn, bots, thinkers)
    if not (change.entries or call_off_if_lapsed(change)):
        _remind(change)


def call_off_if_lapsed(change: Change) -> bool:
    lapses_at = change.table.lapses_at
    if lapsed := lapses_at is not None and lapses_at <= change.at:
        change.add(GameAborted())
    return lapsed


def _remind(change: Change) -> None:
    """It makes a webhook and no event, as nothing has happened in the game."""
    if seats := [seat for seat, at in change.table.reminders.items() if at <= change.at]:
        change.table.reminded += tuple(seats)
        change.unlogged = True


def run_out(change: Change, seats: Sequence[int], thinkers: Thinkers) -> None:
    """These seats' time is up: they forfeit, or the stand-in finishes their turn."""
    table, most = change.table, change.table.settings["forfeit_after_timeouts"]
    forfeiting = [
        seat
        for seat in seats
        if table.settings["clock"] or (most and table.seats[seat].timeouts_in_a_row + 1 >= most)
    ]
    change.forfeit(forfeiting, "timed_out")
    _finish_turn(change, table.game.turn_id, set(seats) - set(forfeiting), thinkers)


def _finish_turn(change: Change, turn: int, seats: Container[int], thinkers: Thinkers) -> None:
    table = change.table
    while table.game.turn_id == turn and (due := [s for s in table.to_act if s in seats]):
        seat, bot = due[0], table.seats[due[0]].bot
        player = bot or table.origin.rules.stand_in_bot
        action, _ = thinkers.rank(table.game, seat, player, _bot_seed(table, seat))[0]
        change.at = max(change.at, clock.now())  # The next seat's time starts after the thinking.
        change.move(seat, action, "bot" if bot else "timeout")


def _bot_seed(table: Table, seat: int) -> str:
    """Repeatable from the deal, which neither the bot nor its opponents can work out from it."""
    return sha256(f"{table.origin.seed}/bot/{seat}/{table.decisions[seat]}".encode()).hexdigest()
