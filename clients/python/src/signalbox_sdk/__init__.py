"""A client for the Signalbox referee. The shapes of requests and replies are in `types`."""

from . import types
from ._async_client import AsyncClient
from ._client import Client, Seat
from ._errors import (
    Conflict,
    IllegalAction,
    InvalidRequest,
    NotAllowed,
    NotFound,
    RateLimited,
    SignalboxError,
    StaleDecision,
    Unavailable,
    UnexpectedResponse,
    Unreachable,
    WaitTimeout,
)
from ._retry import Retry
from ._seat import AsyncSeat

__version__ = "0.3.0"

__all__ = [
    "AsyncClient",
    "AsyncSeat",
    "Client",
    "Conflict",
    "IllegalAction",
    "InvalidRequest",
    "NotAllowed",
    "NotFound",
    "RateLimited",
    "Retry",
    "Seat",
    "SignalboxError",
    "StaleDecision",
    "Unavailable",
    "UnexpectedResponse",
    "Unreachable",
    "WaitTimeout",
    "types",
]
