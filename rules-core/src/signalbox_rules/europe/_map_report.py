"""What a map's author wants to know: how its games go, and whether its tickets are fair."""

from collections import Counter
from collections.abc import Iterator
from statistics import mean

from .._kernel.definition import Definition
from .._kernel.game import Game
from ._board import Board
from ._network import length_of
from ._ways import WayFinder

# Published maps give a ticket about a point for each train of its shortest way.
_FAIR_SHARE, _FAIR_POINTS = 0.25, 2


def summary(board: Board, max_seats: int) -> str:
    return (
        f"{len(board.cities)} cities, {len(board.routes)} routes of "
        f"{length_of(board.routes.values())} trains, and {len(board.tickets)} tickets, "
        f"for up to {max_seats} seats."
    )


def played(rules: Definition, seats: int, bot: str, seed: str) -> Game:
    game = rules.start(seats, seed, {}, {})
    bots = [rules.bots[bot](f"{seed}/{seat}") for seat in range(seats)]
    while game.to_act:
        seat = game.to_act[0]
        game = game.apply(seat, bots[seat].choose(game.view(seat), game.legal_actions(seat)))
    return game


def of_games(games: list[Game]) -> Iterator[str]:
    """Lines about finished games with one number of seats."""
    seats = games[0].seats
    turns = [game.turn_id / seats for game in games]
    scores = [score for game in games for score in game.standings()["scores"]]
    held = sum(len(score["tickets"]) for score in scores)
    completed = sum(score["tickets_completed"] for score in scores)
    yield (
        f"{seats} seats: {mean(turns):.0f} turns each ({min(turns):.0f} to {max(turns):.0f}), "
        f"{mean(score['total'] for score in scores):.0f} points, "
        f"{completed} of {held} tickets completed ({completed / held:.0%})."
    )
    endings = Counter(game.view()["ending"] for game in games)
    if stalled := len(games) - endings["last_round"]:
        yield (
            f"  In {stalled} of {len(games)} games no seat could use up its trains. "
            "Lower rules.options.trains or max_seats, or add routes."
        )


def of_tickets(board: Board) -> Iterator[str]:
    """A line for each ticket that is worth much more or less than its shortest way."""
    finder, trains = WayFinder(board, (), board.routes.values()), board.rules["options"]["trains"]
    for ticket in board.tickets.values():
        way = finder.cheapest(ticket.cities, {}, ())
        shortest = length_of(way.routes) if way else trains + 1
        facts = f"{ticket.id}: {ticket.points} points for a shortest way of {shortest} trains"
        if shortest > trains:
            yield f"{facts}, and a seat has only {trains}."
        elif abs(ticket.points - shortest) > max(_FAIR_POINTS, _FAIR_SHARE * shortest):
            yield f"{facts} is {'high' if ticket.points > shortest else 'low'}."
