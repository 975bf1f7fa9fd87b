"""The deck, and the turns that flipping it makes."""

from dataclasses import dataclass
from typing import cast, get_args

from ._shapes import AskedSymbol, Card

Deck = tuple[Card, ...]

CARDS: Deck = get_args(Card)
ROUNDS = 4
MOST_TURNS = 10
FIRST_SWITCH_TURN = 3

UNDERGROUND = frozenset(card for card in CARDS if card.startswith("underground_"))
SYMBOL_OF: dict[Card, AskedSymbol] = {
    card: cast(AskedSymbol, card.partition("_")[2].replace("joker", "any"))
    for card in CARDS
    if card != "switch"
}


@dataclass(slots=True, eq=False)
class Turn:
    round: int
    number: int
    deck: Deck
    start: int  # this turn's cards are deck[start:end]
    end: int
    symbol: AskedSymbol
    switch: bool  # whether lines may branch
    last: bool

    @property
    def cards(self) -> list[Card]:
        return list(self.deck[self.start : self.end])


def flip(deck: Deck, round_: int, number: int = 1, start: int = 0) -> Turn:
    """The turn that begins with `deck[start]`. An underground card is always left to end it."""
    switch = deck[start] == "switch"
    end = start + 2 if switch else start + 1
    symbol, last = SYMBOL_OF[deck[end - 1]], UNDERGROUND.isdisjoint(deck[end:])
    return Turn(
        round_, number, deck, start, end, symbol, switch and number >= FIRST_SWITCH_TURN, last
    )


def following(turn: Turn) -> Turn:
    """The next turn of a round that has not ended."""
    return flip(turn.deck, turn.round, turn.number + 1, turn.end)
