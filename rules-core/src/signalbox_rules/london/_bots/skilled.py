"""The skilled bot looks one card ahead, and prizes what grows in worth as the game goes on."""

from collections import Counter
from collections.abc import Sequence

from ..._kernel.bot import Bot
from .._actions import LondonAction
from .._board import STEPS
from .._cards import ROUNDS, SYMBOL_OF, UNDERGROUND
from .._rules import open_steps
from .._scoring import OBJECTIVE_POINTS, breakdown
from .._shapes import View
from .._sheet import Sheet
from .._view import open_turn, own_sheet
from .outcomes import outcomes, reluctance

# In points, tuned on solo games.
_FOR_A_DISTRICT = 0.1  # for each turn to come, as the line's best district will grow
_FOR_BEST_DISTRICT = 0.5  # for each of its stations, likewise
_FOR_A_WAY_ON = 0.05  # for each section that leads on from an end, likewise
_FOR_A_KEPT_POWER = 0.4  # likewise
_FOR_A_VISIT = 0.5  # for each round to come, as later visits to tourist sites score more
_FOR_FREE_SECTIONS = 0.06  # likewise, as later lines need room

_STEP_OF = {step.bit: step for step in STEPS.values()}


class SkilledBot(Bot):
    def _values(self, view: View, actions: Sequence[LondonAction]) -> list[float]:
        sheet, turn, worth = own_sheet(view), open_turn(view), _Prospects(view).after_next_card
        return [max(map(worth, outcomes(sheet, turn, a))) - reluctance(a) for a in actions]


class _Prospects:
    def __init__(self, view: View) -> None:
        self._objectives, self._rounds_left = view["objectives"], ROUNDS - view["round"]
        cards = [card for card in view["remaining"] if card != "switch"]
        underground = len(UNDERGROUND.intersection(cards))
        # The round ends with the last underground card: this is its expected place in the deck.
        self._turns_left = underground * (len(cards) + 1) / (underground + 1)
        counts = Counter(SYMBOL_OF[card] for card in cards)
        self._chances = {symbol: count / len(cards) for symbol, count in counts.items()}

    def after_next_card(self, sheet: Sheet) -> float:
        """The worth to expect once the next card has had its best answer."""
        if not self._turns_left:
            return self._worth(sheet, 0)
        turns, worths = self._turns_left - 1, {}
        steps = open_steps(sheet, "any", False)
        while steps:
            bit = steps & -steps
            worths[bit] = self._worth(sheet.with_step(_STEP_OF[bit]), turns)
            steps ^= bit
        passing, expected = self._worth(sheet, turns), 0.0
        for symbol, chance in self._chances.items():
            steps = open_steps(sheet, symbol, False)
            expected += chance * max([passing, *(w for bit, w in worths.items() if bit & steps)])
        return expected

    def _worth(self, sheet: Sheet, turns: float) -> float:
        tally = sheet.tally()
        score = breakdown(tally, self._objectives)
        line = score["lines"][-1]
        each_turn = (
            _FOR_A_DISTRICT * line["districts"]
            + _FOR_BEST_DISTRICT * line["max_stations"]
            + _FOR_A_WAY_ON * open_steps(sheet, "any", False).bit_count()
            + _FOR_A_KEPT_POWER * (not sheet.line.power_used)
        )
        each_round = (
            _FOR_A_VISIT * tally.tourist_visits + _FOR_FREE_SECTIONS * sheet.free.bit_count()
        )
        unmet = [goal for goal in score["objectives"] if not goal["met"]]
        nearly = sum((goal["progress"] / goal["target"]) ** 2 for goal in unmet)
        return (
            score["total"]
            + each_turn * turns
            + each_round * self._rounds_left
            + OBJECTIVE_POINTS * nearly * min(0.8, self._rounds_left + turns / 10)
        )
