"""How each game looks in a terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...types import Action, Ruleset
from .base import Previewer, Table
from .europe import EuropeTable
from .london import LondonTable
from .narration import Data

__all__ = ["Table", "table_for"]

_TABLES: dict[str, type[Table]] = {"london": LondonTable, "europe": EuropeTable}


def _no_previews(actions: Sequence[Action]) -> list[Data]:
    return [{} for _ in actions]


def table_for(
    ruleset: Ruleset, game: Mapping[str, Any], width: int, preview: Previewer = _no_previews
) -> Table:
    return _TABLES.get(ruleset["family"], Table)(ruleset, game, width, preview)
