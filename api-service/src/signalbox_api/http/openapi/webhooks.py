"""Describes the webhooks that the service sends."""

from ...shapes.webhooks import WEBHOOKS, Webhook
from ..replies import JSON
from .json_schema import TEXT, Schema, Schemas, ref

_HEADERS = [
    {"name": name, "in": "header", "required": True, "schema": TEXT}
    for name in ("webhook-id", "webhook-timestamp", "webhook-signature")
]


def describe_webhooks(schemas: Schemas) -> Schema:
    return {
        kind: {"post": _describe(kind, data.__name__, schemas)} for kind, data in WEBHOOKS.items()
    }


def _describe(kind: str, data: str, schemas: Schemas) -> Schema:
    body = schemas[Webhook.__name__]
    fields = body["properties"] | {"type": TEXT | {"enum": [kind]}, "data": ref(data)}
    return {
        "summary": schemas[data]["description"].removesuffix("."),
        "description": "Signed as Standard Webhooks says. Sent at least once, in any order.",
        "security": [],
        "parameters": _HEADERS,
        "requestBody": {
            "required": True,
            "content": {JSON: {"schema": body | {"properties": fields}}},
        },
        "responses": {
            "2XX": {"description": "Taken."},
            "4XX": {"description": "Tried again, as after any other answer."},
        },
    }
