"""What the public facts tell about the other seats."""

from math import exp, log1p
from typing import NamedTuple

from .._board import Route
from .._network import joins, length_of, longest_path, networks_of
from .outlook import Outlook
from .weights import Weights


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(x, -30)))


class Horizon(NamedTuple):
    """How many more turns the seat has after this one."""

    turns: float
    spread: float

    def chance(self, needed: float) -> float:
        """That so many turns are left. Before the last round there is always one."""
        return 1.0 if needed <= 1 else logistic((self.turns + 0.5 - needed) / self.spread)

    def cap(self, wanted: float) -> float:
        """How many of the wanted turns the seat can expect to have."""
        excess = (wanted - self.turns) / self.spread
        return wanted - self.spread * (excess if excess > 30 else log1p(exp(excess)))


ONE_MORE_TURN = Horizon(1, 0.15)


class Rivals:
    def __init__(self, outlook: Outlook, weights: Weights) -> None:
        view, self._weights = outlook.view, weights
        seats = [seat for seat in range(len(view["seats"])) if seat != outlook.seat]
        held: dict[int, list[Route]] = {seat: [] for seat in seats}
        for route in outlook.board.routes.values():
            if (holder := view["routes"].get(route.id)) in held:
                held[holder].append(route)
        self.count = len(seats)
        self.routes = [route for routes in held.values() for route in routes]
        self._networks = [networks_of(routes) for routes in held.values()]
        self._reached = sum(networks_of(self.routes))
        self._paths = [length_of(longest_path(routes)) for routes in held.values()]
        self._trains = [view["seats"][seat]["trains"] for seat in seats]
        to_place = [trains - view["options"]["last_round_trains"] for trains in self._trains]
        cards = [view["seats"][seat]["cards"] for seat in seats]
        turns = min(map(self._turns_to_place, to_place, cards))
        self.horizon = Horizon(turns, 0.35 + weights.doubt * turns)

    def _turns_to_place(self, trains: int, cards: int) -> float:
        weights = self._weights
        saved = weights.rival_cards * min(cards, 1.5 * trains + 2)
        return max(1, trains / 3, 1 + weights.rival_pace * trains - saved)

    def path_to_beat(self, turns: float) -> tuple[float, float]:
        """The longest path of a rival after so many more turns, and the spread of that guess."""
        growth = [self._weights.rival_path * min(t, 1.5 * turns + 1) for t in self._trains]
        length, grown = max((path + g, g) for path, g in zip(self._paths, growth, strict=True))
        return length, 0.5 + 0.25 * grown

    def exposure(self, route: Route) -> float:
        """How likely the route is to be taken, compared with a remote one and a single rival."""
        reached = (route.ends & self._reached).bit_count()
        spare_track = route.twin is not None and self.count >= 3
        crowd: float = self.count**0.5
        return crowd * (1 + self._weights.contested * reached) * (0.5 if spare_track else 1)

    def block_value(self, route: Route) -> float:
        """What it is worth to take a route that would join two networks of a rival."""
        bridged = sum(
            not joins(networks, route.ends) and sum(networks) & route.ends == route.ends
            for networks in self._networks
        )
        return self._weights.block * bridged / self.count
