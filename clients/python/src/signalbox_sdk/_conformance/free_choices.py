"""Europe lets a port choose among equally long paths and equally good loans. Each must be true."""

from typing import Any

from .boards import board_of
from .expectations import Failure, of_kind, require
from .referee import Json

Ends = dict[str, list[str]]


def check_free_choices(view: Json) -> None:
    """For a view of a finished game."""
    try:
        for seat, score in enumerate(view["result"]["scores"]):
            check_score(f"result.scores[{seat}]", view["state"], seat, score)
    except (LookupError, TypeError, AttributeError) as error:
        raise Failure("the result", "one that fits the state and the board", repr(error)) from None


def check_score(subject: str, state: Json, seat: int, score: Json) -> None:
    board = board_of("europe")
    ends = {route["id"]: route["cities"] for route in board["routes"]}
    lengths = {route["id"]: route["length"] for route in board["routes"]}
    tickets = {ticket["id"]: ticket["cities"] for ticket in board["tickets"]}
    own = [route for route, owner in state["routes"].items() if owner == seat]
    path = of_kind(f"{subject}.path", list, score.get("path"))
    require(
        all(route in own and path.count(route) == 1 for route in path)
        and sum(lengths[route] for route in path) == score["longest_path"]
        and _is_walk([ends[route] for route in path]),
        f"{subject}.path",
        f"the seat's own routes, end to end, for {score['longest_path']} trains",
        path,
    )
    loans = score["borrowed_routes"]
    cities = [loan.get("city") for loan in loans]
    require(
        all(_may_borrow(state, seat, loan, ends) for loan in loans)
        and len(set(cities)) == len(cities)
        and all(
            joins([ends[r] for r in own + [loan["route"] for loan in loans]], *tickets[t["id"]])
            for t in score["tickets"]
            if t["completed"]
        ),
        f"{subject}.borrowed_routes",
        "a rival's route at each station that helps, by which the completed tickets are joined",
        loans,
    )


def _is_walk(routes: list[list[str]]) -> bool:
    reached = set(routes[0]) if routes else set()
    for first, second in routes:
        reached = {second if city == first else first for city in reached & {first, second}}
    return bool(reached) or not routes


def _may_borrow(state: Json, seat: int, loan: dict[str, Any], ends: Ends) -> bool:
    city, route = str(loan.get("city")), str(loan.get("route"))
    rivals = state["routes"].get(route, seat) != seat
    return rivals and state["stations"].get(city) == seat and city in ends[route]


def joins(routes: list[list[str]], start: str, goal: str) -> bool:
    reached, before = {start}, 0
    while len(reached) > before:
        before = len(reached)
        reached.update(*[ends for ends in routes if reached.intersection(ends)])
    return goal in reached
