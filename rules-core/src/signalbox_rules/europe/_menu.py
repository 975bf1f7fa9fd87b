"""Finding what a hand can pay for, without a look at each payment."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from operator import or_
from typing import Generic, TypeVar

from ._cards import CARDS, Hand, Payment, Price
from ._map_rules import MOST_OF_A_CARD
from ._options import MOST_TRAINS

Item = TypeVar("Item")


class Menu(Generic[Item]):
    """An item, such as an action, for every way to pay for each of some things, in order.

    A set of items is an integer with a bit for each. So one `&` applies a rule to them all.
    """

    def __init__(self, prices: Mapping[str, Price], item: Callable[[str, Payment], Item]) -> None:
        rows = [(thing, cards) for thing, cost in prices.items() for cards in cost.payments]
        rows.reverse()  # The highest bit is the quickest to find.
        self.items_of = dict.fromkeys(prices, 0)
        by_size = [0] * (MOST_TRAINS + 1)
        by_card = {card: [0] * (MOST_OF_A_CARD + 1) for card in CARDS}
        for index, (thing, cards) in enumerate(rows):
            self.items_of[thing] |= 1 << index
            by_size[prices[thing].size] |= 1 << index
            counts = dict(cards)
            for card, by_count in by_card.items():
                by_count[counts.get(card, 0)] |= 1 << index
        # By count, the items that take no more: in all, and of each card.
        self._up_to = list(accumulate(by_size, or_))
        self._within = {card: list(accumulate(by_count, or_)) for card, by_count in by_card.items()}
        self._items = [item(thing, cards) for thing, cards in rows]

    def affordable(self, hand: Hand, closed: int = 0, most: int = MOST_TRAINS) -> list[Item]:
        """What the hand can pay for with `most` cards or fewer, less the closed items."""
        chosen, within = self._up_to[most], self._within
        for card, count in hand.items():
            chosen &= within[card][count]
        chosen ^= chosen & closed
        items = []
        while chosen:
            index = chosen.bit_length() - 1
            items.append(self._items[index])
            chosen ^= 1 << index
        return items
