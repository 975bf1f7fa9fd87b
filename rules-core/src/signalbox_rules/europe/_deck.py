"""The deck, the discards and the face-up cards."""

from .._kernel.shuffle import shuffle
from ._cards import CARDS, LOCOMOTIVE, SLOTS
from ._position import Position
from ._shapes import Card

_TOO_MANY_LOCOMOTIVES = 3
_MOST_REPLACEMENTS = 3


def has_cards(position: Position) -> bool:
    return bool(position.deck or position.discards)


def draw(position: Position, count: int) -> tuple[Card, ...]:
    """Take so many cards from the deck, or as many as there are."""
    cards, position.deck = position.deck[:count], position.deck[count:]
    if len(cards) < count and position.discards:
        _shuffle_discards(position)
        return cards + draw(position, count - len(cards))
    return cards


def draw_one(position: Position) -> Card:
    """There is a card to draw."""
    if not position.deck:
        _shuffle_discards(position)
    card, position.deck = position.deck[0], position.deck[1:]
    return card


def _shuffle_discards(position: Position) -> None:
    position.shuffles += 1
    ordered = sorted(position.discards, key=CARDS.index)
    position.deck = tuple(shuffle(ordered, position.seed, f"discards/{position.shuffles}"))
    position.discards, position.unseen_discards = (), 0
    position.effects.append({"type": "deck_shuffled", "deck_size": len(position.deck)})


def fill_slots(position: Position, taken: int | None = None) -> None:
    """Fill a slot that was just taken and any that are empty, as far as cards last."""
    face_up = [*position.face_up]
    if taken is not None:
        face_up[taken] = None
    while not all(face_up) and has_cards(position):
        slot = face_up.index(None)
        face_up[slot] = card = draw_one(position)
        position.effects.append({"type": "slot_filled", "slot": slot, "card": card})
    position.face_up = tuple(face_up)
    if face_up.count(LOCOMOTIVE) >= _TOO_MANY_LOCOMOTIVES:
        _replace_locomotives(position)


def _replace_locomotives(position: Position) -> None:
    for _ in range(_MOST_REPLACEMENTS):
        if position.face_up.count(LOCOMOTIVE) < _TOO_MANY_LOCOMOTIVES or not has_cards(position):
            return
        # Cards were left after the filling, so every slot has one and five can be dealt again.
        position.discards += tuple(filter(None, position.face_up))
        position.face_up = draw(position, SLOTS)
        position.effects.append({"type": "face_up_replaced", "face_up": list(position.face_up)})
