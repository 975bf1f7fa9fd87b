"""Finding what a hand can pay for, without a look at each payment."""

from collections.abc import Callable, Mapping
from itertools import accumulate, compress
from operator import getitem, or_
from typing import Generic, TypeVar

from ._cards import FULL_DECK, SUPPLY, Hand, Payment, Price

Item = TypeVar("Item")


class Menu(Generic[Item]):
    """An item, such as an action, for every way to pay for each of some things, in order.

    A set of items is an integer with a bit for each. So one `&` applies a rule to them all.
    """

    def __init__(self, prices: Mapping[str, Price], item: Callable[[str, Payment], Item]) -> None:
        rows = [(thing, cards) for thing, cost in prices.items() for cards in cost.payments]
        self.items_of = dict.fromkeys(prices, 0)
        by_size = [0] * (len(FULL_DECK) + 1)
        by_card = {card: [0] * (supply + 1) for card, supply in SUPPLY.items()}
        for index, (thing, cards) in enumerate(rows):
            self.items_of[thing] |= 1 << index
            by_size[prices[thing].size] |= 1 << index
            counts = dict(cards)
            for card, by_count in by_card.items():
                by_count[counts.get(card, 0)] |= 1 << index
        # By count, the items that take no more: in all, and of each card.
        self._up_to = list(accumulate(by_size, or_))
        self._within = {card: list(accumulate(by_count, or_)) for card, by_count in by_card.items()}
        items = [item(thing, cards) for thing, cards in rows]
        self._octets = [_Octet(items[start : start + 8]) for start in range(0, len(items), 8)]

    def affordable(self, hand: Hand, closed: int = 0, most: int = len(FULL_DECK)) -> list[Item]:
        """What the hand can pay for with `most` cards or fewer, less the closed items."""
        chosen, within = self._up_to[most], self._within
        for card, count in hand.items():
            chosen &= within[card][count]
        flags = (chosen ^ chosen & closed).to_bytes(len(self._octets), "little")
        items: list[Item] = []
        for run in map(getitem, compress(self._octets, flags), flags.translate(None, b"\0")):
            items += run
        return items


class _Octet(dict[int, tuple[Item, ...]]):
    """Eight items in a row. It gives, and remembers, those that the bits of a byte pick."""

    def __init__(self, items: list[Item]) -> None:
        self._items = items

    def __missing__(self, byte: int) -> tuple[Item, ...]:
        self[byte] = tuple(item for bit, item in enumerate(self._items) if byte >> bit & 1)
        return self[byte]
