"""A server's answer, read with no trust in its shape."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

import httpx

from .expectations import ABSENT, Failure, of_kind, show

T = TypeVar("T")

# The contract gives every other code, each rule's among them, the status 422.
_STATUSES = {
    400: ("malformed_json",),
    401: ("invalid_token", "invalid_api_key"),
    403: ("forbidden",),
    404: ("game_not_found", "not_found"),
    405: ("method_not_allowed",),
    409: (
        "stale_decision",
        "game_not_started",
        "game_over",
        "not_your_turn",
        "game_full",
        "game_not_finished",
        "seat_forfeited",
        "game_started",
        "seat_taken",
        "no_clock",
        "already_joined",
        "too_many_tokens",
        "too_many_events",
        "already_exists",
        "cannot_take_back",
    ),
    413: ("too_large",),
}


@dataclass(frozen=True)
class Reply:
    request: str
    status: int
    headers: httpx.Headers
    content: bytes

    @property
    def text(self) -> str:
        return self.content.decode("utf-8", "replace")

    @property
    def media_type(self) -> str:
        return str(self.headers.get("Content-Type", "")).partition(";")[0].strip().lower()

    @cached_property
    def json(self) -> Any:
        """The body, or ABSENT if it is not JSON."""
        return parse(self.content)

    def get(self, *path: str | int) -> Any:
        """The value at this path of the body, or ABSENT."""
        value = self.json
        for key in path:
            if isinstance(value, dict):
                value = value.get(key, ABSENT)
            elif isinstance(value, list) and isinstance(key, int) and key < len(value):
                value = value[key]
            else:
                return ABSENT
        return value

    def need(self, kind: type[T], *path: str | int) -> T:
        """The value at this path of the body, which must be of this type."""
        if self.json is ABSENT:
            raise Failure(f"the answer to {self.request}", "JSON", self.summary())
        name = ".".join(map(str, path)) or "the body"
        return of_kind(f"{name} in the answer to {self.request}", kind, self.get(*path))

    def objects(self, *path: str | int) -> list[dict[str, Any]]:
        """The list of objects at this path of the body."""
        items = self.need(list, *path)
        for index, item in enumerate(items):
            if not isinstance(item, dict):
                self.need(dict, *path, index)
        return items

    def accepted(self, status: int = 200) -> Self:
        """This reply, which must have this status."""
        if self.status != status:
            raise Failure(f"the answer to {self.request}", str(status), self.summary())
        return self

    def refused(self, *codes: str) -> Self:
        """This reply, which must be a refusal with one of these codes and that code's status."""
        answers = [(status_of(code), code) for code in codes]
        if (self.status, self.get("code")) not in answers:
            expected = " or ".join(f"{status} {code}" for status, code in answers)
            raise Failure(f"the answer to {self.request}", expected, self.summary())
        return self

    def summary(self) -> str:
        """The status and as much of the body as helps a reader. It never quotes a token."""
        code, detail = self.get("code"), self.get("detail")
        if isinstance(code, str):
            reason = "" if detail is ABSENT else f" {show(detail)}"
            return f"{self.status} {code[:80]}{reason}"
        if not self.content or (self.status < 300 and self.json is not ABSENT):
            return str(self.status)
        if self.status < 300:
            return f"{self.status} with a body that is not JSON ({self.media_type or 'no type'})"
        return f"{self.status} {show(self.text[:120])}"


def parse(text: str | bytes) -> Any:
    """The JSON value, or ABSENT."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return ABSENT


def status_of(code: str) -> int:
    return next((status for status, codes in _STATUSES.items() if code in codes), 422)
