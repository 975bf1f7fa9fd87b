"""The rules of railway board games, as pure functions over immutable positions.

Public are the names in `__all__` here, in `bots` and in each ruleset's package.
"""

from ._games import load_game, new_game
from ._kernel.actions import Action, to_json
from ._kernel.errors import IllegalAction, InvalidInput, UnsupportedVersion
from ._kernel.game import Game
from ._registry import ruleset_ids
from ._ruleset import Ruleset, get_ruleset

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Game",
    "IllegalAction",
    "InvalidInput",
    "Ruleset",
    "UnsupportedVersion",
    "get_ruleset",
    "load_game",
    "new_game",
    "ruleset_ids",
    "to_json",
]
