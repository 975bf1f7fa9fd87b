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
    end: int  # how many cards are flipped, this turn's included
    symbol: AskedSymbol
    switch: bool  # whether lines may branch
    following: "Turn | None"  # None in the round's last turn

    @property
    def cards(self) -> list[Card]:
        """One card, or the switch and the card after it."""
        last_two = self.deck[: self.end][-2:]
        return list(last_two if last_two[0] == "switch" else last_two[-1:])


def flipped_in_all(deck: Deck) -> int:
    """How many cards a round flips: it ends with the last underground card."""
    end = len(deck)
    while deck[end - 1] not in UNDERGROUND:
        end -= 1
    return end


def flip(deck: Deck, round_: int, number: int = 1) -> Turn:
    """That turn of a round, linked to those that follow. Raises ValueError if there is none."""
    # The switch comes with the card after it, so later turns have flipped one card more.
    flipped, switch_turn = flipped_in_all(deck), deck.index("switch") + 1
    branching = switch_turn if switch_turn >= FIRST_SWITCH_TURN else None
    turn = None
    for count in range(flipped - (switch_turn <= flipped), number - 1, -1):
        end = count if count < switch_turn else count + 1
        turn = Turn(round_, count, deck, end, SYMBOL_OF[deck[end - 1]], count == branching, turn)
    if turn is None:
        raise ValueError(f"The round has no turn {number}.")
    return turn
