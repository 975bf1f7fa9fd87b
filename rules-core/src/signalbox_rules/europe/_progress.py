"""How a seat stands: its score so far, and what each of its tickets still needs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ._board import Route, Ticket
from ._network import joins, length_of, longest_path, networks_of
from ._position import Position, copied
from ._progress_shapes import Progress, TicketProgress
from ._rules import is_open
from ._scoring import best_loans, own_score
from ._shapes import Score
from ._ways import Way, WayFinder

_NO_WAY = Way([], [], {})


@dataclass(frozen=True, slots=True)
class _Standing:
    """A key for the caches here. Most moves only draw a card, and leave it as it was."""

    facts: tuple[object, ...]
    seat: int
    position: Position = field(compare=False)


def _standing(position: Position, seat: int) -> _Standing:
    routes, stations = position.routes, position.stations
    held = (*routes, *routes.values(), *stations, *stations.values())
    facts = (position.board, len(position.players), position.players[seat], held)
    return _Standing(facts, seat, position)


def progress(position: Position, seat: int) -> Progress:
    left = position.players[seat].stations
    final = position.final_scores
    return {
        "score": copied(final[seat] if final else score_so_far(position, seat)),
        "tickets": copied(_tickets(_standing(position, seat))),
        "station_cost": position.board.station_price(left).shown() if left else None,
    }


def score_so_far(position: Position, seat: int) -> Score:
    """Without a bonus for the most tickets, which would tell of rivals'. Do not change it."""
    return _score(_standing(position, seat))


@lru_cache(maxsize=1024)
def _score(standing: _Standing) -> Score:
    position, score = standing.position, own_score(standing.position, standing.seat)
    routes: list[list[Route]] = [[] for _ in position.players]
    for route, holder in position.routes.items():
        routes[holder].append(position.board.routes[route])
    del routes[standing.seat]
    longest = score["longest_path"]
    if longest and all(_longest(tuple(rival)) <= longest for rival in routes):
        score["longest_path_points"] = position.board.rules["longest_path_points"]
        score["total"] += score["longest_path_points"]
    return score


@lru_cache(maxsize=1024)
def _longest(routes: tuple[Route, ...]) -> int:
    return length_of(longest_path(routes))


@lru_cache(maxsize=1024)
def _tickets(standing: _Standing) -> list[TicketProgress]:
    position, seat = standing.position, standing.seat
    planner, player = _Planner(position, seat), position.players[seat]
    return [planner.plan(position.board.tickets[id_]) for id_ in player.tickets + player.offered]


class _Planner:
    """Finds ways that the scoring would count once they are claimed."""

    def __init__(self, position: Position, seat: int) -> None:
        board, holders, seats = position.board, position.routes, len(position.players)
        self._position, self._seat, self._player = position, seat, position.players[seat]
        self._held = [board.tickets[ticket] for ticket in self._player.tickets]
        self._built = [city for city, owner in position.stations.items() if owner == seat]
        own = [board.routes[route] for route, holder in holders.items() if holder == seat]
        free = [route for route in board.routes.values() if is_open(route, holders, seat, seats)]
        self._finder = WayFinder(board, own, free)
        self._now = self._scoring(self._held, _NO_WAY)

    def plan(self, ticket: Ticket) -> TicketProgress:
        offered, trains = ticket not in self._held, self._player.trains
        tickets = [*self._held, ticket] if offered else self._held
        counted, loans = self._scoring(tickets, _NO_WAY) if offered else self._now
        completed, way = ticket in counted, None
        if completed:
            lends = {city: [route] for city, route in loans.items()}
            way = self._finder.cheapest(ticket.cities, lends, self._built, most_trains=0)
        elif found := self._counted_way(ticket, tickets, self._built):
            way, counted = found
        needed = length_of(way.to_claim) if way else None
        in_reach = needed is not None and needed <= trains
        sites = [] if in_reach else self._sites(ticket, tickets)
        way = way or _NO_WAY
        return {
            "id": ticket.id,
            "offered": offered,
            "completed": completed,
            "trains_needed": needed,
            "routes": [route.id for route in way.routes],
            "to_claim": [route.id for route in way.to_claim],
            "borrowed": [{"city": city, "route": route.id} for city, route in way.loans.items()],
            "enough_trains": in_reach,
            "tickets_lost": [t.id for t in self._now[0] if way.routes and t not in counted],
            "station_opens_way": bool(sites),
            "station_cities": sites,
        }

    def _sites(self, ticket: Ticket, tickets: Sequence[Ticket]) -> list[str]:
        """Where new stations would open a way that the seat has the trains for."""
        position, player = self._position, self._player
        if not player.stations:
            return []
        cities = [*self._built, *(c for c in position.board.cities if c not in position.stations)]
        limits = {"most_trains": player.trains, "most_stations": player.stations}
        found = self._counted_way(ticket, tickets, cities, **limits)
        return [city for city in found[0].loans if city not in self._built] if found else []

    def _counted_way(
        self, ticket: Ticket, tickets: Sequence[Ticket], cities: Collection[str], **limits: int
    ) -> tuple[Way, list[Ticket]] | None:
        """A way with stations in these cities, and the tickets that count once it is built.

        A station serves all tickets with one route. So where the scoring would give it to other
        tickets, the search starts again with that route alone, and then without the station.
        """
        holders, routes_at = self._position.routes, self._position.board.routes_at
        lends = {city: [r for r in routes_at[city] if r.id in holders] for city in cities}
        while way := self._finder.cheapest(ticket.cities, lends, self._built, **limits):
            counted, loans = self._scoring(tickets, way)
            if ticket in counted:
                return way, counted
            for city, route in way.loans.items():
                if (chosen := loans.get(city)) is not route:
                    lends[city] = [each for each in lends[city] if each is chosen]
        return None

    def _scoring(
        self, tickets: Sequence[Ticket], way: Way
    ) -> tuple[list[Ticket], dict[str, Route]]:
        """The tickets that count once this way is built, and what each station borrows."""
        position, networks = self._position, networks_of(way.to_claim, self._player.networks)
        loans: dict[str, Route] = {}
        if cities := sorted({*self._built, *way.loans}):
            holders = position.routes
            networks, loans = best_loans(
                position.board, networks, tickets, cities, holders, self._seat
            )
        return [ticket for ticket in tickets if joins(networks, ticket.ends)], loans
