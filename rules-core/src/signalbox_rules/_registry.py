"""Finds the rulesets: each is a folder here whose `_definition` module has a `DEFINITION`."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from ._kernel.errors import InvalidInput, one_of, quote
from ._kernel.ruleset import Definition


@cache
def ruleset_ids() -> tuple[str, ...]:
    """The id of every ruleset, in alphabetical order."""
    folders = pkgutil.iter_modules([str(Path(__file__).parent)])
    return tuple(f.name for f in folders if f.ispkg and f.name[0] != "_" and f.name != "bots")


def definition(ruleset: object) -> Definition:
    if not isinstance(ruleset, str) or ruleset not in ruleset_ids():
        detail = f"Must be one of {one_of(ruleset_ids())}, not {quote(ruleset)}."
        raise InvalidInput("/ruleset", detail)
    return _load(ruleset)


@cache
def _load(ruleset: str) -> Definition:
    found: Definition = import_module(f"{__package__}.{ruleset}._definition").DEFINITION
    return found
