"""A short notation for JSON Schema."""

from typing import Any

Schema = dict[str, Any]

LOCATION = "#/components/schemas/"
TEXT: Schema = {"type": "string"}
NUMBER: Schema = {"type": "integer"}
FLAG: Schema = {"type": "boolean"}
TIME: Schema = {"type": "string", "format": "date-time"}


def ref(name: str) -> Schema:
    return {"$ref": LOCATION + name}


def about(schema: Schema, description: str) -> Schema:
    return schema | {"description": description}


def maybe(schema: Schema, description: str = "") -> Schema:
    if isinstance(schema.get("type"), str) and "enum" not in schema:
        nullable = schema | {"type": [schema["type"], "null"]}
    else:
        nullable = {"anyOf": [schema, {"type": "null"}]}
    return about(nullable, description) if description else nullable


def words(*choices: str) -> Schema:
    return {"type": "string", "enum": list(choices)}


def list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def record(summary: str, fields: Schema, optional: Schema | None = None) -> Schema:
    """An object. It stays open, because later releases may add fields."""
    return {
        "type": "object",
        "description": summary,
        "properties": fields | (optional or {}),
        "required": list(fields),
    }


def tagged(field: str, names: dict[str, str]) -> Schema:
    """One of the named schemas, told apart by a field's value."""
    return {
        "oneOf": [ref(name) for name in names.values()],
        "discriminator": {
            "propertyName": field,
            "mapping": {value: LOCATION + name for value, name in names.items()},
        },
    }
