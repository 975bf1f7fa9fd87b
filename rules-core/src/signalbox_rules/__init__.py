"""The rules of railway board games, as pure functions over immutable positions.

Public are the names in `__all__` here, in `bots`, in `authoring` and in each ruleset's package.
"""

from ._games import game_from_view, load_game, new_game
from ._kernel.actions import Action, to_json, to_json_text
from ._kernel.errors import (
    IllegalAction,
    InvalidInput,
    RulesetLoadError,
    UnknownRuleset,
    UnsupportedVersion,
)
from ._kernel.game import Game
from ._registry import ruleset_ids
from ._ruleset import Ruleset, get_ruleset

__version__ = "0.3.0"

__all__ = [
    "Action",
    "Game",
    "IllegalAction",
    "InvalidInput",
    "Ruleset",
    "RulesetLoadError",
    "UnknownRuleset",
    "UnsupportedVersion",
    "game_from_view",
    "get_ruleset",
    "load_game",
    "new_game",
    "ruleset_ids",
    "to_json",
    "to_json_text",
]
