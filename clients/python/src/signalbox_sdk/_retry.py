"""How long to pause between the attempts of a request."""

import random
import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

# A generator of its own, so that a retry never disturbs a bot's seeded choices.
_jitter = random.Random()


@dataclass(frozen=True, kw_only=True)
class Retry:
    """When to give up. Times are in seconds."""

    attempts: int = 7
    """Failures in a row that end a call, a wait or a stream. 1 turns retries off."""
    first_delay: float = 0.25
    """The first pause. Each one after it is twice as long, and each is cut by up to half."""
    max_delay: float = 8.0
    max_retry_after: float = 60.0
    """A `Retry-After` above this is raised with its error instead of being waited out."""

    def __post_init__(self) -> None:
        if self.attempts < 1:
            raise ValueError("attempts must be at least 1.")
        if min(self.first_delay, self.max_delay, self.max_retry_after) < 0:
            raise ValueError("A delay cannot be negative.")


def back_off(retry: Retry, failures: int) -> float:
    longest = min(retry.first_delay * 2.0 ** min(failures - 1, 32), retry.max_delay)
    return _jitter.uniform(longest / 2, longest)


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, in either of its two forms."""
    if header is None:
        return None
    if header.strip().isdecimal():
        return float(header)
    date = parsedate_tz(header)
    return None if date is None else max(0.0, mktime_tz(date) - time.time())
