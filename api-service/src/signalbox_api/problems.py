"""Every way in which the service refuses a request. The rulesets add their own codes."""

from collections.abc import Mapping
from typing import Any, cast

from signalbox_rules import IllegalAction, InvalidInput

from .shapes import service

# code -> (status, title)
CODES = {
    "malformed_json": (400, "The body is not JSON"),
    "malformed_request": (400, "The request is not valid HTTP"),
    "invalid_token": (401, "The token or invite is missing or wrong"),
    "invalid_api_key": (401, "The API key is missing or wrong"),
    "forbidden": (403, "The caller may not do this"),
    "game_not_found": (404, "There is no such game"),
    "not_found": (404, "There is nothing at this address"),
    "method_not_allowed": (405, "The route does not take this method"),
    "stale_decision": (409, "The move answers a decision that is not the current one"),
    "game_not_started": (409, "The game still waits for a seat"),
    "game_over": (409, "The game has ended"),
    "not_your_turn": (409, "The seat is not to act"),
    "cannot_take_back": (409, "The seat's last action cannot be taken back"),
    "game_full": (409, "No seat is open"),
    "game_started": (409, "The game has started"),
    "seat_taken": (409, "The seat is taken and ready"),
    "seat_forfeited": (409, "The seat has resigned or run out of time"),
    "already_joined": (409, "The user already has a seat in this game"),
    "already_exists": (409, "A game with this lookup_key exists"),
    "no_clock": (409, "The game is not timed"),
    "too_many_tokens": (409, "The seat has as many tokens as it may"),
    "too_many_events": (409, "The caller has made as many such changes as it may"),
    "game_not_finished": (409, "The game has not ended"),
    "too_large": (413, "The request is over a size limit"),
    "range_not_satisfiable": (416, "The range is not a part of the file"),
    "invalid_request": (422, "A field is missing, unknown or wrong"),
    "idempotency_key_reused": (422, "The idempotency key was used with another body"),
    "unsupported_rules_version": (422, "This release does not have that version of the rules"),
    "rate_limited": (429, "There were too many requests"),
    "internal_error": (500, "The service failed"),
    "game_damaged": (500, "The stored game cannot be read or rebuilt"),
    "store_unavailable": (503, "Redis did not answer"),
    "busy": (503, "The service is at its limit"),
    "unsupported_format": (
        503,
        "The game needs a newer release, or a ruleset that is not installed",
    ),
}
RULE_REFUSAL = (422, "The rules refuse the action")


class Problem(Exception):
    """A refusal, as RFC 9457 describes one. `members` are added to its body."""

    def __init__(
        self,
        code: str,
        detail: str,
        retry_after: int = 1,
        params: Mapping[str, Any] | None = None,
        **members: Any,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status, self.title = CODES.get(code, RULE_REFUSAL)
        self.retry_after = retry_after if self.status in (429, 503) else None
        self.params = params or {}
        self.members = members

    def to_json(self) -> service.Problem:
        body = {
            "type": f"/problems/{self.code}",
            "title": self.title,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            "params": self.params,
        }
        return cast(service.Problem, body | self.members)


def invalid(pointer: str, detail: str, **members: Any) -> Problem:
    return invalid_fields([(pointer, detail)], **members)


def invalid_fields(faults: list[tuple[str, str]], **members: Any) -> Problem:
    pointer, detail = faults[0]
    errors = [{"pointer": pointer, "detail": detail} for pointer, detail in faults]
    summary = f"{pointer}: {detail}" if pointer else detail
    return Problem("invalid_request", summary, errors=errors, **members)


def from_rules(error: IllegalAction | InvalidInput, under: str = "", **members: Any) -> Problem:
    """The library's refusal as the service's. `under` points at the value that it was given."""
    if isinstance(error, IllegalAction):
        return Problem(error.code, error.detail, params=error.params, **members)
    return invalid(under + error.pointer, error.detail, **members)


def game_not_found() -> Problem:
    detail = "There is no game with this id. It may have been deleted, or have expired."
    return Problem("game_not_found", detail)
