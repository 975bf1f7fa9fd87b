"""The odds of cards that the seat cannot see."""

from math import comb

from .._cards import CARDS, LOCOMOTIVE, Payment, colors_in, to_payment
from .._shapes import Card
from .outlook import Outlook


def next_card(outlook: Outlook) -> dict[Card, float]:
    """The chance of each colour, if all cards but the hand and the face-up ones are as likely."""
    face_up, deck = outlook.view["face_up"], outlook.board.rules["deck"]
    left = {card: deck.get(card, 0) - outlook.hand[card] - face_up.count(card) for card in CARDS}
    total = sum(left.values()) or 1
    return {card: count / total for card, count in left.items()}


def tunnel_outcomes(outlook: Outlook, cards: Payment) -> list[tuple[float, Payment | None]]:
    """The chance of each extra cost, with the way to pay it, or None if the hand cannot."""
    view, paid = outlook.view, dict(cards)
    payers: tuple[Card, ...] = (*colors_in(cards), LOCOMOTIVE)
    hit = sum(map(next_card(outlook).__getitem__, payers))
    turned = min(outlook.board.rules["tunnel_cards"], view["deck_size"] + view["discard_size"])
    outcomes: list[tuple[float, Payment | None]] = []
    for extra in range(turned + 1):
        chance = comb(turned, extra) * hit**extra * (1 - hit) ** (turned - extra)
        payment, due = {}, extra
        for card in payers:
            payment[card] = min(due, outlook.hand[card] - paid.get(card, 0))
            due -= payment[card]
        outcomes.append((chance, None if due else to_payment(payment)))
    return outcomes


def best_of(values: list[float], drawn: int) -> float:
    """The expected best among so many of the values, drawn at random."""
    weighted = sum(comb(rank, drawn - 1) * value for rank, value in enumerate(sorted(values)))
    return weighted / comb(len(values), drawn)
