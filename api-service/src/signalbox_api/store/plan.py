"""A plan: conditions, writes and announcements that Redis carries out as one step."""

from collections.abc import Sequence
from typing import Any

import orjson

from .. import clock
from . import keys
from .client import Client, Script
from .session import Session

_COMMIT = Script("commit")
_VALUES_PER_COMMAND = 1000  # Lua can pass only so many at once

# The job runner reads all queues this often, so a later job needs no announcement.
SWEEP_MS = 3000


class Plan:
    __slots__ = ("_announcements", "_guards", "_keys", "_writes")

    def __init__(self) -> None:
        self._keys: dict[str, int] = {}
        self._guards: list[tuple[int, str, str]] = []
        self._writes: list[tuple[Any, ...]] = []
        self._announcements: list[tuple[str, str]] = []

    def require(self, key: str, field: str, value: str) -> None:
        """Do nothing unless the hash's field has this value. An absent field counts as empty."""
        self._guards.append((self._keys.setdefault(key, len(self._keys) + 1), field, value))

    def require_absent(self, key: str) -> None:
        self.require(key, "", "")

    def write(self, command: str, key: str, *operands: str) -> None:
        self._writes.append((command, self._keys.setdefault(key, len(self._keys) + 1), *operands))

    def write_all(self, command: str, key: str, values: Sequence[str]) -> None:
        for start in range(0, len(values), _VALUES_PER_COMMAND):
            self.write(command, key, *values[start : start + _VALUES_PER_COMMAND])

    def expire(self, key: str, at: int) -> None:
        self.write("PEXPIREAT", key, str(at))

    def announce(self, channel: str, message: str = "") -> None:
        self._announcements.append((channel, message))

    def schedule(self, queue: str, job: str, due: int) -> None:
        self.write("ZADD", queue, str(due), job)
        if due < clock.now() + 2 * SWEEP_MS:
            self.announce(keys.JOBS_CHANNEL, f"{due} {queue}")

    def commit(self, client: Client, replicas: int = 0) -> bool:
        """False if a requirement did not hold, and then nothing was written."""
        return bool(client.run(_COMMIT, list(self._keys), [self._encode()], replicas))

    @staticmethod
    def commit_each(server: Session, plans: Sequence["Plan"]) -> list[int | None]:
        """Each plan by itself, in one round trip. None for one that met a key of the wrong type."""
        return server.run_each(_COMMIT, [(list(plan._keys), plan._encode()) for plan in plans])

    def _encode(self) -> bytes:
        return orjson.dumps((self._guards, self._writes, self._announcements))
