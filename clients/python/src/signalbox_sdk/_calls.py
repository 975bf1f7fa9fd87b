"""What a method asks of the service, before the transport turns it into requests."""

import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable
from urllib.parse import quote


@runtime_checkable
class LibraryAction(Protocol):
    """An action of the rules library, which this package does not import."""

    def to_json(self) -> dict[str, Any]: ...


ActionLike = Mapping[str, Any] | LibraryAction


@dataclass(frozen=True)
class Call:
    """None in `query`, `body` or `headers` leaves that field out."""

    method: str
    path: str
    token: str | None = None
    query: Mapping[str, Any] = field(default_factory=dict)
    body: Mapping[str, Any] | None = None
    idempotency_key: str | None = None
    headers: Mapping[str, str | None] = field(default_factory=dict)
    silence: float | None = None
    """For a stream: the seconds without a byte after which it fails with `Silent`."""
    deadline: float = math.inf
    """The `time.monotonic()` after which the caller has no use for the reply."""


def json_form(value: object) -> object:
    """What `json.dumps` sends for a value that is not plain data."""
    if isinstance(value, LibraryAction):
        return value.to_json()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")


def new_key() -> str:
    return secrets.token_urlsafe(24)


def game_path(game_id: str, *rest: str | int) -> str:
    return "/v1/games/" + "/".join(map(segment, (game_id, *rest)))


def segment(value: str | int) -> str:
    # No escape keeps these from being read as another path.
    if value in ("", ".", ".."):
        raise ValueError(f"{value!r} is not an id.")
    return quote(str(value), safe="")
