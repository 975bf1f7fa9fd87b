"""Setting up the table."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from .._kernel.errors import InvalidInput, quote
from .._kernel.shapes import Choice, Fields, Id, ListOf
from .._kernel.shuffle import shuffle
from ._actions import SLOTS
from ._board import LONG_TICKETS, REGULAR_TICKETS
from ._cards import CARDS, FULL_DECK, to_hand
from ._deck import draw, fill_slots
from ._shapes import Options
from ._table import Player, Table

REGULAR_OFFERED = 3

_Item = TypeVar("_Item", bound=str)


def _pinned_tickets(tickets: Sequence[str], about: str) -> ListOf:
    return ListOf(Id(str.lower), 0, len(tickets), unique=True, about=about)


SETUP = Fields(
    optional={
        "train_cards": ListOf(
            Choice(CARDS),
            0,
            len(FULL_DECK),
            about="The top of the deck: each seat's hand in turn, the face-up cards, and so on.",
        ),
        "tickets": _pinned_tickets(
            REGULAR_TICKETS, "The top of the regular tickets. Each seat in turn is offered three."
        ),
        "long_tickets": _pinned_tickets(LONG_TICKETS, "The long ticket of each seat in turn."),
    }
)


def deal(seats: int, seed: str, options: Options, setup: dict[str, Any]) -> Table:
    deck = _stack(shuffle(FULL_DECK, seed, "trains"), setup, "train_cards")
    regular = _stack(shuffle(REGULAR_TICKETS, seed, "tickets"), setup, "tickets")
    long = _stack(shuffle(LONG_TICKETS, seed, "long_tickets"), setup, "long_tickets")
    table = Table(
        seed=seed,
        options=options,
        players=[],
        deck=deck,
        discards=(),
        face_up=(None,) * SLOTS,
        shuffles=0,
        ticket_pile=regular[REGULAR_OFFERED * seats :],
        routes={},
        stations={},
        phase="opening",
        turn=0,
        turns_left=None,
        passes=0,
        tunnel=None,
        last_move=None,
        result=None,
        effects=[],
    )
    for seat in range(seats):
        hand = to_hand(draw(table, options["starting_cards"]))
        offered = (long[seat], *regular[REGULAR_OFFERED * seat : REGULAR_OFFERED * (seat + 1)])
        table.players.append(Player(hand, options["trains"], offered=offered))
    fill_slots(table)
    return table


def _stack(shuffled: list[_Item], setup: dict[str, Any], field: str) -> tuple[_Item, ...]:
    """Put the pinned items on top, each taken from its first place in the shuffle."""
    pinned = setup.get(field, [])
    rest = shuffled.copy()
    for index, item in enumerate(pinned):
        if item not in rest:
            raise InvalidInput(f"/setup/{field}/{index}", _why_not(item, shuffled, field))
        rest.remove(item)
    return (*pinned, *rest)


def _why_not(item: str, shuffled: Sequence[str], field: str) -> str:
    if supply := Counter(shuffled)[item]:
        return f"The deck has only {supply} {item} cards."
    kind = "long" if field == "long_tickets" else "regular"
    return f"Must be the id of a {kind} ticket, not {quote(item)}."
