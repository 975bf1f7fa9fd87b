"""A whole ruleset in two versions, written with the authoring interface alone.

Two seats take stones from a pile in turn, and the last stone wins. Version 1 allows 1 or 2 at a
time and scores 1 for each. Version 2 allows up to 3 and scores 10 for each. Their bots and
pictures differ too, so that a test sees any use of the wrong version.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict

from signalbox_rules.authoring import (
    Action,
    Actions,
    Definition,
    Game,
    RandomBot,
    Range,
    Refusals,
    Shapes,
    reader,
)

PILE = 12
MOST = {1: 2, 2: 3}
POINTS = {1: 1, 2: 10}
BOT = {1: "grabber", 2: "snatcher"}


class Take(Action, type="take", example={"stones": 1}):
    """Take stones from the pile."""

    stones: Annotated[int, Range(1, 9), "How many."]


ACTIONS = Actions("Stones", Take)
REFUSALS = Refusals()


@REFUSALS.add
def too_many(most: Annotated[int, "The most that may be taken now."]) -> str:
    """The rules or the pile allow fewer stones."""
    return f"You may take at most {most}."


class Options(TypedDict):
    pass


class Board(TypedDict):
    pile: int


class View(TypedDict):
    seat: NotRequired[int]
    pile: int


class Score(TypedDict):
    total: int


class GameOver(TypedDict):
    type: Literal["game_over"]
    winners: list[int]


class State(TypedDict):
    takes: list[Annotated[int, Range(1, 3)]]


@dataclass(frozen=True, eq=False)
class Stones(Game):
    version: int
    takes: tuple[int, ...] = ()

    ruleset = "stones"
    seats = 2

    @property
    def rules_version(self):
        return self.version

    @property
    def pile(self):
        return PILE - sum(self.takes)

    @property
    def turn_id(self):
        return len(self.takes)

    @property
    def to_act(self):
        return (self.turn_id % 2,) if self.pile > 0 else ()

    @property
    def options(self):
        return {}

    @property
    def scores(self):
        last = None if self.to_act else (self.turn_id - 1) % 2
        stones = [sum(self.takes[seat::2]) + PILE * (seat == last) for seat in (0, 1)]
        return tuple(POINTS[self.version] * count for count in stones)

    @property
    def last_event(self):
        if not self.takes:
            return None
        effects = [] if self.to_act else [{"type": "game_over", "winners": self.result["winners"]}]
        action = Take(self.takes[-1]).to_json()
        return {"seat": (self.turn_id - 1) % 2, "action": action, "effects": effects}

    def legal_actions(self, seat):
        most = min(self.pile, MOST[self.version]) if self._read_seat(seat) in self.to_act else 0
        return [Take(stones) for stones in range(1, most + 1)]

    def apply(self, seat, action):
        take = ACTIONS.read(action)
        if take not in (legal := self.legal_actions(self._acting_seat(seat))):
            raise too_many(len(legal))
        return replace(self, takes=(*self.takes, take.stones))

    def view(self, seat=None):
        return {"pile": self.pile} | ({} if seat is None else {"seat": self._read_seat(seat)})

    def _state(self):
        return {"takes": list(self.takes)}

    def _final_scores(self):
        return [{"total": total} for total in self.scores]

    def _determinize(self, seat, seed):
        return self  # Nothing is hidden.


def load(version, saved):
    return Stones(version, tuple(reader(State)(saved.state, "/state")["takes"]))


def picture(version, view, names, seat):
    pile = view["pile"] if view else PILE
    return f'<svg xmlns="http://www.w3.org/2000/svg"><text y="16">v{version}: {pile}</text></svg>'


def define(version):
    return Definition(
        id="stones",
        name="Stones",
        family="stones",
        schema_prefix="Stones",
        rules_version=version,
        min_seats=2,
        max_seats=2,
        actions=ACTIONS,
        refusals=REFUSALS,
        shapes=Shapes(
            options_request=Options,
            setup=Options,
            options=Options,
            board=Board,
            view=View,
            score=Score,
            effect=GameOver,
        ),
        start=lambda seats, seed, options, setup: Stones(version),
        load=partial(load, version),
        board=lambda: {"pile": PILE},
        bots={BOT[version]: RandomBot},
        stand_in_bot=BOT[version],
        picture=partial(picture, version),
    )


FIRST, SECOND = define(1), define(2)
BOTH = [FIRST, SECOND]
