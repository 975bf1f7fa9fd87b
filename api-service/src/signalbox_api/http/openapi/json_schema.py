"""The few things that the documents do with JSON Schemas."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

Schema = dict[str, Any]
Schemas = dict[str, Schema]  # by name

LOCATION = "#/components/schemas/"
TEXT: Schema = {"type": "string"}
ANY_OBJECT: Schema = {"type": "object", "additionalProperties": True}
NULL: Schema = {"type": "null"}


def ref(name: str) -> Schema:
    return {"$ref": LOCATION + name}


def name_in(schema: Schema) -> str:
    """The name that a schema refers to, or nothing."""
    return str(schema.get("$ref", "")).removeprefix(LOCATION)


def or_null(schema: Schema) -> Schema:
    if isinstance(schema.get("type"), str) and "enum" not in schema:
        return schema | {"type": [schema["type"], "null"]}
    return {"anyOf": [*schema.get("anyOf", [schema]), NULL]}


def any_of(names: Iterable[str]) -> Schema:
    return {"anyOf": [ref(name) for name in names]}


def one_of(field: str, names: Iterable[str], schemas: Mapping[str, Schema]) -> Schema:
    """The named schemas, told apart by a field's value if no two have the same."""
    names = list(names)
    mapping = {schemas[name]["properties"][field]["enum"][0]: LOCATION + name for name in names}
    if len(mapping) < len(names):
        return any_of(names)
    return {
        "oneOf": [ref(name) for name in names],
        "discriminator": {"propertyName": field, "mapping": mapping},
    }


def rewrite(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """Change a schema and every schema within it, the innermost first."""
    copy = dict(schema)
    for keyword, inner in schema.items():
        if keyword in ("items", "additionalProperties") and isinstance(inner, dict):
            copy[keyword] = rewrite(inner, change)
        elif keyword in ("anyOf", "oneOf"):
            copy[keyword] = [rewrite(member, change) for member in inner]
        elif keyword == "properties":
            copy[keyword] = {name: rewrite(field, change) for name, field in inner.items()}
    return change(copy)


def used(roots: Any, find: Callable[[str], Schema]) -> Schemas:
    """The schemas that a part of a document refers to, however indirectly."""
    found: Schemas = {}
    unread = [roots]
    while unread:
        value = unread.pop()
        if isinstance(value, list):
            unread += value
        elif isinstance(value, dict):
            unread += value.values()
            if (name := name_in(value)) and name not in found:
                found[name] = find(name)
                unread.append(found[name])
    return dict(sorted(found.items()))
