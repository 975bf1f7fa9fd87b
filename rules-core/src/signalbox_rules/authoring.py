"""What a package needs to define a ruleset of its own. See docs/writing-a-ruleset.md."""

from ._kernel.actions import Action, Actions
from ._kernel.bot import Bot, RandomBot
from ._kernel.definition import Definition, Saved, Shapes
from ._kernel.game import Game
from ._kernel.reading import reader
from ._kernel.refusals import Refusals
from ._kernel.schema import Id, Json, Range, Size
from ._kernel.shuffle import shuffle

__all__ = [
    "Action",
    "Actions",
    "Bot",
    "Definition",
    "Game",
    "Id",
    "Json",
    "RandomBot",
    "Range",
    "Refusals",
    "Saved",
    "Shapes",
    "Size",
    "reader",
    "shuffle",
]
