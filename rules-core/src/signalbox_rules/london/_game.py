"""A game of London: who is to act, and how turns and rounds follow one another."""

from collections.abc import Mapping
from typing import Any, final

from .._kernel.actions import Action
from .._kernel.definition import Saved
from .._kernel.game import Event, Game
from .._kernel.refusals import game_over
from . import _snapshot
from ._actions import ACTIONS, Circle, LondonAction
from ._cards import MOST_TURNS, ROUNDS, Turn, flip
from ._deal import Deal, OptionsRequest, Setup, deal, redeal
from ._line import Line, new_line
from ._play import play
from ._progress import final_score, preview, progress
from ._rules import ends_turn, legal_actions
from ._scoring import breakdown
from ._shapes import Effect, Preview, Progress, Score, View
from ._sheet import Sheet, new_sheet
from ._view import ShowLine, public_view, shared_line, show_line


@final
class LondonGame(Game):
    __slots__ = ("_deal", "_last", "_sheets", "_to_act", "_turn")

    ruleset = "london"
    rules_version = 1

    def __init__(
        self,
        deal: Deal,
        turn: Turn,
        sheets: tuple[Sheet, ...],
        to_act: tuple[int, ...],
        last: tuple[int, LondonAction] | None,
    ) -> None:
        self._deal = deal
        self._turn = turn
        self._sheets = sheets
        self._to_act = to_act
        self._last = last

    @property
    def seats(self) -> int:
        return len(self._sheets)

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._to_act

    @property
    def turn_id(self) -> int:
        return (self._turn.round - 1) * MOST_TURNS + self._turn.number

    @property
    def options(self) -> dict[str, Any]:
        return self._deal.options

    def legal_actions(self, seat: int) -> list[LondonAction]:
        if type(seat) is not int or seat not in self._to_act:
            seat = self._read_seat(seat)
            if seat not in self._to_act:
                return []
        return legal_actions(self._sheets[seat], self._turn)

    def apply(self, seat: int, action: Action | Mapping[str, Any]) -> "LondonGame":
        read: Any = action if type(action) in ACTIONS.kinds else ACTIONS.read(action)
        turn, sheets, to_act = self._turn, self._sheets, self._to_act
        if type(seat) is not int or seat not in to_act:
            seat = self._acting_seat(seat)
        sheet = play(sheets[seat], turn, read)
        sheets = (*sheets[:seat], sheet, *sheets[seat + 1 :]) if len(sheets) > 1 else (sheet,)
        if not sheet.second_section and type(read) is not Circle:  # The seat has answered.
            if len(to_act) > 1:
                to_act = tuple(filter(seat.__ne__, to_act))
            elif turn.following:
                turn, to_act = turn.following, self._deal.everyone
            else:
                return self._end_round(sheets, (seat, read))
        return LondonGame(self._deal, turn, sheets, to_act, (seat, read))

    def _end_round(self, sheets: tuple[Sheet, ...], last: tuple[int, LondonAction]) -> "LondonGame":
        deal, round_ = self._deal, self._turn.round + 1
        if round_ > ROUNDS:
            sheets = tuple([sheet.with_line(sheet.line.finished()) for sheet in sheets])
            return LondonGame(deal, self._turn, sheets, (), last)
        sheets = tuple(map(Sheet.next_round, sheets, _new_lines(deal, round_)))
        turn = flip(deal.decks[round_ - 1], round_)
        return LondonGame(deal, turn, sheets, deal.everyone, last)

    def view(self, seat: int | None = None) -> View:
        return self._view(seat, show_line)

    def shared_view(self, seat: int | None = None) -> View:
        return self._view(seat, shared_line)

    def _view(self, seat: int | None, show: ShowLine) -> View:
        view = public_view(self._deal, self._turn, self._sheets, self._to_act, show)
        if seat is not None:
            view["seat"] = self._read_seat(seat)
        return view

    def _breakdowns(self) -> list[Score]:
        return [breakdown(sheet.tally(), self._deal.objectives) for sheet in self._sheets]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple([score["total"] for score in self._breakdowns()])

    def _final_scores(self) -> list[Score]:
        return [final_score(sheet, self._deal) for sheet in self._sheets]

    def _progress(self, seat: int) -> Progress:
        return progress(self._sheets[seat], self._deal)

    def _preview(self, seat: int, action: Action | Mapping[str, Any]) -> Preview:
        """A seat that has answered is judged against the same card, as the next one is hidden."""
        read = ACTIONS.read(action)
        if not self._to_act:
            raise game_over()
        return preview(self._sheets[seat], self._turn, self._deal, read)

    def _rank_key(self, score: Score) -> tuple[int, int]:
        """The highest total wins, and then the highest single line."""
        return score["total"], max([line["points"] for line in score["lines"]])

    def _determinize(self, seat: int, seed: str) -> "LondonGame":
        dealt = redeal(self._deal, self._turn, seed)
        round_ = self._turn.round
        turn = flip(dealt.decks[round_ - 1], round_, self._turn.number)
        return LondonGame(dealt, turn, self._sheets, self._to_act, self._last)

    @property
    def last_event(self) -> Event | None:
        if self._last is None:
            return None
        seat, action = self._last
        return {"seat": seat, "action": action.to_json(), "effects": self._effects(seat, action)}

    def _effects(self, seat: int, action: LondonAction) -> list[Effect]:
        turn = self._turn
        if not self._to_act:
            over: Effect = {"type": "game_over", "winners": self.standings()["winners"]}
            return [self._round_scored(ROUNDS), over]
        # A seat that has answered is to act again only once the next turn has opened.
        if not (ends_turn(action) and seat in self._to_act):
            return []
        flipped: Effect = {"type": "cards_flipped", "cards": turn.cards}
        return [self._round_scored(turn.round - 1), flipped] if turn.number == 1 else [flipped]

    def _showed_hidden(self, seat: int) -> bool:
        effects = self._effects(*self._last) if self._last else []
        return any(effect["type"] == "cards_flipped" for effect in effects)

    def _round_scored(self, round_: int) -> Effect:
        scores = self._breakdowns()
        return {
            "type": "round_scored",
            "round": round_,
            "points": [score["lines"][round_ - 1]["points"] for score in scores],
            "scores": [score["total"] for score in scores],
        }

    def _state(self) -> dict[str, Any]:
        return _snapshot.write(
            _snapshot.Position(self._deal, self._turn, self._sheets, self._to_act, self._last)
        )

    def __repr__(self) -> str:
        turn = self._turn
        stage = f"round {turn.round}, turn {turn.number}, to_act={self._to_act}"
        return f"<london game: {stage if self._to_act else 'finished'}, scores={self.scores}>"


def _new_lines(deal: Deal, round_: int) -> list[Line]:
    return [new_line(own[round_ - 1], deal.powers.get(own[round_ - 1])) for own in deal.pencils]


def start(seats: int, seed: str, options: OptionsRequest, setup: Setup) -> LondonGame:
    dealt = deal(seats, seed, options, setup)
    sheets = tuple(map(new_sheet, _new_lines(dealt, 1)))
    return LondonGame(dealt, flip(dealt.decks[0], 1), sheets, dealt.everyone, None)


def load(saved: Saved) -> LondonGame:
    return LondonGame(*_snapshot.read(saved))
