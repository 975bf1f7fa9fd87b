"""Ticket to Ride: Europe: its typed actions, and `define` for a map of your own.

Start a game with `new_game("europe")`.
"""

from ._actions import (
    AbandonTunnel,
    BuildStation,
    ClaimRoute,
    DrawCard,
    DrawTickets,
    KeepTickets,
    Pass,
    PayTunnel,
    TakeCard,
)
from ._definition import define

__all__ = [
    "AbandonTunnel",
    "BuildStation",
    "ClaimRoute",
    "DrawCard",
    "DrawTickets",
    "KeepTickets",
    "Pass",
    "PayTunnel",
    "TakeCard",
    "define",
]
