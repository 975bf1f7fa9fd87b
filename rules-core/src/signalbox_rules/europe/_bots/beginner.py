"""A bot that follows its tickets as `greedy` does, with a newcomer's habits."""

from collections.abc import Sequence

from ..._kernel.actions import Action
from .._cards import LOCOMOTIVE, Payment
from .._shapes import Card, View
from .greedy import WANTED_CARD, Appraisal
from .outlook import EuropeBot


class BeginnerBot(EuropeBot):
    def _values(self, view: View, actions: Sequence[Action]) -> list[float]:
        return list(map(_Newcomer(self._board, view).value, actions))


class _Newcomer(Appraisal):
    worthwhile_length = 2  # With its tickets done, it does not save up for long routes.

    def _take(self, card: Card | None) -> float:
        """It cannot resist a face-up locomotive, though that costs both of the turn's cards."""
        return WANTED_CARD + 50 if card == LOCOMOTIVE else super()._take(card)

    def _rescues(self) -> dict[str, int]:
        """It does not think of stations."""
        return {}

    def _can_pay_more(self, cards: Payment) -> bool:
        """It tries a tunnel with no card to spare."""
        return True

    def _has_time(self) -> bool:
        """It is content with its first tickets."""
        return self.view["turn"] == 0
