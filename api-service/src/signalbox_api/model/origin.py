"""What is fixed when a game is created. With the log, it is enough to rebuild the table."""

from dataclasses import dataclass
from typing import Any, Literal

from signalbox_rules import Game, Ruleset, get_ruleset, new_game

from ..shapes.games import GameSettings
from .seat import Seat

Holder = int | Literal["host"]  # whose token: a seat's or the host's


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
    settings: GameSettings
    owner: str | None  # the name of the API key
    host: str  # the digest of the host's first token
    invite: str | None  # a digest
    receipt_id: str | None  # of the request that created the game
    created_at: int
    actions_given: int = 0  # the log's first moves, which came with that request
    rematch_of: str | None = None
    metadata: dict[str, str] | None = None
    lookup_key: str | None = None
    # A token can be replaced even when the log may grow no more. Each holder's latest such token is
    # kept here, as (version, holder, digest), so that a replay cannot bring back the one before.
    unlogged_tokens: tuple[tuple[int, Holder, str], ...] = ()

    @property
    def rules(self) -> Ruleset:
        return get_ruleset(self.ruleset, self.rules_version)

    def deal(self) -> Game:
        return new_game(
            self.ruleset,
            len(self.seats),
            self.seed,
            self.options,
            self.setup,
            rules_version=self.rules_version,
        )
