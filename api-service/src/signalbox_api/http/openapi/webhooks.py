"""Describes the webhooks that the service sends."""

from ..replies import JSON
from .notation import NUMBER, TEXT, TIME, Schema, list_of, maybe, record, words

_SEATS = list_of(
    record(
        "A seat.",
        {"name": maybe(TEXT), "bot": maybe(TEXT), "external_id": maybe(TEXT), "score": NUMBER},
    )
)
_MESSAGES: dict[str, tuple[str, Schema]] = {
    "game.started": ("Every seat is ready", {"seats": _SEATS}),
    "seat.to_act": (
        "A turn has opened for a human seat",
        {"seat": NUMBER, "external_id": maybe(TEXT), "deadline": maybe(TIME)},
    ),
    "game.finished": ("The game has ended", {"seats": _SEATS, "winners": list_of(NUMBER)}),
}
_HEADERS = [
    {"name": name, "in": "header", "required": True, "schema": TEXT}
    for name in ("webhook-id", "webhook-timestamp", "webhook-signature")
]


def webhooks() -> Schema:
    return {kind: {"post": _describe(kind, *message)} for kind, message in _MESSAGES.items()}


def _describe(kind: str, summary: str, facts: Schema) -> Schema:
    data = record("The facts.", {"game_id": TEXT, "ruleset": TEXT, "version": NUMBER} | facts)
    body = record(f"{summary}.", {"type": words(kind), "timestamp": TIME, "data": data})
    return {
        "summary": summary,
        "description": "Signed as Standard Webhooks says. Sent at least once, in any order.",
        "parameters": _HEADERS,
        "requestBody": {"required": True, "content": {JSON: {"schema": body}}},
        "responses": {"2XX": {"description": "Taken. Any other answer is tried again."}},
    }
