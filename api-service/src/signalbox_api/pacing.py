"""Lets a worker's other clients go on during a long piece of work."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.002


def paced(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a short sleep whenever the work on them has gone on for 2 ms."""
    pause_at = time.perf_counter() + _SLICE_SECONDS
    for item in items:
        if time.perf_counter() > pause_at:
            time.sleep(0.0001)
            pause_at = time.perf_counter() + _SLICE_SECONDS
        yield item
