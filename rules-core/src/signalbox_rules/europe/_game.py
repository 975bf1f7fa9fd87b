"""A game of Europe, behind the interface that every ruleset shares."""

from collections.abc import Mapping
from typing import Any, Self, cast

from .._kernel.actions import Action
from .._kernel.errors import IllegalAction, InvalidInput
from .._kernel.game import Event, Game
from ._actions import FORMS, KINDS, EuropeAction
from ._moves import play
from ._plain import copied
from ._refusals import explain
from ._rules import fault, legal_actions
from ._shapes import Result, View
from ._snapshot import store
from ._table import Table
from ._view import public_view, seat_view


class EuropeGame(Game):
    __slots__ = ("_table",)

    ruleset = "europe"
    rules_version = 1

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def seats(self) -> int:
        return len(self._table.players)

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._table.to_act

    @property
    def turn_id(self) -> int:
        return self._table.turn

    @property
    def options(self) -> dict[str, Any]:
        return dict(self._table.options)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self._table.scores)

    @property
    def result(self) -> Result | None:
        return copied(self._table.result)

    @property
    def last_event(self) -> Event | None:
        return cast(Event | None, copied(self._table.last_move))

    def legal_actions(self, seat: int) -> tuple[EuropeAction, ...]:
        self._check_seat(seat)
        return tuple(legal_actions(self._table, seat)) if seat in self._table.to_act else ()

    def apply(self, seat: int, action: Action | Mapping[str, Any]) -> Self:
        table, move = self._table, _read(action)
        if type(seat) is not int or seat not in table.to_act:
            self._refuse_turn(seat)
        if code := fault(table, seat, move):
            raise IllegalAction(code, explain(code, table, seat, move))
        return type(self)(play(table, seat, move))

    def view(self, seat: int | None = None) -> View:
        if seat is None:
            return public_view(self._table)
        self._check_seat(seat)
        return seat_view(self._table, seat)

    def _state(self) -> dict[str, Any]:
        return store(self._table)

    def __repr__(self) -> str:
        table = self._table
        return (
            f"<EuropeGame turn={table.turn} phase={table.phase} "
            f"to_act={self.to_act} scores={self.scores}>"
        )


def _read(action: object) -> EuropeAction:
    if type(action) not in KINDS:
        if isinstance(action, Action):
            raise InvalidInput("", f"{type(action).__name__} is not one of Europe's actions.")
        action = FORMS.read(action)
    return cast(EuropeAction, action)
