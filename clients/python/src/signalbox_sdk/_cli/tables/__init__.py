"""How each game looks in a terminal."""

from collections.abc import Mapping
from typing import Any

from ...types import Ruleset
from .base import Table
from .europe import EuropeTable
from .london import LondonTable

__all__ = ["Table", "table_for"]

_TABLES: dict[str, type[Table]] = {"london": LondonTable, "europe": EuropeTable}


def table_for(ruleset: Ruleset, game: Mapping[str, Any], width: int) -> Table:
    return _TABLES.get(ruleset["family"], Table)(ruleset, game, width)
