"""Lets a worker's other clients go on during a long piece of work."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def paced(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a short sleep after each hundred."""
    for count, item in enumerate(items, 1):
        yield item
        if count % 100 == 0:
            time.sleep(0.0001)
