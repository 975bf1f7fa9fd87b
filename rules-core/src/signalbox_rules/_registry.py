"""Finds the rulesets, by id and version: those that are built in, and those of other packages."""

from functools import cache
from importlib import import_module
from typing import Any

from ._kernel.definition import Definition
from ._kernel.errors import (
    InvalidInput,
    RulesetLoadError,
    UnknownRuleset,
    UnsupportedVersion,
    one_of,
    quote,
)
from ._kernel.reading import listed, whole

ENTRY_POINTS = "signalbox.rulesets"
_BUILT_IN = ("europe", "london")

Versions = dict[int, Definition]


def ruleset_ids() -> tuple[str, ...]:
    """The id of every ruleset, in alphabetical order. Raises RulesetLoadError."""
    return tuple(sorted([*_BUILT_IN, *_installed()]))


def versions(ruleset: object) -> Versions:
    # The built-in ones come first and alone, so that a package may use them while it loads.
    if type(ruleset) is str and ruleset in _BUILT_IN:
        return _built_in(ruleset)
    if (id_ := listed(ruleset, ruleset_ids())) is None:
        detail = f"Must be one of {one_of(ruleset_ids())}, not {quote(ruleset)}."
        raise UnknownRuleset("/ruleset", detail)
    return _built_in(id_) if id_ in _BUILT_IN else _installed()[id_]


def definition(ruleset: object, rules_version: object = None) -> Definition:
    """That version of the ruleset or, for None, its newest."""
    known = versions(ruleset)
    if rules_version is None:
        return known[max(known)]
    version = read_version(rules_version, "/rules_version")
    if version not in known:
        newest, installed = known[max(known)], one_of(map(str, sorted(known)))
        detail = f"Version {quote(version)} of {newest.name} is not installed, only {installed}."
        advice = " Upgrade to use it." * (version > newest.rules_version)
        raise UnsupportedVersion("/rules_version", detail + advice)
    return known[version]


def read_version(value: object, pointer: str) -> int:
    version = whole(value)
    if version is None or version < 1:
        raise InvalidInput(pointer, f"Must be a version number, not {quote(value)}.")
    return version


@cache
def _built_in(ruleset: str) -> Versions:
    found = import_module(f"{__package__}.{ruleset}._definition").DEFINITION
    return {rules.rules_version: rules for rules in _definitions(found)}


@cache
def _installed() -> dict[str, Versions]:
    from importlib.metadata import entry_points  # slow to import, and most programs never ask

    rulesets: dict[str, Versions] = {}
    prefixes = {rules.schema_prefix: id_ for id_ in _BUILT_IN for rules in _built_in(id_).values()}
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            for rules in _definitions(entry.load()):
                known = rulesets.setdefault(rules.id, {})
                if rules.id in _BUILT_IN:
                    raise ValueError(f'The id "{rules.id}" belongs to a built-in ruleset.')
                if known.setdefault(rules.rules_version, rules) is not rules:
                    version = f'Version {rules.rules_version} of "{rules.id}"'
                    raise ValueError(f"{version} is defined twice.")
                if (owner := prefixes.setdefault(rules.schema_prefix, rules.id)) != rules.id:
                    raise ValueError(f'"{owner}" has the schema prefix {rules.schema_prefix} too.')
        except (Exception, SystemExit) as error:
            package = entry.dist.name if entry.dist else entry.module
            raise RulesetLoadError(
                f'The ruleset package "{package}" failed to load ({entry.name} = {entry.value}). '
                f"Mend it or uninstall it. {type(error).__name__}: {error}"
            ) from error
    return rulesets


def _definitions(found: object) -> list[Definition]:
    definitions: Any = found if isinstance(found, list | tuple) else [found]
    if not definitions or not all(isinstance(rules, Definition) for rules in definitions):
        raise TypeError("An entry point must name a Definition, or a list of them.")
    return list(definitions)
