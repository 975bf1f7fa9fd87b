"""Entries that change who has access. They hold digests, and show none."""

from ..table import Table
from .base import Entry, SeatEntry, kind


@kind("token_replaced", repeatable=True)
class TokenReplaced(SeatEntry):
    """A seat got a new token."""

    token: str

    def _change(self, table: Table) -> None:
        table.replace_token(self.seat, self.token)
        table.change_seat(self.seat, tokens_replaced=table.seats[self.seat].tokens_replaced + 1)


@kind("token_added", repeatable=True)
class TokenAdded(SeatEntry):
    """A seat got a token for a further device."""

    token: str

    def _change(self, table: Table) -> None:
        others = (*table.seats[self.seat].other_tokens, self.token)
        table.change_seat(self.seat, other_tokens=others)


@kind("host_token_replaced", repeatable=True)
class HostTokenReplaced(Entry):
    """The host got a new token."""

    token: str

    def _change(self, table: Table) -> None:
        table.replace_token("host", self.token)


@kind("invite_replaced", repeatable=True)
class InviteReplaced(Entry):
    """The host made a new invite."""

    invite: str

    def _change(self, table: Table) -> None:
        table.invite = self.invite
