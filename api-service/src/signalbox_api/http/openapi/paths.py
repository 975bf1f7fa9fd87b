"""Describes an operation: its credentials, parameters, replies and errors."""

import re
from http import HTTPStatus
from typing import Any

from signalbox_rules import ruleset_ids

from ...problems import CODES, RULE_REFUSAL
from ..call import LONGEST_KEY, SECRET_KEY_LENGTH
from ..operation import Operation
from ..replies import EVENT_STREAM, JSON, PROBLEM
from .examples import EXAMPLE_ID, by_ruleset
from .json_schema import TEXT, Schema, ref
from .rulesets import documented

LAST_TAG = "Deleting"  # So that the examples can be tried from top to bottom.
_TOKEN: Schema = {"token": []}
_KEY: Schema = {"apiKey": []}
_SECURITY: dict[str, list[Schema]] = {
    "nobody": [],
    "anyone": [{}, _TOKEN, _KEY],
    "creator": [{}, _KEY],
    "invite": [{}, _KEY],
    "key": [_KEY],
    "seat": [_TOKEN],
    "member": [_TOKEN, _KEY],
}
_PATH_PARAMETERS: dict[str, Schema] = {
    "game_id": {"schema": TEXT, "example": EXAMPLE_ID},
    "ruleset_id": {"schema": TEXT | {"enum": list(ruleset_ids())}, "example": ruleset_ids()[0]},
    "seat": {"schema": {"type": "integer", "minimum": 0}, "example": 0},
    "code": {"schema": TEXT, "example": "stale_decision"},
}


def describe(operation: Operation, query_parameters: list[Schema]) -> Schema:
    summary, _, description = operation.text.partition("\n\n")
    described = {
        "operationId": operation.name,
        "tags": [LAST_TAG if operation.method == "DELETE" else operation.tag],
        "summary": summary,
        **({"description": description.replace("\n", " ")} if description else {}),
        "security": _SECURITY[operation.access],
        "parameters": [*_path_parameters(operation), *query_parameters, *_headers(operation)],
        "responses": _replies(operation) | _errors(operation),
    }
    if operation.body is not None and operation.body.fields:
        name = type(operation.body).__name__
        content = {JSON: {"schema": ref(name), **by_ruleset(name)}}
        described["requestBody"] = {"required": not operation.body_is_optional, "content": content}
    return described


def _path_parameters(operation: Operation) -> list[Schema]:
    return [
        {"name": name, "in": "path", "required": True, **_PATH_PARAMETERS[name]}
        for name in re.findall(r"\{(\w+)\}", operation.path)
    ]


def _headers(operation: Operation) -> list[Schema]:
    headers = []
    if operation.idempotent:
        secret = operation.idempotent == "secret key"
        lengths = {"minLength": SECRET_KEY_LENGTH if secret else 1, "maxLength": LONGEST_KEY}
        about = "A repeat with the same key changes nothing and gets the first answer."
        about += " Keep it secret: it recovers the reply's tokens." * secret
        headers.append(("Idempotency-Key", about, TEXT | lengths))
    if 304 in operation.replies:
        headers.append(("If-None-Match", "An `ETag` from an earlier reply.", TEXT))
    if operation.method == "POST" and 204 in operation.replies:
        headers.append(("Prefer", "With `return=minimal` the answer is 204, with no body.", TEXT))
    if operation.streams:
        version = TEXT | {"pattern": "^[0-9]{1,15}$"}
        headers.append(("Last-Event-ID", "Where a stream resumes.", version))
    return [
        {"name": name, "in": "header", "description": about, "schema": schema}
        for name, about, schema in headers
    ]


def _replies(operation: Operation) -> Schema:
    headers = {}
    if operation.idempotent:
        headers["Idempotency-Replayed"] = _header("`true` if this answers a repeat.")
    if 304 in operation.replies:
        headers["ETag"] = _header("For `If-None-Match`.")
    return {
        str(status): {"description": HTTPStatus(status).phrase}
        | ({"headers": headers} if headers else {})
        | ({"content": {t: _content(t, shape) for t, shape in types.items()}} if types else {})
        for status, types in operation.replies.items()
    }


def reply_types(operation: Operation) -> list[Any]:
    shapes = (shape for types in operation.replies.values() for shape in types.values())
    return [shape for shape in shapes if shape is not str]


def _content(content_type: str, shape: Any) -> Schema:
    if shape is str:
        return {"schema": ref("Text")}
    if content_type == EVENT_STREAM:
        about = "Server-sent events. `contentSchema` is that of each message's `data`."
        return {"schema": TEXT | {"description": about, "contentSchema": ref(shape.__name__)}}
    return {"schema": ref(shape.__name__)}


def _header(description: str) -> Schema:
    return {"description": description, "schema": TEXT}


def _errors(operation: Operation) -> Schema:
    by_status: dict[int, list[str]] = {}
    for code in dict.fromkeys(_error_codes(operation)):
        by_status.setdefault(CODES.get(code, RULE_REFUSAL)[0], []).append(f"`{code}`")
    retry = {"headers": {"Retry-After": _header("Seconds to wait before a repeat.")}}
    return {
        str(status): {
            "description": ", ".join(codes),
            "content": {PROBLEM: {"schema": ref("Problem")}},
            **(retry if status in (429, 503) else {}),
        }
        for status, codes in sorted(by_status.items())
    }


def _error_codes(operation: Operation) -> list[str]:
    rules = [code for rules in documented().values() for code in rules.refusals()]
    own = [code for code in operation.errors if code != "rules"]
    return [
        code
        for applies, codes in (
            (True, ["malformed_request"]),
            (operation.body, ["malformed_json", "too_large"]),
            (operation.body or operation.query, ["invalid_request"]),
            (operation.access != "nobody", ["invalid_token", "invalid_api_key"]),
            (operation.access != "nobody", ["store_unavailable", "busy", "unsupported_format"]),
            (operation.access in ("seat", "member"), ["forbidden"]),
            ("{game_id}" in operation.path, ["game_not_found", "game_damaged"]),
            (operation.idempotent, ["idempotency_key_reused"]),
            (operation.limited, ["rate_limited"]),
            (True, own),
            ("rules" in operation.errors, rules),
        )
        if applies
        for code in codes
    ]
