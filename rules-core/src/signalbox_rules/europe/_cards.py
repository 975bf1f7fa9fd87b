"""Train cards, and the ways to pay with them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Final, get_args

from ._shapes import Card

LOCOMOTIVE: Final = "locomotive"
CARDS: tuple[Card, ...] = get_args(Card)
COLORS = CARDS[:-1]
SUPPLY: dict[Card, int] = {**dict.fromkeys(COLORS, 12), LOCOMOTIVE: 14}

# Counts in colour order with no zeros, so that equal payments are equal tuples.
Payment = tuple[tuple[Card, int], ...]
# A count for every card, in colour order. A hand is replaced, never changed.
Hand = Mapping[Card, int]


@dataclass(frozen=True, slots=True, eq=False)
class Price:
    """So many cards of one of these colours and locomotives, with at least so many locomotives."""

    size: int
    colors: tuple[Card, ...]
    locomotives: int
    payments: tuple[Payment, ...]  # every way to pay it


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


def spread(counts: Iterable[tuple[Card, int]]) -> tuple[Card, ...]:
    """Counted cards, one by one."""
    return tuple([card for card, count in counts for _ in range(count)])


def to_hand(cards: tuple[Card, ...]) -> Hand:
    return {card: cards.count(card) for card in CARDS}


def holdings(hand: Hand) -> set[tuple[Card, int]]:
    """Every count of a card that the hand can give. It can make a payment that is a subset."""
    return {(card, count) for card, held in hand.items() if held for count in range(1, held + 1)}


FULL_DECK = spread(SUPPLY.items())
