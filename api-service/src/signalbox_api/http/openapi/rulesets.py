"""Schemas that come from the rulesets, and the unions over all of them."""

from signalbox_rules import get_ruleset, ruleset_ids

from .notation import LOCATION, Schema, ref, tagged, words


def ruleset_schemas() -> dict[str, Schema]:
    schemas: dict[str, Schema] = {}
    for ruleset in ruleset_ids():
        schemas |= get_ruleset(ruleset).schemas(LOCATION)
    for part in ("OptionsRequest", "Options", "Setup", "View", "Score", "Effect", "PublicAction"):
        schemas[part] = {"anyOf": [ref(ruleset.title() + part) for ruleset in ruleset_ids()]}
    return schemas | _any_action(schemas)


def _any_action(schemas: dict[str, Schema]) -> dict[str, Schema]:
    """`Action`, a oneOf. A type that several rulesets have must be only one of its members."""
    forms: dict[str, list[str]] = {}
    for ruleset in ruleset_ids():
        mapping = schemas[f"{ruleset.title()}Action"]["discriminator"]["mapping"]
        for kind, location in mapping.items():
            forms.setdefault(kind, []).append(location.removeprefix(LOCATION))
    shared: dict[str, Schema] = {}
    members = {}
    for kind, names in forms.items():
        members[kind] = names[0]
        if len(names) > 1:
            members[kind] = f"{kind.title().replace('_', '')}Action"
            shared[members[kind]] = {
                "type": "object",
                "properties": {"type": words(kind)},
                "required": ["type"],
                "anyOf": [ref(name) for name in names],
            }
    return shared | {"Action": tagged("type", members)}
