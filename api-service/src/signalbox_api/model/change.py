"""A change to one table, on its way to one atomic write."""

from collections.abc import Sequence

from signalbox_rules import Action

from ..shapes.games import ForfeitReason, Mover
from ..shapes.webhooks import Webhook
from .entries import Entry, Move, SeatForfeited
from .erasure import Erasure
from .table import Table

# Events stay in order if the instances' times differ by this much. A table that was changed
# further in the future was changed by a wrong clock, and nothing must be scheduled from that.
_SKEW_MS = 2000


class Change:
    def __init__(self, table: Table, now: int, payer: str | None = None) -> None:
        self.before = table if table.stamp else None
        self.table = table.copy()
        self.at = table.changed_at if 0 < table.changed_at - now <= _SKEW_MS else now
        self.payer = payer  # whose allowance its repeatable entries use
        self.unlogged = self.before is None  # It does more to the table than its entries say.
        self.entries: list[Entry] = []
        self.erasure: Erasure | None = None
        self.rewritten_log: list[Entry] | None = None  # replaces all the entries before these
        self.webhooks: list[tuple[str, Webhook]] = []  # each with its id

    def to(self, table: Table) -> "Change":
        """A change to another table, by the same caller and in the same write."""
        return Change(table, self.at, self.payer)

    def add(self, entry: Entry) -> None:
        table = self.table
        started, ended = table.started, table.outcome
        entry.at, entry.outages = self.at, table.outages
        if entry.repeatable:
            entry.charged_to = self.payer
        entry.apply(table)
        if table.started and not started:
            entry.effects.append({"type": "game_started"})
        if table.outcome and not ended:
            entry.record_end(table.outcome)
        self.entries.append(entry)

    def move(self, seat: int, action: Action, by: Mover) -> None:
        """Raises IllegalAction, and then nothing has changed."""
        game = self.table.game.apply(seat, action)
        event = game.last_event
        assert event is not None
        self.add(
            Move(
                seat=seat,
                by=by,
                action=action.to_json(),
                public_action=event["action"],
                effects=event["effects"],
                played=game,
            )
        )

    def forfeit(self, seats: Sequence[int], reason: ForfeitReason) -> None:
        """These seats forfeit together, and so share a rank."""
        stand_in, together = self.table.origin.rules.stand_in_bot, tuple(seats)
        for seat in seats:
            self.add(SeatForfeited(seat=seat, reason=reason, together=together, stand_in=stand_in))
