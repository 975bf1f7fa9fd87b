"""Next Station: London. Start a game with `new_game("london")`; these are its actions."""

from ._actions import Circle, Draw, Pass

__all__ = ["Circle", "Draw", "Pass"]
