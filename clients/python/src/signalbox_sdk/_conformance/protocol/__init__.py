"""Checks of the HTTP contract that a case cannot express.

Each public function of these modules is one check, and its docstring says what it proves.
"""

import inspect

from ..checks import Check
from . import (
    backend,
    clocks,
    decisions,
    endings,
    errors,
    events,
    games,
    invitations,
    managed,
    options,
    privacy,
    progress,
    records,
    retries,
    seats,
    secrecy,
    stream,
    takebacks,
    tokens,
)

_MODULES = (
    games,
    options,
    errors,
    tokens,
    seats,
    decisions,
    retries,
    events,
    secrecy,
    records,
    stream,
    endings,
    clocks,
    invitations,
    privacy,
    backend,
    managed,
    takebacks,
    progress,
)


def protocol_checks() -> list[Check]:
    return [
        Check(
            group=f"protocol/{module.__name__.rpartition('.')[2]}",
            name=name.replace("_", "-"),
            description=" ".join((function.__doc__ or "").split()),
            run=function,
        )
        for module in _MODULES
        for name, function in vars(module).items()
        if inspect.isfunction(function)
        and function.__module__ == module.__name__
        and not name.startswith("_")
    ]
