"""The game that a view shows, with the cards that have not been flipped shuffled by a seed."""

from .._kernel.errors import InvalidInput
from ._cards import CARDS, ROUNDS, flip
from ._deal import Deal, redeal
from ._game import LondonGame
from ._shapes import View
from ._view import read_sheet


def from_view(view: View, seat: int, seed: str) -> LondonGame:
    shown, round_ = view["sheets"], view["round"]
    if view["seat"] != seat:
        raise ValueError("It is another seat's view.")
    if view["ask"] is None:
        raise InvalidInput("/view", "The game is over, so it cannot be played on.")
    # A view has forgotten the order of earlier rounds' cards, which no longer matters.
    decks = [CARDS] * ROUNDS
    decks[round_ - 1] = (*view["flipped"], *view["remaining"])
    everyone = tuple(range(len(shown)))
    pencils = [tuple(sheet["pencils"]) for sheet in shown]
    known = Deal(everyone, pencils, decks, tuple(view["objectives"]), dict(view["powers"]))
    deal = redeal(known, flip(decks[round_ - 1], round_, view["turn"]), seed)
    turn = flip(deal.decks[round_ - 1], round_, view["turn"])
    to_act = tuple(number for number in everyone if shown[number]["to_act"])
    return LondonGame(deal, turn, tuple(map(read_sheet, shown)), to_act, None)
