"""Europe's progress may give any of several equal ways to a ticket. The one given must be true."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf

from .boards import board_of
from .expectations import Failure, require
from .free_choices import check_score, joins
from .referee import Json


def check_ways(state: Json, seat: int, progress: Json) -> None:
    try:
        check_score("progress.score", state, seat, progress["score"])
        board = _Board(state, seat)
        for index, ticket in enumerate(progress["tickets"]):
            subject = f"progress.tickets[{index}]"
            _check_way(subject, board, ticket)
            _check_losses(subject, board, ticket, progress["tickets"])
            _check_sites(subject, board, ticket)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise Failure("progress", "one that fits the state and the board", repr(error)) from None


class _Board:
    """The board as one seat may use it."""

    def __init__(self, state: Json, seat: int) -> None:
        board, holders = board_of("europe"), state["routes"]
        self.ends = {route["id"]: route["cities"] for route in board["routes"]}
        self.lengths = {route["id"]: route["length"] for route in board["routes"]}
        self.tickets = {ticket["id"]: ticket for ticket in board["tickets"]}
        self.own = [route for route in holders if holders[route] == seat]
        self.rivals = [route for route in holders if holders[route] != seat]
        self.free = [
            route for route in self.ends if route not in [*holders, *state["closed_routes"]]
        ]
        self.sites = [city["id"] for city in board["cities"] if city["id"] not in state["stations"]]
        self.stations = [city for city, owner in state["stations"].items() if owner == seat]
        self.supply = state["seats"][seat]

    def loans(self, cities: Sequence[str]) -> Iterator[list[str]]:
        """Each choice of one rival's route at each of these cities that has any."""
        lent = [[route for route in self.rivals if city in self.ends[route]] for city in cities]
        return map(list, product(*filter(None, lent)))

    def trains_between(self, start: str, goal: str, loans: list[str]) -> float:
        costs = {route: self.lengths[route] for route in self.free}
        costs |= dict.fromkeys(self.own + loans, 0)
        best: dict[str, float] = {start: 0}
        before = None
        while best != before:
            before = best.copy()
            for route, cost in costs.items():
                for near, far in (self.ends[route], self.ends[route][::-1]):
                    best[far] = min(best.get(far, inf), best.get(near, inf) + cost)
        return best[goal]


def _check_way(subject: str, board: _Board, ticket: Json) -> None:
    routes, needed = ticket["routes"], ticket["trains_needed"]
    city, goal = board.tickets[ticket["id"]]["cities"]
    for route in routes:
        first, second = board.ends[route]
        city = {first: second, second: first}.get(city)
    about = "routes from the ticket's first city to its second, or none if trains_needed is null"
    require(not routes if needed is None else city == goal, f"{subject}.routes", about, routes)

    free = [route for route in routes if route not in board.own + board.rivals]
    require(
        sorted(ticket["to_claim"]) == sorted(free)
        and set(free) <= set(board.free)
        and sum(board.lengths[route] for route in free) == (needed or 0),
        f"{subject}.to_claim",
        f"the way's free routes, none of them closed, for {needed or 0} trains",
        ticket["to_claim"],
    )
    loans = {loan["city"]: loan["route"] for loan in ticket["borrowed"]}
    require(
        sorted(loans.values()) == sorted(route for route in routes if route in board.rivals)
        and all(city in board.stations and city in board.ends[loans[city]] for city in loans),
        f"{subject}.borrowed",
        "one of the seat's stations for each rival's route on the way",
        ticket["borrowed"],
    )


def _check_losses(subject: str, board: _Board, ticket: Json, tickets: list[Json]) -> None:
    """Scores the seat as if it had claimed the way, by each best choice of its stations."""
    lost = ticket["tickets_lost"]
    if not ticket["routes"] or ticket["offered"]:
        return
    held = [board.tickets[each["id"]] for each in tickets if not each["offered"]]
    outcomes = []
    for loans in board.loans(board.stations):
        ends = [board.ends[route] for route in board.own + ticket["to_claim"] + loans]
        done = [each for each in held if joins(ends, *each["cities"])]
        outcomes.append(((sum(each["points"] for each in done), len(done)), done))
    most = max(worth for worth, _ in outcomes)
    best = [{each["id"] for each in done} for worth, done in outcomes if worth == most]
    counted = [done for done in best if ticket["id"] in done]
    require(counted, f"{subject}.routes", "a way that the scoring would count", ticket["routes"])
    now = {each["id"] for each in tickets if each["completed"] and not each["offered"]}
    about = "the tickets that count now, and would not once the way is claimed"
    require(set(lost) in [now - done for done in counted], f"{subject}.tickets_lost", about, lost)


def _check_sites(subject: str, board: _Board, ticket: Json) -> None:
    cities, (start, goal) = ticket["station_cities"], board.tickets[ticket["id"]]["cities"]
    true = not cities
    if ticket["station_opens_way"]:
        true = (
            0 < len(set(cities)) == len(cities) <= board.supply["stations"]
            and set(cities) <= set(board.sites)
            and any(
                board.trains_between(start, goal, loans) <= board.supply["trains"]
                for loans in board.loans(board.stations + cities)
            )
        )
    about = "free cities where the seat's stations would open a way, if station_opens_way"
    require(true, f"{subject}.station_cities", about, cities)
