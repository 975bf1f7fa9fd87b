"""The webhook messages that a change causes."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from ..clock import rfc3339
from ..model import entries
from ..model.change import Change
from ..model.seat import Seat
from ..model.table import Table
from ..problems import Problem
from ..shapes import webhooks as shapes
from ..shapes.webhooks import Webhook, WebhookData
from ..store.tables import Tables
from .views import outcome_view

_MOST_ACTIONS = 50
_ENTRIES_PER_READ = 16

Message = tuple[str, str, WebhookData]  # its type, a label for its id, and its data


def messages(change: Change, tables: Tables) -> list[tuple[str, Webhook]]:
    """Each message with an id that is the same for every attempt to deliver it."""
    table = change.table
    game = WebhookData(
        game_id=table.origin.id,
        ruleset=table.origin.ruleset,
        version=table.version,
        metadata=table.origin.metadata or {},
        rematch_of=table.origin.rematch_of,
    )
    at = rfc3339(table.changed_at)
    caused = (*_of_seats(change, game), *_of_turns(change, game, tables), *_of_game(change, game))
    return [
        (
            f"msg_{table.origin.id}_{table.version}_{label}",
            Webhook(type=kind, timestamp=at, data=data),
        )
        for kind, label, data in caused
    ]


def _of_seats(change: Change, game: WebhookData) -> Iterator[Message]:
    table = change.table
    before = change.before or table

    about = partial(_about, game)
    for number, seat in enumerate(() if change.before else table.seats):
        if not seat.ready:
            yield "seat.invited", f"invited{number}", about(number, seat)
    for entry in change.entries:
        match entry:
            case entries.SeatJoined(seat=n) | entries.SeatReady(seat=n):
                yield "seat.joined", f"joined{n}", about(n, table.seats[n])
            case entries.SeatLeft(seat=n) | entries.BotSeated(seat=n) if not before.seats[n].open:
                yield "seat.left", f"left{n}", about(n, before.seats[n])
            case entries.SeatForgotten(seat=n) if table.seats[n].open and not before.seats[n].open:
                yield "seat.left", f"left{n}", about(n, table.seats[n])
            case entries.SeatForfeited(seat=n, reason=reason):
                forfeited = shapes.SeatForfeitedData(**about(n, table.seats[n]), reason=reason)
                yield "seat.forfeited", f"forfeited{n}", forfeited
            case entries.RematchOffered(seat=asker, rematch_id=rematch_id):
                seat = Seat() if asker is None else table.seats[asker]
                offer = shapes.RematchOfferedData(
                    **game,
                    seat=asker,
                    name=seat.name,
                    external_id=seat.external_id,
                    rematch_id=rematch_id,
                )
                yield "rematch.offered", "rematch", offer


def _of_turns(change: Change, game: WebhookData, tables: Tables) -> Iterator[Message]:
    before, table = change.before, change.table
    already = before.to_act if before and before.game.turn_id == table.game.turn_id else ()
    moves = (entry for entry in change.entries if isinstance(entry, entries.Move))
    late = {move.seat for move in moves if move.by == "timeout" and before}
    for n, seat in enumerate(table.seats):
        about = _about(game, n, seat)
        if n in late:
            timed_out = shapes.SeatTimedOutData(**about, timeouts_in_a_row=seat.timeouts_in_a_row)
            yield "seat.timed_out", f"timedout{n}", timed_out
        if n in table.to_act and n not in already and not seat.bot:
            actions = _actions_since_turn(change, n, tables)
            turn = shapes.SeatToActData(**about, deadline=_deadline(table, n), actions=actions)
            yield "seat.to_act", f"seat{n}", turn
        if before and n in table.reminded and n not in before.reminded:
            low = shapes.SeatTimeLowData(**about, deadline=_deadline(table, n))
            yield "seat.time_low", f"timelow{n}", low


def _of_game(change: Change, game: WebhookData) -> Iterator[Message]:
    before, table = change.before, change.table
    if table.started and not (before and before.started):
        yield "game.started", "started", shapes.GameStartedData(**game, seats=_seats(table))
    if table.outcome and not (before and before.outcome):
        end = shapes.GameFinishedData(
            **game,
            seats=_seats(table),
            winners=table.outcome.winners,
            outcome=outcome_view(table.outcome),
        )
        yield "game.finished", "finished", end


def _about(game: WebhookData, number: int, seat: Seat) -> shapes.SeatData:
    return {**game, "seat": number, "name": seat.name, "external_id": seat.external_id}


def _deadline(table: Table, seat: int) -> str | None:
    deadline = (clock := table.current_clock) and clock.deadline_of(seat)
    return rfc3339(deadline) if deadline else None


def _actions_since_turn(change: Change, seat: int, tables: Tables) -> list[shapes.WebhookAction]:
    standing = entries.standing_moves(_backwards(change, tables), change.table.version)
    moves = (move for _, move in standing)
    since = list(islice(takewhile(lambda move: move.seat != seat, moves), _MOST_ACTIONS))
    return [
        {"seat": move.seat, "action": move.public_action, "by": move.by, "effects": move.effects}
        for move in reversed(since)
    ]


def _backwards(change: Change, tables: Tables) -> Iterator[entries.Entry]:
    yield from reversed(change.entries)
    stored = change.table.version - len(change.entries)
    try:
        for until in range(stored, 0, -_ENTRIES_PER_READ):
            after = max(0, until - _ENTRIES_PER_READ)
            yield from reversed(tables.entries(change.table.origin, after, until))
    except Problem as problem:
        if problem.code != "game_damaged":  # A game plays on without its log.
            raise


def _seats(table: Table) -> list[shapes.WebhookSeat]:
    return [
        {
            "name": seat.name,
            "bot": seat.bot,
            "external_id": seat.external_id,
            "score": score,
            "forfeited": seat.forfeited,
            "left": seat.left,
        }
        for seat, score in zip(table.seats, table.scores, strict=True)
    ]
