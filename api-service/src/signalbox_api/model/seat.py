"""A seat at a table."""

from typing import NamedTuple

from ..shapes.games import ForfeitReason

FORGOTTEN_NAME = "Former player"


class Seat(NamedTuple):
    name: str | None = None
    bot: str | None = None  # also the stand-in, for a player who has left or forfeited
    token: str | None = None  # its digest
    external_id: str | None = None
    joined: bool = False
    ready: bool = True
    tokens_replaced: int = 0
    other_tokens: tuple[str, ...] = ()  # those of further devices
    left: bool = False
    forgotten: bool = False
    forfeited: ForfeitReason | None = None
    out_before: int = 0  # if it is out: how many seats were out earlier
    timeouts: int = 0
    timeouts_in_a_row: int = 0
    takebacks: int = 0

    @property
    def open(self) -> bool:
        return self.bot is None and self.token is None and not self.forgotten

    @property
    def out(self) -> bool:
        """It has left or forfeited, and so ranks below the seats that stayed."""
        return self.left or self.forfeited is not None

    @property
    def tokens(self) -> tuple[str, ...]:
        return () if self.token is None else (self.token, *self.other_tokens)

    @property
    def display_name(self) -> str:
        if self.name:
            return self.name
        if self.open:
            return "Open seat"
        if self.bot and not self.out:
            return f"{self.bot.title()} bot"
        return FORGOTTEN_NAME
