"""What the client raises. Every error has a `code`; the class says what to do about it."""

from collections.abc import Mapping
from typing import Any

import httpx

from ._retry import retry_after
from .types import FieldError


class SignalboxError(Exception):
    """A request that did not succeed."""

    code: str = "error"
    """The service's stable code, or one of the client's own for an error with no `problem`."""

    def __init__(
        self,
        detail: str,
        *,
        status: int | None = None,
        problem: Mapping[str, Any] | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.status = status
        self.problem = dict(problem or {})
        self.retry_after = retry_after
        self.code = self.problem.get("code", self.code)
        self.params: dict[str, Any] = self.problem.get("params") or {}
        """The facts in `detail` as plain data, to translate it or to show its cause."""
        self.errors: list[FieldError] = self.problem.get("errors") or []
        self.action_index: int | None = self.problem.get("action_index")
        self.idempotency_key: str | None = None
        """The key that the request had. Pass it again to repeat a call whose outcome is unknown."""

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"


class InvalidRequest(SignalboxError):
    """The request is malformed. `errors` points at each wrong field."""


class IllegalAction(SignalboxError):
    """The rules refuse the action. `code` names the rule."""


class NotAllowed(SignalboxError):
    """The token, invite or API key is missing or wrong, or lacks this right."""


class NotFound(SignalboxError):
    """There is no such game, ruleset or seat."""


class Conflict(SignalboxError):
    """The game is in no state for this: not started, over, full, or waiting for another seat."""


class StaleDecision(Conflict):
    """The seat has acted since the view that this move answers. Read the game and choose again."""


class RateLimited(SignalboxError):
    """Too many requests, also after the retries. `retry_after` gives the seconds to wait."""

    code = "rate_limited"


class Unavailable(SignalboxError):
    """The service or a proxy kept failing. A change may or may not have been made."""

    code = "unavailable"


class Unreachable(Unavailable):
    """No reply came. A change may or may not have been made."""

    code = "unreachable"


class Silent(Unreachable):
    """A stream has sent nothing for too long."""


class UnexpectedResponse(SignalboxError):
    """The reply is not one of Signalbox's. The URL is probably wrong."""

    code = "unexpected_response"


class WaitTimeout(SignalboxError, TimeoutError):
    """The seat's turn did not come within the time given."""

    code = "wait_timeout"


_BY_CODE: dict[str, type[SignalboxError]] = {
    "stale_decision": StaleDecision,
    "invalid_request": InvalidRequest,
    "idempotency_key_reused": InvalidRequest,
    "unsupported_rules_version": InvalidRequest,
}
_BY_STATUS: dict[int, type[SignalboxError]] = {
    400: InvalidRequest,
    401: NotAllowed,
    403: NotAllowed,
    404: NotFound,
    409: Conflict,
    413: InvalidRequest,
    422: IllegalAction,
}


def error_for(response: httpx.Response) -> SignalboxError:
    """The error that a reply other than a success stands for. Its body must have been read."""
    status, problem = response.status_code, _problem(response)
    kind: type[SignalboxError]
    if status == 429:
        kind = RateLimited
    elif status == 408 or status >= 500:
        kind = Unavailable
    elif problem is None:
        return unreadable(response)
    else:
        kind = _BY_CODE.get(problem["code"]) or _BY_STATUS.get(status, SignalboxError)
    detail = (problem or {}).get("detail") or f"The server answered {_status_line(response)}."
    wait = retry_after(response.headers.get("Retry-After"))
    return kind(str(detail), status=status, problem=problem, retry_after=wait)


def unreadable(response: httpx.Response) -> SignalboxError:
    """The error for a body that is not what was asked for.

    JSON that breaks off was cut on its way, which not every proxy lets HTTP show.
    """
    if "json" in response.headers.get("Content-Type", "") and read_json(response) is None:
        return Unreachable(f"The reply from {response.url.copy_with(query=None)} was cut short.")
    return unexpected(response)


def unexpected(response: httpx.Response) -> UnexpectedResponse:
    url = response.url.copy_with(query=None)
    moved = f" to {response.headers['Location']}" if response.has_redirect_location else ""
    detail = f"{url} did not answer as Signalbox does: {_status_line(response)}{moved}."
    return UnexpectedResponse(detail, status=response.status_code)


def _status_line(response: httpx.Response) -> str:
    return f"{response.status_code} {response.reason_phrase}".strip()


def read_json(response: httpx.Response) -> object:
    try:
        return response.json()
    except ValueError:
        return None


def _problem(response: httpx.Response) -> dict[str, Any] | None:
    body = read_json(response)
    return body if isinstance(body, dict) and isinstance(body.get("code"), str) else None
