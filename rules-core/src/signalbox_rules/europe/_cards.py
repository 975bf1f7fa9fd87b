"""Train cards, and the ways to pay with them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Final, Literal, get_args

from ._shapes import Card, Cost

LOCOMOTIVE: Final = "locomotive"
CARDS: tuple[Card, ...] = get_args(Card)
COLORS = CARDS[:-1]
SLOTS = 5

# Counts in colour order with no zeros, so that equal payments are equal tuples.
Payment = tuple[tuple[Card, int], ...]
# A count for every card, in colour order. A hand is replaced, never changed.
Hand = dict[Card, int]


@dataclass(frozen=True, slots=True, eq=False)
class Price:
    """So many cards of one of these colours and locomotives, with at least so many locomotives."""

    size: int
    colors: tuple[Card, ...]
    locomotives: int
    payments: tuple[Payment, ...]  # every way to pay it

    def shortfall(self, hand: Hand) -> int:
        """The fewest cards that the hand lacks for any way to pay."""
        return min(sum(max(0, n - hand[card]) for card, n in cards) for cards in self.payments)

    def shown(self) -> Cost:
        if not self.colors:
            return {"cards": self.size, "color": LOCOMOTIVE, "locomotives": self.size}
        color: Card | Literal["gray"] = "gray" if self.colors == COLORS else self.colors[0]
        return {"cards": self.size, "color": color, "locomotives": self.locomotives}


@cache
def price(size: int, colors: tuple[Card, ...], locomotives: int = 0) -> Price:
    mixed = [
        to_payment({color: size - wild, LOCOMOTIVE: wild})
        for color in colors
        for wild in range(locomotives, size)
    ]
    return Price(size, colors, locomotives, (*mixed, ((LOCOMOTIVE, size),)))


def to_payment(counts: Mapping[Any, int]) -> Payment:
    return tuple([(card, counts[card]) for card in CARDS if counts.get(card)])


def colors_in(payment: Payment) -> tuple[Card, ...]:
    return tuple([card for card, _ in payment if card != LOCOMOTIVE])


@cache
def spread(counts: Payment) -> tuple[Card, ...]:
    """Counted cards, one by one."""
    return tuple([card for card, count in counts for _ in range(count)])


def to_hand(cards: tuple[Card, ...]) -> Hand:
    return {card: cards.count(card) for card in CARDS}


def holds(hand: Hand, cards: Payment) -> bool:
    """The cards are a way to pay a price, so they are of two kinds at most."""
    (first, many), (last, more) = cards[0], cards[-1]
    return hand[first] >= many and hand[last] >= more
