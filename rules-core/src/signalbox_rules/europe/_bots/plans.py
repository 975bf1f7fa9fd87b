"""A plan is a set of routes and stations to build. This module says what one is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from .._board import Route
from .._network import length_of, longest_path
from .effort import Counts, Demand, demand_of, effort
from .outlook import Outlook
from .rivals import Horizon, Rivals, logistic
from .weights import Weights

_LOCOMOTIVE_IN_HAND = 0.1  # over what it does for the plan, because plans change
_TUNED_PATH_POINTS = 10  # the bonus for which `path_stake` was tuned


class Plan(NamedTuple):
    core: tuple[Route, ...]  # the routes that tickets need
    extras: tuple[Route, ...]  # those wanted for their points or for the longest path
    stations: tuple[str, ...]  # the cities to build in
    ticket_points: float  # of the tickets that the plan completes
    path: tuple[Route, ...]  # the longest, once all is built

    def on_track(self, route: Route) -> "Plan":
        """The plan with this track in place of its twin."""

        def swap(routes: tuple[Route, ...]) -> tuple[Route, ...]:
            return tuple([route if other.id == route.twin else other for other in routes])

        if route.twin is None:
            return self
        return self._replace(core=swap(self.core), extras=swap(self.extras), path=swap(self.path))


class Budget(NamedTuple):
    """The part of a plan's worth that does not depend on the hand."""

    core: Demand
    whole: Demand
    core_points: float
    extra_points: float
    sure_points: float
    spare_trains: float
    path_now: int
    path_gain: int


class Valuer:
    """Values plans as the expected lead at the end, apart from what is already settled."""

    def __init__(self, outlook: Outlook, weights: Weights) -> None:
        self.outlook, self.weights = outlook, weights
        self.rivals = Rivals(outlook, weights)
        self.path = tuple(longest_path(outlook.own))
        self._path_now = length_of(self.path)
        self._exposure = {route: self.rivals.exposure(route) for route in outlook.free}
        self._last_trains = outlook.view["options"]["last_round_trains"]

    def budget(self, plan: Plan, claim: Route | None = None, station: str | None = None) -> Budget:
        """What is left of the plan, perhaps after a route or a station that need not be in it."""
        weights, outlook = self.weights, self.outlook
        core = [route for route in plan.core if route is not claim]
        extras = [route for route in plan.extras if route is not claim]
        stations = len(plan.stations) - (station in plan.stations)
        rules = outlook.board.rules
        built = len(outlook.station_cities) + (station is not None)
        prices = rules["station_costs"][built : built + stations]
        forgone = rules["unbuilt_station_points"] * len(plan.stations)
        exposure = sum(self._exposure[route] for route in core)
        safety = max(0.0, 1 - weights.ticket_safety * exposure)
        risk = weights.ticket_route_risk * exposure
        risk += weights.other_route_risk * sum(self._exposure[route] for route in extras)
        placed = claim.length if claim else 0
        path_now = self._path_now
        if claim in plan.path:
            path_now = min(path_now + placed, length_of(plan.path))
        return Budget(
            core=demand_of(core, prices, weights),
            whole=demand_of(core + extras, prices, weights),
            core_points=_points(core) + 2 * plan.ticket_points * safety,
            extra_points=_points(extras),
            sure_points=(claim.points if claim else 0) - forgone - risk,
            spare_trains=outlook.trains - placed - length_of(core + extras),
            path_now=path_now,
            path_gain=length_of(plan.path) - path_now,
        )

    def worth(self, budget: Budget, hand: Counts, horizon: Horizon) -> float:
        weights = self.weights
        turns, spare_cards = effort(budget.whole, hand, weights)
        core_turns = effort(budget.core, hand, weights)[0] if budget.extra_points else turns
        chance = horizon.chance(turns)
        points = budget.sure_points + budget.extra_points * chance
        points += budget.core_points * horizon.chance(core_turns)
        points += _LOCOMOTIVE_IN_HAND * hand[-1]

        # The trains that are left go on routes not yet chosen, as far as there is time.
        filler = max(0.0, budget.spare_trains - self._last_trains / 2)
        uncovered = filler * filler / (filler + weights.spare_card * spare_cards + 1e-9)
        filler_turns = weights.filler_claims * filler + weights.filler_draws * uncovered
        end = horizon.cap(turns + filler_turns)
        if filler:
            filler *= (end - horizon.cap(turns)) / filler_turns
        points += weights.filler_points * filler

        path = budget.path_now + budget.path_gain * (chance + horizon.chance(turns / 2)) / 2
        path += weights.filler_path * filler
        return points + self.path_worth(path, end) - weights.rival_turn * max(1.0, end)

    def path_worth(self, length: float, turns: float) -> float:
        to_beat, spread = self.rivals.path_to_beat(turns)
        bonus = self.outlook.board.rules["longest_path_points"] / _TUNED_PATH_POINTS
        stake = self.weights.path_stake * bonus * (1 + 1 / self.rivals.count) / 2
        return stake * logistic((length - to_beat) / spread)


def _points(routes: Sequence[Route]) -> int:
    return sum(route.points for route in routes)
