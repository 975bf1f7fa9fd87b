"""The kinds of log entry, in one module for each feature.

A kind is one class: its fields are what is stored, those marked `shown` are its event, its
docstring describes that event in the OpenAPI document, and `_change` is what it does to a table.
"""

from .base import KINDS, Entry
from .clocks import ClockPaused, ClockResumed, TimeAdded
from .endings import GameAborted, RematchOffered, SeatForfeited, SeatForgotten, SeatLeft
from .lobby import BotSeated, SeatJoined, SeatReady, SeatRenamed
from .moves import Move
from .takebacks import TakenBack, standing_moves
from .tokens import HostTokenReplaced, InviteReplaced, TokenAdded, TokenReplaced

__all__ = [
    "KINDS",
    "BotSeated",
    "ClockPaused",
    "ClockResumed",
    "Entry",
    "GameAborted",
    "HostTokenReplaced",
    "InviteReplaced",
    "Move",
    "RematchOffered",
    "SeatForfeited",
    "SeatForgotten",
    "SeatJoined",
    "SeatLeft",
    "SeatReady",
    "SeatRenamed",
    "TakenBack",
    "TimeAdded",
    "TokenAdded",
    "TokenReplaced",
    "standing_moves",
]
