"""Everything that is on the table, secrets included."""

from dataclasses import dataclass
from typing import NamedTuple

from ._board import Route
from ._cards import LOCOMOTIVE, Hand, Payment, Price, colors_in, price
from ._network import Networks, extend
from ._shapes import Card, Effect, Ending, Move, Options, Phase, Result, TunnelOutcome

STATIONS = 3
TUNNEL_CARDS = 3
TURN_LIMIT = 1000


class Player(NamedTuple):
    hand: Hand
    trains: int
    tickets: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()
    stations: int = STATIONS  # left to build
    route_points: int = 0
    networks: Networks = ()

    def with_routes(self, routes: list[Route]) -> "Player":
        trains, points, networks = self.trains, self.route_points, self.networks
        for route in routes:
            trains -= route.length
            points += route.points
            networks = extend(networks, route.ends)
        return self._replace(trains=trains, route_points=points, networks=networks)


class Tunnel(NamedTuple):
    """An attempt at a tunnel. While it is pending, its cards are in no hand and on no pile."""

    seat: int
    route: str
    cards: Payment
    turned: tuple[Card, ...]
    outcome: TunnelOutcome = "pending"

    @property
    def extra(self) -> int:
        return sum(map(self.turned.count, (*colors_in(self.cards), LOCOMOTIVE)))

    @property
    def extra_price(self) -> Price:
        return price(self.extra, colors_in(self.cards))


@dataclass(slots=True, repr=False, eq=False)
class Table:
    """A move changes a copy of the table, and never one that a game holds.

    Copies share their values, so these are replaced and not changed in place. Only `players` and
    `effects` are a copy's own.
    """

    seed: str
    options: Options
    players: list[Player]
    deck: tuple[Card, ...]  # the top card is first, as in the ticket pile
    discards: tuple[Card, ...]
    face_up: tuple[Card | None, ...]
    shuffles: int  # of the discards
    ticket_pile: tuple[str, ...]
    routes: dict[str, int]  # to the seat that holds it
    stations: dict[str, int]
    phase: Phase
    turn: int  # 0 in the opening
    turns_left: int | None
    passes: int
    tunnel: Tunnel | None
    last_move: Move | None
    result: Result | None
    effects: list[Effect]  # of the move that is being made

    def copy(self) -> "Table":
        return Table(
            self.seed,
            self.options,
            self.players.copy(),
            self.deck,
            self.discards,
            self.face_up,
            self.shuffles,
            self.ticket_pile,
            self.routes,
            self.stations,
            self.phase,
            self.turn,
            self.turns_left,
            self.passes,
            self.tunnel,
            self.last_move,
            self.result,
            [],
        )

    @property
    def turn_seat(self) -> int:
        return (self.turn - 1) % len(self.players)

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.phase == "opening":
            return tuple([seat for seat, player in enumerate(self.players) if player.offered])
        return () if self.phase == "finished" else (self.turn_seat,)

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
        if self.result:
            return [score["total"] for score in self.result["scores"]]
        return [player.route_points for player in self.players]
