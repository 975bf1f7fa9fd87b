"""When a game expires: some time after its last change, and never before its deadline."""

from .. import clock
from ..model.table import Table


def expiry_of(table: Table, ttl: int | None) -> int | None:
    return None if ttl is None else max(clock.now() + ttl, (table.deadline or 0) + _margin(ttl))


def expires_too_soon(table: Table, ttl: int | None) -> bool:
    """An outage moves a deadline without a write."""
    deadline, expiry = table.deadline, table.expires_at
    return deadline is not None and expiry is not None and expiry < deadline + _margin(ttl) // 2


def _margin(ttl: int | None) -> int:
    """How long a game outlasts its deadline, at least."""
    return min(ttl or clock.DAY, clock.DAY)
