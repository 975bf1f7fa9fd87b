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
    following: "Turn | None"  # None in the round's last turn

    @property
    def cards(self) -> list[Card]:
        return list(self.deck[self.start : self.end])


def flipped_in_all(deck: Deck) -> int:
    """How many cards a round flips: it ends with the last underground card."""
    end = len(deck)
    while deck[end - 1] not in UNDERGROUND:
        end -= 1
    return end


def flip(deck: Deck, round_: int, number: int = 1) -> Turn:
    """That turn of a round, linked to those that follow. Raises ValueError if there is none."""
    end, switch = flipped_in_all(deck), deck.index("switch")
    turn = None
    for count in range(end - (switch < end), number - 1, -1):
        start = switch if switch == end - 2 else end - 1
        branches = start == switch and count >= FIRST_SWITCH_TURN
        turn = Turn(round_, count, deck, start, end, SYMBOL_OF[deck[end - 1]], branches, turn)
        end = start
    if turn is None:
        raise ValueError(f"The round has no turn {number}.")
    return turn
