"""How many webhooks a receiver may be sent at once: more as it takes them, none while it fails."""

import time

_FIRST_WINDOW = 16
_WIDEST_WINDOW = 64
_FAILURES_BEFORE_PAUSE = 5
_LONGEST_PAUSE_SECONDS = 30


class Backoff:
    """After a few failures in a row it pauses, and tries one message at the end of each pause."""

    def __init__(self) -> None:
        self._window = _FIRST_WINDOW
        self._failures = 0
        self._pause = 0.0
        self._paused_at = 0.0
        self._asked_until = 0.0

    @property
    def failing(self) -> bool:
        return self._pause > 0

    def window(self) -> int:
        if time.monotonic() < max(self._paused_at + self._pause, self._asked_until):
            return 0
        return 1 if self.failing else self._window

    def succeeded(self) -> None:
        self._window = min(self._window + 1, _WIDEST_WINDOW)
        self._failures, self._pause = 0, 0

    def failed(self, started: float) -> None:
        """Attempts that were already under way when a pause began do not lengthen it."""
        self._window = _FIRST_WINDOW
        self._failures += 1
        if self._failures >= _FAILURES_BEFORE_PAUSE and started >= self._paused_at:
            self._pause = min(2 * self._pause or 1, _LONGEST_PAUSE_SECONDS)
            self._paused_at = time.monotonic()

    def wait(self, seconds: float) -> None:
        """The receiver has asked for this."""
        self._asked_until = max(self._asked_until, time.monotonic() + seconds)
