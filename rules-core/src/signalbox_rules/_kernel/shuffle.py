"""From a seed to a deal, in a way that any language can repeat."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import TypeVar

from .errors import InvalidInput, quote
from .reading import whole

T = TypeVar("T")

_SEED_LENGTH = 128


def shuffle(items: Sequence[T], seed: str, label: str) -> list[T]:
    """Sort the items by SHA-256 of "{seed}/{label}/{index}". Index 0 of the result is the top."""
    prefix, keys = sha256(f"{seed}/{label}/".encode()), []
    for index in _digits(len(items)):
        key = prefix.copy()  # Quicker than a new hash.
        key.update(index)
        keys.append(key.digest())
    return [items[index] for index in sorted(range(len(items)), key=keys.__getitem__)]


@cache  # Encoding them each time would add 3% to a game of London.
def _digits(count: int) -> list[bytes]:
    return [b"%d" % index for index in range(count)]


def read_seed(seed: object) -> str:
    """A seed as text. A whole number stands for its digits."""
    if not isinstance(seed, str) and (number := whole(seed)) is not None:
        seed = str(number) if abs(number) < 10**_SEED_LENGTH else number
    if not isinstance(seed, str) or not 1 <= len(seed) <= _SEED_LENGTH:
        detail = f"Must be a text of 1 to {_SEED_LENGTH} characters, not {quote(seed)}."
        raise InvalidInput("/seed", detail)
    try:
        seed.encode()
    except UnicodeEncodeError:
        raise InvalidInput("/seed", "Must be valid Unicode text.") from None
    return seed
