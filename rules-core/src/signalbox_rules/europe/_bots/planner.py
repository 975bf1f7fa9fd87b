"""The search for good plans: ways for all tickets together, then routes for the other trains."""

from collections.abc import Iterable, Iterator, Sequence

from .._board import Route, Ticket
from .._network import extend, joins, length_of, longest_path
from .effort import Counts
from .plans import Plan, Valuer
from .ways import ATTEMPTS, SHORTEST, Ways

_CORES_GROWN = 3
_MOST_EXTRAS = 5
_PLANS_KEPT = 10
_LONG_ROUTE = 6
_BEST_ROUTES_ANYWHERE = 3
_TOLERATED_LOSS = 1.5  # in a step that may open the way to a better one


class Planner:
    def __init__(self, valuer: Valuer, hand: Counts) -> None:
        self._valuer, self._outlook, self._hand = valuer, valuer.outlook, hand
        self._ways = Ways(valuer.outlook, valuer.rivals.routes)
        merits = self._ways.merits
        self._by_merit = sorted(merits, key=lambda route: -merits[route] - route.length / 2)
        self._worths: dict[Plan, float] = {}

    def worth(self, plan: Plan) -> float:
        if plan not in self._worths:
            valuer = self._valuer
            self._worths[plan] = valuer.worth(
                valuer.budget(plan), self._hand, valuer.rivals.horizon
            )
        return self._worths[plan]

    def plans(self, tickets: Sequence[Ticket], thorough: bool = True) -> list[Plan]:
        """Good plans for these tickets, best first. At least one has no extras."""
        cores = self._cores(tickets, ATTEMPTS if thorough else ATTEMPTS // 2)
        found = dict.fromkeys(cores[:_CORES_GROWN])
        for core in cores[: _CORES_GROWN if thorough else 1]:
            found |= dict.fromkeys(self._grow(core))
        best = sorted(found, key=self.worth, reverse=True)[:_PLANS_KEPT]
        return list(dict.fromkeys([*best, cores[0]]))

    def _cores(self, tickets: Sequence[Ticket], attempts: int) -> list[Plan]:
        """Plans for the tickets alone, best first. Some give tickets up."""
        found: dict[tuple[Route, ...], None] = {(): None}
        by_points = sorted(tickets, key=lambda ticket: -ticket.points)
        for attempt in range(attempts if tickets else 0):
            first = attempt % len(tickets)
            needed: tuple[Route, ...] = ()
            for ticket in by_points[first:] + by_points[:first]:
                if way := self._ways.find(ticket, needed, attempt):
                    needed = _in_order([*needed, *way])
                    found[needed] = None
        plans = [self.plan_for(needed, tickets) for needed in found]
        return sorted(plans, key=self.worth, reverse=True)

    def plan_for(self, needed: Sequence[Route], tickets: Sequence[Ticket]) -> Plan:
        """The plan that claims or borrows these routes."""
        core, networks = self._ways.to_claim(needed), self._outlook.networks
        for route in needed:
            networks = extend(networks, route.ends)
        return Plan(
            core=core,
            extras=(),
            stations=self._ways.sites(needed) or (),
            ticket_points=sum(self._points(t) for t in tickets if joins(networks, t.ends)),
            path=tuple(longest_path([*self._outlook.own, *core])) if core else self._valuer.path,
        )

    def _points(self, ticket: Ticket) -> float:
        """A plan counts these twice, for the penalty avoided, and the bonus must count once."""
        return ticket.points + self._outlook.ticket_bonus / 2

    def ticket_gain(self, ticket: Ticket, bare: Plan, best: Plan) -> float:
        """What a new ticket would add to a plan with no extras, less the extras it displaces."""
        way = self._ways.find(ticket, bare.core, SHORTEST)
        if way is None:
            return -ticket.points
        added = self._ways.to_claim(way)
        plan = bare._replace(
            core=bare.core + added,
            stations=self._ways.sites(way) or (),
            ticket_points=bare.ticket_points + self._points(ticket),
        )
        share = length_of(added) / max(1, self._outlook.trains - length_of(bare.core))
        displaced = share * (self.worth(best) - self.worth(bare))
        gain = (
            self.worth(plan) - self.worth(bare) - self._valuer.weights.ticket_crowding * displaced
        )
        return max(0, gain) - ticket.points

    def _grow(self, plan: Plan) -> Iterator[Plan]:
        """Add the best route again and again. Yields the two best plans of each step."""
        for _ in range(_MOST_EXTRAS):
            grown = sorted(self._extensions(plan), key=self.worth, reverse=True)
            if not grown or self.worth(grown[0]) < self.worth(plan) - _TOLERATED_LOSS:
                return
            yield from grown[:2]
            plan = grown[0]

    def _extensions(self, plan: Plan) -> Iterator[Plan]:
        """The plan with one more route: at an end of its path, a long one, or a handy one."""
        planned = [*plan.core, *plan.extras]
        trains, taken = self._outlook.trains - length_of(planned), {r.ends for r in planned}
        fitting = [r for r in self._by_merit if r.length <= trains and r.ends not in taken]
        ends = _path_ends(plan.path)
        routes_at = self._outlook.board.routes_at
        at_ends = [route for city in ends for route in routes_at[city] if route in fitting]
        long = [route for route in fitting if route.length >= _LONG_ROUTE]
        built = [*self._outlook.own, *planned]
        cities = {city for route in built for city in route.cities}
        for route in dict.fromkeys(at_ends + long + fitting[:_BEST_ROUTES_ANYWHERE]):
            touches = len(cities.intersection(route.cities))
            path = plan.path
            if touches == 1 and route in at_ends:
                path = (route, *path) if ends[0] in route.cities else (*path, route)
            elif touches or route.length > length_of(path):
                path = tuple(longest_path([*built, route]))
            yield plan._replace(extras=_in_order([*plan.extras, route]), path=path)


def _in_order(routes: Iterable[Route]) -> tuple[Route, ...]:
    return tuple(sorted(routes, key=lambda route: route.id))


def _path_ends(path: Sequence[Route]) -> tuple[str, ...]:
    if len(path) < 2:
        return path[0].cities if path else ()
    first = next(city for city in path[0].cities if city not in path[1].cities)
    last = next(city for city in path[-1].cities if city not in path[-2].cities)
    return first, last
