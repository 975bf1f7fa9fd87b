"""A game of Europe, behind the interface that every ruleset shares."""

from collections.abc import Mapping
from typing import Any, Self, cast

from .._kernel.actions import Action
from .._kernel.definition import Definition
from .._kernel.game import Event, Game
from . import _snapshot
from ._actions import ACTIONS
from ._deal import redeal
from ._faults import judge
from ._play import play
from ._position import Position, copied
from ._preview import preview
from ._progress import progress
from ._progress_shapes import Preview, Progress
from ._rules import legal_actions
from ._scoring import final_scores, rank_key
from ._shapes import PrivateEffect, Score, View
from ._view import private_effects, public_view, seat_view, showed_hidden


class EuropeGame(Game):
    __slots__ = ("_definition", "_position")

    def __init__(self, definition: Definition, position: Position) -> None:
        self._definition = definition
        self._position = position

    @property
    def _scored(self) -> Position:
        """A finished game from a snapshot is scored when first asked, as that can take long."""
        position = self._position
        if position.phase == "finished" and position.final_scores is None:
            position.final_scores = final_scores(position)
        return position

    @property
    def ruleset(self) -> str:
        return self._definition.id

    @property
    def rules_version(self) -> int:
        return self._definition.rules_version

    @property
    def seats(self) -> int:
        return len(self._position.players)

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._position.to_act

    @property
    def turn_id(self) -> int:
        return self._position.turn

    @property
    def options(self) -> dict[str, Any]:
        return dict(self._position.options)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self._scored.scores)

    @property
    def last_event(self) -> Event | None:
        return cast(Event | None, self._position.last_event())

    def legal_actions(self, seat: int) -> tuple[Action, ...]:
        if type(seat) is not int or seat not in self._position.to_act:
            seat = self._read_seat(seat)
            if seat not in self._position.to_act:
                return ()
        return tuple(legal_actions(self._position, seat))

    def apply(self, seat: int, action: Action | Mapping[str, Any]) -> Self:
        position, typed = self._position, ACTIONS.read(action)
        if type(seat) is not int or seat not in position.to_act:
            seat = self._acting_seat(seat)
        if refusal := judge(position, seat, typed):
            raise refusal
        return type(self)(self._definition, play(position, seat, typed))

    def view(self, seat: int | None = None) -> View:
        if seat is None:
            return public_view(self._scored)
        return seat_view(self._scored, self._read_seat(seat))

    def _private_effects(self, seat: int) -> list[PrivateEffect]:
        return private_effects(self._position, seat)

    def _showed_hidden(self, seat: int) -> bool:
        return showed_hidden(self._position, seat)

    def _final_scores(self) -> list[Score]:
        return copied(self._scored.final_scores) or final_scores(self._position)

    def _progress(self, seat: int) -> Progress:
        return progress(self._scored, seat)

    def _preview(self, seat: int, action: Action | Mapping[str, Any]) -> Preview:
        return preview(self._position, seat, ACTIONS.read(action))

    def _rank_key(self, score: Score) -> tuple[int, ...]:
        return rank_key(score)

    def _determinize(self, seat: int, seed: str) -> Self:
        return type(self)(self._definition, redeal(self._position, seat, seed))

    def _state(self) -> dict[str, Any]:
        return _snapshot.write(self._position)

    def _extras(self) -> dict[str, Any]:
        return _snapshot.write_extras(self._position)

    def __repr__(self) -> str:
        position = self._position
        return (
            f"<EuropeGame turn={position.turn} phase={position.phase} "
            f"to_act={self.to_act} scores={self.scores}>"
        )
