"""When a game expires: some time after its last change, and never before its deadline."""

from .. import clock
from ..model.table import Table


def expiry_of(table: Table, ttl: int) -> int:
    last_used = max(table.changed_at, table.restored_at)
    return max(last_used + ttl, (table.deadline or 0) + min(ttl, clock.DAY))
