"""Errors, and what the service says of itself."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from .parts import Params


class FieldError(TypedDict):
    """A wrong field."""

    pointer: str
    detail: str


class ServiceParams(TypedDict, total=False):
    """The facts of a refusal that comes from the service and not from the rules."""

    to_act: Sequence[int]
    "With `not_your_turn`: the seats that may act."
    decision: int
    "With `stale_decision`: the seat's current decision."
    timed_out: bool
    "The move is refused because the seat's time ran out."
    limit: int
    "With `too_many_tokens` and `too_many_events`."
    ruleset: str
    "With `unsupported_rules_version` and `unsupported_format`: the ruleset that is needed."
    rules_version: int
    "The version of it that is needed."


class Problem(TypedDict):
    """An error, as RFC 9457 describes one."""

    type: str
    "`/problems/{code}`."
    title: str
    status: int
    code: str
    "Stable. Later releases may add codes."
    detail: str
    "A sentence that a player could read."
    params: NotRequired[Params | ServiceParams]
    "The facts in `detail`, as data. `code` says which there are."
    errors: NotRequired[Sequence[FieldError]]
    action_index: NotRequired[int]
    "The place of the refused action in a record, from 0."


class ProblemType(TypedDict):
    """An error code."""

    code: str
    status: int
    title: str


class Health(TypedDict):
    """The service is alive."""

    status: Literal["ok"]
    version: str


class Readiness(TypedDict):
    """Redis answers."""

    status: Literal["ok"]
    warnings: Sequence[str]
