"""Ticket to Ride: Europe. These are its typed actions; start a game with `new_game("europe")`."""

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
]
