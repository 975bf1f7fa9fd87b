"""The service's OpenAPI document."""

import json
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

_FILE = Path(__file__).parents[2] / "api-service" / "openapi.json"
DOCUMENT = json.loads(_FILE.read_text("utf-8"))
SCHEMAS: dict[str, Schema] = DOCUMENT["components"]["schemas"]
PREFIX = "#/components/schemas/"


def ref(name: str) -> Schema:
    return {"$ref": PREFIX + name}


def referred(schema: Schema) -> str:
    return str(schema["$ref"]).removeprefix(PREFIX)


def variants(name: str) -> list[Schema]:
    """The alternatives of a schema that differs by ruleset, or else the schema alone."""
    schema = SCHEMAS[name]
    return [SCHEMAS[referred(part)] for part in schema.get("oneOf", [])] or [schema]
