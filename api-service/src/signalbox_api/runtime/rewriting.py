"""Has the private Redis rewrite its append-only file after an erasure.

That file is a list of past commands, so it holds an erased name until it is rewritten. The write
that erases also sets a key that asks for this. The request then moves to a file in the data
directory, which goes only when a rewrite has ended well. So no crash can lose it.
"""

import math
import time
from collections.abc import Callable
from pathlib import Path

from ..store import keys

_REQUESTS = " ".join(map(keys.rewrite_due, keys.BUCKETS)).encode()
_LOOK_SECONDS = 5
_REST_SECONDS = 1800  # between two rewrites, as each writes every game


class Rewriter:
    """It serves one run of Redis. `ask` sends a command, and gives the reply or nothing."""

    def __init__(self, folder: Path, ask: Callable[[bytes], bytes]) -> None:
        self._due = folder / "rewrite-due"
        self._ask = ask
        self._look_at = -math.inf
        self._running = False

    def keep_up(self) -> None:
        if time.monotonic() >= self._look_at:
            self._look_at = time.monotonic() + _LOOK_SECONDS
            if not self._running:
                self._begin()
            elif self._has_ended() and not self._due.exists():
                self._look_at += _REST_SECONDS

    def finish(self, seconds: float) -> None:
        """Before a stop. What takes longer is done at the next start."""
        give_up_at = time.monotonic() + seconds
        while (self._running or self._begin()) and time.monotonic() < give_up_at:
            if not self._has_ended():
                time.sleep(0.02)

    def _begin(self) -> bool:
        if self._ask(b"EXISTS " + _REQUESTS) not in (b":0", b""):
            try:
                self._due.touch()
            except OSError:  # The disk is full, so a rewrite would fail too.
                return False
            self._ask(b"DEL " + _REQUESTS)
        self._running = self._due.exists() and self._ask(b"BGREWRITEAOF").endswith(b"started")
        return self._running

    def _has_ended(self) -> bool:
        state = self._ask(b"INFO persistence")
        if b"aof_rewrite_in_progress:0" in state:
            self._running = False
            if b"aof_last_bgrewrite_status:ok" in state:
                self._due.unlink(missing_ok=True)
        return not self._running
