"""Listing the actions that cost cards, without a look at each one."""

from collections.abc import Callable, Mapping
from itertools import accumulate, compress
from operator import or_

from .._kernel.actions import Action
from ._cards import FULL_DECK, SUPPLY, Hand, Payment, Price


class Menu:
    """Every way to pay for each of some places, as actions in the order in which they are listed.

    A set of them is an integer with a bit for each action. So one `&` applies a rule to them all.
    """

    def __init__(
        self, action: Callable[[str, Payment], Action], prices: Mapping[str, Price]
    ) -> None:
        rows = [(place, cards) for place, cost in prices.items() for cards in cost.payments]
        self.at = dict.fromkeys(prices, 0)  # by place, its actions
        by_size = [0] * (len(FULL_DECK) + 1)
        by_card = {card: [0] * (supply + 1) for card, supply in SUPPLY.items()}
        for index, (place, cards) in enumerate(rows):
            self.at[place] |= 1 << index
            by_size[prices[place].size] |= 1 << index
            counts = dict(cards)
            for card, by_count in by_card.items():
                by_count[counts.get(card, 0)] |= 1 << index
        # By count, the actions that take no more: in all, and of each card.
        self._up_to = list(accumulate(by_size, or_))
        self._within = {card: list(accumulate(by_count, or_)) for card, by_count in by_card.items()}
        actions = [action(place, cards) for place, cards in rows]
        self._octets = [_Octet(actions[start : start + 8]) for start in range(0, len(rows), 8)]

    def affordable(self, hand: Hand, closed: int, most: int = len(FULL_DECK)) -> list[Action]:
        """What the hand can pay for with `most` cards or fewer, less the closed actions."""
        chosen, within = self._up_to[most] & ~closed, self._within
        for card, count in hand.items():
            chosen &= within[card][count]
        flags = chosen.to_bytes(len(self._octets), "little")
        actions: list[Action] = []
        for octet, byte in zip(compress(self._octets, flags), filter(None, flags), strict=True):
            actions += octet[byte]
        return actions


class _Octet(dict[int, tuple[Action, ...]]):
    """Eight actions in a row. It gives, and remembers, those that the bits of a byte pick."""

    def __init__(self, actions: list[Action]) -> None:
        self._actions = actions

    def __missing__(self, byte: int) -> tuple[Action, ...]:
        self[byte] = tuple(action for bit, action in enumerate(self._actions) if byte >> bit & 1)
        return self[byte]
