"""Joins the rulesets' own schemas to the service's.

A ruleset's schemas have its prefix, as `LondonView` has. The plain `View` is that of any ruleset.
"""

from functools import partial

from signalbox_rules import Ruleset, get_ruleset, ruleset_ids

from .json_schema import (
    ANY_OBJECT,
    LOCATION,
    TEXT,
    Schema,
    Schemas,
    any_of,
    name_in,
    one_of,
    ref,
    rewrite,
)

# The service's replies of which each ruleset gets a form of its own.
REPLIES = ("Game", "You", "Result", "Ruleset")
PARTS = (
    "Action",
    "Board",
    "Effect",
    "Options",
    "OptionsRequest",
    "Params",
    "Preview",
    "PrivateEffect",
    "Progress",
    "PublicAction",
    "Score",
    "Setup",
    "View",
)


def documented() -> dict[str, Ruleset]:
    """By their prefix. Of the versions that share one, the newest."""
    every = (get_ruleset(id, v) for id in ruleset_ids() for v in get_ruleset(id).versions)
    return {rules.schema_prefix: rules for rules in every}


def with_rulesets(declared: Schemas) -> Schemas:
    schemas = {name: rewrite(schema, _link) for name, schema in declared.items()}
    for prefix, rules in documented().items():
        schemas |= rules.schemas(LOCATION) | {f"{prefix}Params": _params(rules)}
        for name in REPLIES:
            schemas[prefix + name] = rewrite(declared[name], partial(_link_to, prefix, rules.id))

    def forms(name: str) -> list[str]:
        return [prefix + name for prefix in documented() if prefix + name in schemas]

    schemas |= {part: any_of(forms(part)) if forms(part) else ANY_OBJECT for part in PARTS}
    schemas["Game"] = one_of("ruleset", forms("Game"), schemas)
    schemas["Ruleset"] = one_of("id", forms("Ruleset"), schemas)
    schemas |= _any_action(schemas)
    return {name: rewrite(schema, _open_if_empty) for name, schema in schemas.items()}


def _params(rules: Ruleset) -> Schema:
    forms = rules.refusal_params().items()
    return {"anyOf": [ref(name) | {"description": f"With `{code}`."} for code, name in forms]}


def _open_if_empty(schema: Schema) -> Schema:
    if schema.get("properties") == {}:  # Some tools would make no type at all for it.
        schema.setdefault("additionalProperties", True)
    return schema


def _link(schema: Schema) -> Schema:
    schema.pop("x-ruleset-id", None)
    name = schema.pop("x-component", None)
    return ref(name) | schema if name else schema


def _link_to(prefix: str, ruleset: str, schema: Schema) -> Schema:
    if "x-ruleset-id" in schema:
        schema["enum"] = [ruleset]
    schema = _link(schema)
    name = name_in(schema)
    return schema | ref(prefix + name) if name in REPLIES + PARTS else schema


def _any_action(schemas: Schemas) -> Schemas:
    """`Action`, a oneOf. A type that several rulesets have must be only one of its members."""
    forms: dict[str, list[str]] = {}
    for prefix in documented():
        for kind, location in schemas[f"{prefix}Action"]["discriminator"]["mapping"].items():
            forms.setdefault(kind, []).append(location.removeprefix(LOCATION))
    shared: Schemas = {}
    members = []
    for kind, names in forms.items():
        name = names[0]
        if len(names) > 1:
            name = f"{kind.title().replace('_', '')}Action"
            tag = {"properties": {"type": TEXT | {"enum": [kind]}}, "required": ["type"]}
            shared[name] = {"type": "object", **tag, **any_of(names)}
        members.append(name)
    return shared | {"Action": one_of("type", members, schemas | shared)}
