"""Errors, and what the service says of itself."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from .parts import Params


class FieldError(TypedDict):
    """A wrong field."""

    pointer: str
    detail: str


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
    params: NotRequired[Params]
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
