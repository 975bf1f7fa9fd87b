"""Puts the document together."""

import inspect
from functools import cache
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from signalbox_rules import get_ruleset

from ... import __version__
from ...shapes.service import Problem
from ...shapes.webhooks import WEBHOOKS, Webhook
from ..routes import OPERATIONS
from .examples import examples
from .from_types import schemas_of
from .generators import for_generators
from .json_schema import TEXT, Schema, Schemas, or_null, used
from .paths import LAST_TAG, describe, reply_types
from .rulesets import with_rulesets
from .webhooks import describe_webhooks

_ABOUT = """\
A referee for railway board games. Create a game, post one of `you.legal_actions`, and read the
state: a client needs no game logic of its own.

At `/docs` the examples work from top to bottom: the page fills in the id and the tokens of the game
that you created last, and creates another where an example needs a lobby or a finished game. Those
that are for an API key (the list, `timeout` and erasing a user) need one, under Authorize.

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
_TAGS = {  # in the order in which they can be tried
    "Rulesets": "What can be played.",
    "Games": "Creating, listing and playing games.",
    "Following": "A game now, in the past and as it changes.",
    "Lobby": "Invites, seats, tokens and rematches.",
    "Clocks": "Pausing a game, and giving or ending a seat's time.",
    "Records": "Finished games as data.",
    "Endings": "Leaving, resigning, calling a game off and erasing a user.",
    "Operations": "For operators and their tools.",
    LAST_TAG: "Removing a game for good.",
}
_TEXT: Schemas = {"Text": TEXT}
_INFO = {"description": _ABOUT, "license": {"name": "MIT", "identifier": "MIT"}}


def build_document(ruleset_id: str | None = None) -> Schema:
    """The precise document or, for a ruleset, the one for generators."""
    if ruleset_id is None:
        return _precise()
    rules = get_ruleset(ruleset_id)
    return for_generators(_precise(), rules.id, rules.schema_prefix)


@cache
def _precise() -> Schema:
    plugin = MarshmallowPlugin()
    spec = APISpec("Signalbox", __version__, "3.1.0", [plugin], info=_INFO, servers=[{"url": "/"}])
    replies = [shape for operation in OPERATIONS for shape in reply_types(operation)]
    declared = schemas_of([*replies, Problem, Webhook, *WEBHOOKS.values()])
    schemas = with_rulesets(_body_schemas(spec, plugin) | declared)
    for name, values in examples().items():
        schemas[name] = schemas[name] | {"examples": values}
    document = spec.to_dict()
    for operation in OPERATIONS:
        described = describe(operation, _query_parameters(plugin, operation.query))
        document["paths"].setdefault(operation.path, {})[operation.method.lower()] = described
    document["tags"] = [{"name": tag, "description": about} for tag, about in _TAGS.items()]
    document["webhooks"] = describe_webhooks(schemas)
    document["components"] = {
        "schemas": used([document["paths"], document["webhooks"]], (schemas | _TEXT).__getitem__),
        "securitySchemes": _SECURITY_SCHEMES,
    }
    return document


def _body_schemas(spec: APISpec, plugin: Any) -> Schemas:
    for operation in OPERATIONS:
        if operation.body is not None:
            plugin.converter.resolve_nested_schema(type(operation.body))
    schemas: Schemas = spec.components.schemas
    for (body, *_), name in plugin.converter.refs.items():
        schemas[name]["description"] = inspect.getdoc(body)
    for schema in schemas.values():
        for name, field in schema["properties"].items():
            field.pop("default", None)  # Always null, which only means that the field is optional.
            if part := field.get("x-component"):
                target = {"x-component": part}
                target = target if name in schema.get("required", ()) else or_null(target)
                schema["properties"][name] = target | {"description": field["description"]}
    return schemas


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
