"""Times are whole milliseconds since 1970 inside the service, and RFC 3339 outside."""

import time
from functools import lru_cache

DAY = 86_400_000


def now() -> int:
    return time.time_ns() // 1_000_000


def rfc3339(moment: int) -> str:
    return f"{_to_the_second(moment // 1000)}.{moment % 1000:03}Z"


@lru_cache(maxsize=1024)
def _to_the_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))
