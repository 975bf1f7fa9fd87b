"""What is fixed when a game is created. With the log, it is enough to rebuild the table."""

from dataclasses import dataclass
from typing import Any

from signalbox_rules import Game, Ruleset, get_ruleset, new_game

from .clock import Bank
from .seat import Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    id: str
    ruleset: str
    rules_version: int
    options: dict[str, Any]
    seed: str
    seed_given: bool
    setup: dict[str, Any] | None
    seats: tuple[Seat, ...]
    turn_seconds: int | None
    hints: bool
    owner: str | None  # the name of the API key
    host: str  # the digest of the host's token
    invite: str | None  # a digest
    receipt_id: str | None  # of the request that created the game
    created_at: int
    actions_given: int = 0  # the log's first moves, which came with that request
    rematch_of: str | None = None
    bank: Bank | None = None
    forfeit_after_timeouts: int | None = None
    metadata: dict[str, str] | None = None
    spectators: bool = True
    rematch: bool = True

    @property
    def rules(self) -> Ruleset:
        return get_ruleset(self.ruleset, self.rules_version)

    @property
    def leaving_resigns(self) -> bool:
        """Where time can lose the game, a player must not escape that by handing it to a bot."""
        return self.bank is not None or self.forfeit_after_timeouts is not None

    def deal(self) -> Game:
        return new_game(
            self.ruleset,
            len(self.seats),
            self.seed,
            self.options,
            self.setup,
            rules_version=self.rules_version,
        )
