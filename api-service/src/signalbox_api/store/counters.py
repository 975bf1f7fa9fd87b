"""Counts that all instances share."""

from . import keys
from .client import Client, Script

_COUNT = Script("count")


class Counters:
    def __init__(self, client: Client) -> None:
        self._client = client

    def add_requests(self, caller: str, count: int, window_ms: int) -> tuple[int, int]:
        """The caller's requests in this window, and the milliseconds that the window has left."""
        # The short limit leaves the request itself time to fail within three seconds.
        key = keys.rate(caller)
        total, left = self._client.run(_COUNT, [key], [count, window_ms], time_limit=0.5)
        return total, left

    def add_one(self, name: str) -> None:
        self._client.call(keys.COUNTERS, "HINCRBY", keys.COUNTERS, name, 1)

    def total(self, name: str) -> int:
        return int(self._client.call(keys.COUNTERS, "HGET", keys.COUNTERS, name) or 0)
