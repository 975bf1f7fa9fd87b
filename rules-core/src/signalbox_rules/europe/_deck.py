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


def _shuffle_discards(position: Position) -> None:
    position.shuffles += 1
    ordered = sorted(position.discards, key=CARDS.index)
    position.deck = tuple(shuffle(ordered, position.seed, f"discards/{position.shuffles}"))
    position.discards, position.unseen_discards = (), 0
    position.effects.append({"type": "deck_shuffled", "deck_size": len(position.deck)})


def fill_slots(position: Position) -> None:
    """Fill the empty slots as far as cards last. Only new cards can cause a replacement."""
    if None not in position.face_up or not has_cards(position):
        return
    face_up = list(position.face_up)
    for slot in range(SLOTS):
        if face_up[slot] is None and has_cards(position):
            (card,) = draw(position, 1)
            face_up[slot] = card
            position.effects.append({"type": "slot_filled", "slot": slot, "card": card})
    position.face_up = tuple(face_up)
    _replace_locomotives(position)


def _replace_locomotives(position: Position) -> None:
    for _ in range(_MOST_REPLACEMENTS):
        if position.face_up.count(LOCOMOTIVE) < _TOO_MANY_LOCOMOTIVES or not has_cards(position):
            return
        # Cards were left after the filling, so every slot has one and five can be dealt again.
        position.discards += tuple(filter(None, position.face_up))
        position.face_up = draw(position, SLOTS)
        position.effects.append({"type": "face_up_replaced", "face_up": list(position.face_up)})
