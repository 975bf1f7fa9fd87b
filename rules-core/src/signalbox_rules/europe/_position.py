"""A game's state, secrets included."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from .._kernel.actions import Action
from ._actions import KeepTickets
from ._board import Board, Route
from ._cards import LOCOMOTIVE, Hand, Payment, Price, colors_in, price
from ._network import Networks, extend
from ._shapes import (
    Card,
    Effect,
    Ending,
    Options,
    Phase,
    Score,
    ShownAction,
    ShownEvent,
    TunnelOutcome,
)

TURN_LIMIT = 1000

_Data = TypeVar("_Data")
_NESTED = (dict, list)


class Player(NamedTuple):
    trains: int
    tickets: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()
    stations: int = 0  # left to build
    route_points: int = 0
    networks: Networks = ()

    def with_routes(self, routes: list[Route]) -> "Player":
        trains, tickets, offered, stations, points, networks = self
        for route in routes:
            trains -= route.length
            points += route.points
            networks = extend(networks, route.ends)
        return Player(trains, tickets, offered, stations, points, networks)


class Tunnel(NamedTuple):
    """An attempt at a tunnel. While it is pending, its cards are in no hand and on no pile."""

    seat: int
    route: str
    cards: Payment
    turned: tuple[Card, ...]
    outcome: TunnelOutcome = "pending"

    @property
    def extra(self) -> int:
        paid = self.cards[0][0]  # Locomotives come last, so this is the colour if there is one.
        return self.turned.count(LOCOMOTIVE) + (paid != LOCOMOTIVE) * self.turned.count(paid)

    @property
    def extra_price(self) -> Price:
        return price(self.extra, colors_in(self.cards))


@dataclass(slots=True, repr=False, eq=False)
class Position:
    """An action changes a copy of the position, and never one that a game holds.

    Copies share their values, so these are replaced and not changed in place. Only `players` and
    `hands` are a copy's own.
    """

    board: Board
    seed: str
    options: Options
    players: list[Player]
    hands: list[Hand]
    deck: tuple[Card, ...]  # the top card is first, as in the ticket pile
    discards: tuple[Card, ...]
    face_up: tuple[Card | None, ...]
    ticket_pile: tuple[str, ...]
    closed: tuple[int, ...]  # for each seat, the actions of `board.claims` that `routes` rule out
    to_act: tuple[int, ...]
    routes: dict[str, int] = field(default_factory=dict)  # to the seat that holds it
    stations: dict[str, int] = field(default_factory=dict)
    shuffles: int = 0  # of the discards
    unseen_discards: int = 0  # the first so many were replaced at the deal, which no event shows
    phase: Phase = "opening"
    turn: int = 0
    turns_left: int | None = None
    passes: int = 0
    tunnel: Tunnel | None = None
    # The last event. A snapshot has only what was shown of its action.
    actor: int | None = None
    action: Action | ShownAction | None = None
    effects: list[Effect] = field(default_factory=list)
    drawn: Card | None = None  # from the deck, by the last action
    final_scores: list[Score] | None = None

    def copy(self) -> "Position":
        copy = Position(*_values_of(self))  # `dataclasses.replace` takes five times as long.
        copy.players, copy.hands = self.players.copy(), self.hands.copy()
        return copy

    @property
    def turn_seat(self) -> int:
        return (self.turn - 1 + self.options["first_seat"]) % len(self.players)

    def seats_due(self) -> tuple[int, ...]:
        """What `to_act` must be."""
        if self.phase == "opening":
            return tuple([seat for seat, player in enumerate(self.players) if player.offered])
        return () if self.phase == "finished" else (self.turn_seat,)

    def last_event(self) -> ShownEvent | None:
        if self.actor is None:
            return None
        shown: Any = self.action
        if type(shown) is KeepTickets:
            shown = {"type": shown.type, "count": len(shown.tickets)}
        shown = copied(shown) if type(shown) is dict else shown.to_json()
        return {"seat": self.actor, "action": shown, "effects": copied(self.effects)}

    @property
    def attempt(self) -> Tunnel:
        """The tunnel that the `tunnel` phase is about."""
        assert self.tunnel is not None
        return self.tunnel

    @property
    def ending(self) -> Ending | None:
        """Why no turn follows this one, once it has ended."""
        if self.turns_left == 0:
            return "last_round"
        if self.passes == len(self.players):
            return "all_passed"
        return "turn_limit" if self.turn == TURN_LIMIT else None

    @property
    def scores(self) -> list[int]:
        if self.final_scores:
            return [score["total"] for score in self.final_scores]
        return [player.route_points for player in self.players]


_values_of = attrgetter(*(each.name for each in fields(Position)))


def copied(data: _Data) -> _Data:
    """A deep copy of plain JSON data, several times faster than the `copy` module's."""
    return cast(_Data, _copy(data)) if type(data) in _NESTED else data


def _copy(data: Any) -> Any:
    copy = data.copy()
    for key, item in data.items() if type(data) is dict else enumerate(data):
        if type(item) in _NESTED:
            copy[key] = _copy(item)
    return copy
