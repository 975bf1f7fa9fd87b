"""Moved to `bots.thinkers`."""

from ..bots.thinkers import Thinkers

STAND_IN = "greedy"

__all__ = ["STAND_IN", "Thinkers"]
