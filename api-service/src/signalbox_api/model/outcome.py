"""How a game ended, and in what order its seats came."""

from collections.abc import Sequence
from typing import NamedTuple

from ..shapes.games import OutcomeReason
from ..shapes.parts import Score
from .seat import Seat


class Outcome(NamedTuple):
    reason: OutcomeReason
    ranks: tuple[int, ...] | None  # by seat; None if aborted
    scores: list[Score]  # kept, because to work them out can take long

    @property
    def winners(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.ranks or ()) if rank == 1]


def rank_seats(seats: Sequence[Seat], ranks_by_rules: Sequence[int]) -> tuple[int, ...]:
    """Seats that left or forfeited come last, and the first to do so lowest. Ties share a rank."""
    places = [
        (1, -seat.out_before) if seat.out else (0, rank)
        for seat, rank in zip(seats, ranks_by_rules, strict=True)
    ]
    return tuple(1 + sum(other < place for other in places) for place in places)
