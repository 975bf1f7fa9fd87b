"""The SDKs' plain commands: one method for each operation of the OpenAPI document.

A new operation needs no line here. Its method is named after its id. Path parameters and required
body fields are the positional arguments, and a reply with a single field gives that field.
"""

from dataclasses import dataclass
from typing import Any

from document import DOCUMENT, SCHEMAS, Schema, referred, variants

# These do more than send one request as it is, or take a whole record. See `Api` in each SDK.
HAND_WRITTEN = {"act", "create_game", "delete_game", "get_ruleset_document", "judge_record"}
# The SDKs' names for operations and arguments, where they differ from the document's.
NAMES = {
    "abort_game": "abort",
    "check_health": "health",
    "check_readiness": "ready",
    "explain_problem": "get_problem_type",
    "forget_seat": "forget",
    "forget_user": "forget_user_in",
    "get_events": "list_events",
    "get_hint": "hint",
    "get_metrics": "metrics",
    "get_picture": "board_svg",
    "join_game": "join",
    "leave_seat": "leave",
    "pause_game": "pause",
    "read_ruleset": "get_ruleset",
    "rename_seat": "rename",
    "resign_seat": "resign",
    "resume_game": "resume",
    "time_out_seat": "time_out",
}
ARGUMENT_NAMES = {"add_seconds": "seconds", "ruleset_id": "ruleset"}
# The commands that a `Seat` has too, with the name that they have there.
ON_SEAT = {
    "forget": "forget",
    "leave": "leave",
    "preview": "preview",
    "ready_seat": "ready",
    "rematch": "rematch",
    "rename": "rename",
    "resign": "resign",
}


@dataclass(frozen=True)
class Argument:
    key: str
    """Its name in the request."""
    place: str
    """`path`, `query` or `body`."""
    schema: Schema
    required: bool

    @property
    def name(self) -> str:
        return ARGUMENT_NAMES.get(self.key, self.key)


@dataclass(frozen=True)
class Command:
    operation_id: str
    name: str
    method: str
    path: str
    about: list[str]
    """Paragraphs."""
    arguments: list[Argument]
    body: str | None
    """The name of the body's schema."""
    takes_token: bool
    needs_token: bool
    idempotent: bool
    """Whether it takes an `Idempotency-Key`."""
    media_type: str
    reply: str
    """The name of the reply's schema."""

    @property
    def field(self) -> str | None:
        """The reply's only field, which the method gives in its place."""
        fields = list(SCHEMAS[self.reply].get("properties", ()))
        return fields[0] if len(fields) == 1 else None

    @property
    def sign(self) -> str:
        """A field without which a reply came from some other service."""
        required = variants(self.reply)[0]["required"]
        return "version" if "version" in required else str(required[0])

    def given_in(self, place: str) -> list[Argument]:
        return [argument for argument in self.arguments if argument.place == place]


def _command(path: str, method: str, operation: dict[str, Any]) -> Command:
    parameters = operation.get("parameters", [])
    arguments = [
        Argument(p["name"], p["in"], p["schema"], p.get("required", False))
        for p in parameters
        if p["in"] != "header"
    ]
    body = None
    if "requestBody" in operation:
        body = referred(operation["requestBody"]["content"]["application/json"]["schema"])
        required = SCHEMAS[body].get("required", [])
        for key, schema in SCHEMAS[body]["properties"].items():
            arguments.append(Argument(key, "body", schema, key in required))
    success = operation["responses"][min(operation["responses"])]
    media_type, content = next(iter(success["content"].items()))
    return Command(
        operation_id=operation["operationId"],
        name=NAMES.get(operation["operationId"], operation["operationId"]),
        method=method.upper(),
        path=path,
        about=[f"{operation['summary']}.", *filter(None, [operation.get("description")])],
        arguments=arguments,
        body=body,
        takes_token={"token": []} in operation["security"],
        needs_token=operation["security"] == [{"token": []}],
        idempotent=any(p["name"] == "Idempotency-Key" for p in parameters),
        media_type=media_type,
        reply=referred(content["schema"]),
    )


COMMANDS = [
    _command(path, method, operation)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
    if operation["operationId"] not in HAND_WRITTEN
]
