"""The final score and the winners."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from operator import itemgetter

from ._board import Board, Route, Ticket
from ._network import Networks, joins, length_of, longest_path, networks_of
from ._position import Position
from ._shapes import Score, ScoredTicket

# A use of the stations: its worth, the places that it joins to each place, and its loans.
_Choice = tuple[int, dict[int, tuple[int, ...]], tuple[tuple[str, Route], ...]]
# A worth is one number, in which a point outweighs all tickets, and a ticket all loans.
_POINT, _TICKET = 1 << 16, 1 << 4


def final_scores(position: Position) -> list[Score]:
    rules = position.board.rules
    scores = [own_score(position, seat) for seat in range(len(position.players))]
    longest = max(score["longest_path"] for score in scores)
    most = max(score["tickets_completed"] for score in scores)
    for score in scores:
        if score["longest_path"] == longest > 0:
            score["longest_path_points"] = rules["longest_path_points"]
            score["total"] += rules["longest_path_points"]
        if rules["most_tickets_points"] and score["tickets_completed"] == most > 0:
            score["most_tickets_points"] = rules["most_tickets_points"]
            score["total"] += rules["most_tickets_points"]
    return scores


def winners(scores: list[Score]) -> list[int]:
    best = max(map(rank_key, scores))
    return [seat for seat, score in enumerate(scores) if rank_key(score) == best]


def rank_key(score: Score) -> tuple[int, ...]:
    """The total, then each tie-break."""
    return (
        score["total"],
        score["tickets_completed"],
        -score["stations_built"],
        score["longest_path_points"],
    )


def own_score(position: Position, seat: int) -> Score:
    """A seat's score without the bonuses, which depend on the others."""
    board, holders, player = position.board, position.routes, position.players[seat]
    tickets = [board.tickets[ticket] for ticket in player.tickets]
    # Sorted, so that the choice among equals does not depend on how a snapshot was stored.
    routes = [board.routes[route] for route in sorted(holders) if holders[route] == seat]
    cities = [city for city in sorted(position.stations) if position.stations[city] == seat]
    networks, loans = best_loans(board, player.networks, tickets, cities, holders, seat)
    scored = [_score_ticket(ticket, networks) for ticket in tickets]
    ticket_points = sum(ticket["points"] for ticket in scored)
    station_points = board.rules["unbuilt_station_points"] * player.stations
    path = longest_path(routes)
    score: Score = {
        "total": player.route_points + ticket_points + station_points,
        "route_points": player.route_points,
        "ticket_points": ticket_points,
        "tickets_completed": sum(ticket["completed"] for ticket in scored),
        "station_points": station_points,
        "stations_built": len(cities),
        "longest_path": length_of(path),
        "longest_path_points": 0,
        "tickets": scored,
        "borrowed_routes": [{"city": city, "route": route.id} for city, route in loans.items()],
        "path": [route.id for route in path],
    }
    if board.rules["most_tickets_points"]:
        score["most_tickets_points"] = 0
    return score


def _score_ticket(ticket: Ticket, networks: Networks) -> ScoredTicket:
    completed = joins(networks, ticket.ends)
    points = ticket.points if completed else -ticket.points
    return {"id": ticket.id, "completed": completed, "points": points}


def best_loans(
    board: Board,
    own: Networks,
    tickets: Sequence[Ticket],
    cities: Sequence[str],
    holders: Mapping[str, int],
    seat: int,
) -> tuple[Networks, dict[str, Route]]:
    """The route that each station borrows, and the networks with those routes.

    The choice has the most points, then the most tickets, then the fewest borrowed routes.
    """
    lent = {
        city: [route for route in board.routes_at[city] if holders.get(route.id, seat) != seat]
        for city in cities
    }
    with_all = networks_of(chain(*lent.values()), own)
    at_stake = [t for t in tickets if joins(with_all, t.ends) and not joins(own, t.ends)]
    if not at_stake:
        return own, {}

    @cache
    def place(city: str) -> int:
        """The seat's network that has the city, or the city alone. Loans join places."""
        bit = 1 << board.city_numbers[city]
        return next((network for network in own if network & bit), bit)

    stakes: dict[int, int] = {}  # by the two places that would have to be joined
    for ticket in at_stake:
        pair = sum(map(place, ticket.cities))
        stakes[pair] = stakes.get(pair, 0) + ticket.points * _POINT + _TICKET
    choices: list[_Choice] = [(0, {}, ())]
    for city, rivals in lent.items():
        # Routes to the same place do the same, so the first of them will do.
        ways: dict[int, Route] = {}
        for route in rivals:
            ways.setdefault(place(route.cities[route.cities[0] == city]), route)
        choices += _with_a_loan(choices, city, place(city), ways, stakes, city == [*lent][-1])
    loans = dict(max(choices, key=itemgetter(0))[2])
    return networks_of(loans.values(), own), loans


def _with_a_loan(
    choices: list[_Choice],
    city: str,
    here: int,
    ways: Mapping[int, Route],
    stakes: Mapping[int, int],
    is_last: bool,
) -> list[_Choice]:
    """Each choice with each route that this station could add to it."""
    more = []
    for worth, groups, loans in choices:
        near = groups.get(here, (here,))
        for there, route in ways.items():
            if there not in near:
                far, gain = groups.get(there, (there,)), -1
                for one in near:
                    for other in far:
                        gain += stakes.get(one | other, 0)
                if gain > 0 or not is_last:
                    joined = {} if is_last else groups | dict.fromkeys(near + far, near + far)
                    more.append((worth + gain, joined, (*loans, (city, route))))
    return more
