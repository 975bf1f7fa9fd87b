"""The webhook messages that a change causes."""

from collections.abc import Iterator

from ..clock import rfc3339
from ..model import entries
from ..model.change import Change
from ..model.seat import Seat
from ..model.table import Table
from ..shapes import webhooks as shapes
from ..shapes.webhooks import Webhook, WebhookData
from .views import outcome_view


def messages(change: Change) -> list[tuple[str, Webhook]]:
    """Each message with an id that is the same for every attempt to deliver it."""
    table = change.table
    game = WebhookData(
        game_id=table.origin.id,
        ruleset=table.origin.ruleset,
        version=table.version,
        metadata=table.origin.metadata or {},
    )
    at = rfc3339(table.changed_at)
    return [
        (
            f"msg_{table.origin.id}_{table.version}_{label}",
            Webhook(type=kind, timestamp=at, data=data),
        )
        for kind, label, data in (*_of_seats(change, game), *_of_game(change, game))
    ]


def _of_seats(change: Change, game: WebhookData) -> Iterator[tuple[str, str, WebhookData]]:
    table = change.table
    before = change.before or table

    def about(number: int, seat: Seat) -> shapes.SeatData:
        return {**game, "seat": number, "name": seat.name, "external_id": seat.external_id}

    for number, seat in enumerate(() if change.before else table.seats):
        if not seat.ready:
            invited = shapes.SeatInvitedData(
                **about(number, seat), rematch_of=table.origin.rematch_of
            )
            yield "seat.invited", f"invited{number}", invited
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


def _of_game(change: Change, game: WebhookData) -> Iterator[tuple[str, str, WebhookData]]:
    before, table = change.before, change.table
    if table.started and not (before and before.started):
        yield "game.started", "started", shapes.GameStartedData(**game, seats=_seats(table))
    already = before.to_act if before and before.game.turn_id == table.game.turn_id else ()
    for number in table.to_act:
        if number not in already and not (seat := table.seats[number]).bot:
            deadline = table.clock.deadline_of(number) if table.clock else None
            turn = shapes.SeatToActData(
                **game,
                seat=number,
                external_id=seat.external_id,
                deadline=None if deadline is None else rfc3339(deadline),
            )
            yield "seat.to_act", f"seat{number}", turn
    if table.outcome and not (before and before.outcome):
        end = shapes.GameFinishedData(
            **game,
            seats=_seats(table),
            winners=table.outcome.winners,
            outcome=outcome_view(table.outcome),
        )
        yield "game.finished", "finished", end


def _seats(table: Table) -> list[shapes.WebhookSeat]:
    return [
        {"name": seat.name, "bot": seat.bot, "external_id": seat.external_id, "score": score}
        for seat, score in zip(table.seats, table.scores, strict=True)
    ]
