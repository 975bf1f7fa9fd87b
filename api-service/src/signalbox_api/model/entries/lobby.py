"""Entries that fill and name the seats."""

from ..seat import FORGOTTEN_NAME, Seat
from ..table import Table
from .base import SeatEntry, kind, shown


@kind("seat_joined", repeatable=True)
class SeatJoined(SeatEntry):
    """Someone took an open seat."""

    name: str | None = shown(if_none=FORGOTTEN_NAME)
    token: str
    external_id: str | None

    def _change(self, table: Table) -> None:
        guest = Seat(name=self.name, token=self.token, external_id=self.external_id, joined=True)
        table.reseat(self.seat, guest)


@kind("seat_ready")
class SeatReady(SeatEntry):
    """A seat accepted its invitation, or asked for this rematch."""

    def _change(self, table: Table) -> None:
        table.change_seat(self.seat, ready=True)


@kind("bot_seated")
class BotSeated(SeatEntry):
    """A bot filled a seat that was open or not ready."""

    bot: str = shown()

    def _change(self, table: Table) -> None:
        table.reseat(self.seat, Seat(bot=self.bot))


@kind("seat_renamed", repeatable=True)
class SeatRenamed(SeatEntry):
    """A seat has a new name."""

    name: str | None = shown(if_none=FORGOTTEN_NAME)

    def _change(self, table: Table) -> None:
        table.change_seat(self.seat, name=self.name)
