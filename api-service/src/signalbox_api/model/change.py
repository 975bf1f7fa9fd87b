"""A change to one table, on its way to one atomic write."""

from typing import Any

from signalbox_rules import Action

from .. import clock
from .log import Entry, Move, Notice, follow_move, follow_notice
from .table import Table


class Change:
    __slots__ = ("at", "before", "entries", "table")

    def __init__(self, table: Table) -> None:
        self.before = table if table.stamp else None
        self.table = table.copy()
        self.entries: list[Entry] = []
        # Events stay in order even if the instances' clocks differ a little.
        self.at = max(clock.now(), table.changed_at)

    def move(self, seat: int, action: Action, by: str) -> None:
        """Raises IllegalAction, and then nothing has changed."""
        game = self.table.game.apply(seat, action)
        event = game.last_event
        assert event is not None
        self.entries.append(
            Move(self.at, seat, by, action.to_json(), event["action"], event["effects"])
        )
        follow_move(self.table, self.at, seat, game)

    def notice(
        self, kind: str, seat: int | None, secret: dict[str, Any] | None = None, **public: Any
    ) -> None:
        notice = Notice(self.at, kind, seat, public, secret or {})
        waiting = not self.table.started
        follow_notice(self.table, notice)
        if waiting and self.table.started:
            notice.effects.append({"type": "game_started"})
        self.entries.append(notice)
