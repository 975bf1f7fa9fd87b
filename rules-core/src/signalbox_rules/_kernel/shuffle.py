"""From a seed to a deal, in a way that any language can repeat."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

# Digits are encoded once, because a shuffle is a large part of a short game.
_INDEXES = [b"%d" % index for index in range(256)]


def shuffle(items: Sequence[T], seed: str, label: str) -> list[T]:
    """Sort the items by SHA-256 of "{seed}/{label}/{index}". Index 0 of the result is the top."""
    prefix = f"{seed}/{label}/".encode()
    count = len(items)
    indexes = _INDEXES[:count] if count <= len(_INDEXES) else [b"%d" % i for i in range(count)]
    keys = [sha256(prefix + index).digest() for index in indexes]
    return [items[i] for i in sorted(range(count), key=keys.__getitem__)]
