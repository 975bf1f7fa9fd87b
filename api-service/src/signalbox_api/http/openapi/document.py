"""Puts the document together."""

import inspect
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from ... import __version__
from ..routes import OPERATIONS
from ..schemas import ActRequest, CreateGame, JoinRequest, RecordedAction, SeatRequest
from .examples import examples
from .games import game_schemas
from .notation import Schema, about, maybe, ref
from .paths import describe
from .replies import reply_schemas
from .rulesets import ruleset_schemas
from .webhooks import webhooks

_ABOUT = """\
A referee for railway board games. Create a game, post one of `you.legal_actions`, and read the
state: a client needs no game logic of its own.

`/v1` only grows. Ignore fields, event types and error codes that you do not know.

Signalbox is unofficial. The games belong to their publishers."""
_SECURITY_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "A seat's or the host's token."},
    "apiKey": {
        "type": "apiKey",
        "in": "header",
        "name": "X-API-Key",
        "description": "For servers, never for browsers. It has the host's rights over its games.",
    },
}
_BODIES = (SeatRequest, RecordedAction, CreateGame, ActRequest, JoinRequest)


def build_document() -> Schema:
    plugin = MarshmallowPlugin()
    spec = APISpec("Signalbox", __version__, "3.1.0", [plugin], info={"description": _ABOUT})
    for body in _BODIES:
        spec.components.schema(body.__name__, {"description": inspect.getdoc(body)}, schema=body)
    document = spec.to_dict()
    schemas = document["components"]["schemas"]
    for schema in schemas.values():
        _tidy_body(schema)
    schemas |= ruleset_schemas() | game_schemas() | reply_schemas()
    for name, values in examples().items():
        schemas[name] = schemas[name] | {"examples": values}
    for operation in OPERATIONS:
        described = describe(operation, _query_parameters(plugin, operation.query))
        document["paths"].setdefault(operation.path, {})[operation.method.lower()] = described
    document["components"]["securitySchemes"] = _SECURITY_SCHEMES
    return document | {"webhooks": webhooks()}


def _tidy_body(schema: Schema) -> None:
    """Point the fields that a ruleset reads at its schemas."""
    for name, field in schema["properties"].items():
        field.pop("default", None)  # Always null, which only means that the field is optional.
        if component := field.get("x-component"):
            target = ref(component) if name in schema["required"] else maybe(ref(component))
            schema["properties"][name] = about(target, field["description"])


def _query_parameters(plugin: Any, query: Any) -> list[Schema]:
    if query is None:
        return []
    parameters: list[Schema] = plugin.converter.schema2parameters(query, location="query")
    for parameter in parameters:  # A query string has no null.
        schema = parameter["schema"]
        del schema["default"]
        schema["type"] = schema["type"][0]
        if "enum" in schema:
            schema["enum"] = [value for value in schema["enum"] if value is not None]
    return parameters
