"""The deck, the discards and the face-up cards."""

from .._kernel.shuffle import shuffle
from ._actions import SLOTS
from ._cards import CARDS, LOCOMOTIVE
from ._shapes import Card
from ._table import Table

_TOO_MANY_LOCOMOTIVES = 3
_MOST_REPLACEMENTS = 3


def has_cards(table: Table) -> bool:
    return bool(table.deck or table.discards)


def draw(table: Table, count: int) -> tuple[Card, ...]:
    """Take so many cards from the deck, or as many as there are."""
    cards, table.deck = table.deck[:count], table.deck[count:]
    if len(cards) < count and table.discards:
        _shuffle_discards(table)
        return cards + draw(table, count - len(cards))
    return cards


def _shuffle_discards(table: Table) -> None:
    table.shuffles += 1
    ordered = sorted(table.discards, key=CARDS.index)
    table.deck = tuple(shuffle(ordered, table.seed, f"discards/{table.shuffles}"))
    table.discards = ()
    table.effects.append({"type": "deck_shuffled", "deck_size": len(table.deck)})


def fill_slots(table: Table) -> None:
    """Fill the empty slots as far as cards last. Only new cards can cause a replacement."""
    if None not in table.face_up or not has_cards(table):
        return
    face_up = list(table.face_up)
    for slot in range(SLOTS):
        if face_up[slot] is None and has_cards(table):
            (card,) = draw(table, 1)
            face_up[slot] = card
            table.effects.append({"type": "slot_filled", "slot": slot, "card": card})
    table.face_up = tuple(face_up)
    _replace_locomotives(table)


def _replace_locomotives(table: Table) -> None:
    for _ in range(_MOST_REPLACEMENTS):
        if table.face_up.count(LOCOMOTIVE) < _TOO_MANY_LOCOMOTIVES or not has_cards(table):
            return
        # Cards were left after the filling, so every slot has one and five can be dealt again.
        table.discards += tuple(filter(None, table.face_up))
        table.face_up = draw(table, SLOTS)
        table.effects.append({"type": "face_up_replaced", "face_up": list(table.face_up)})
