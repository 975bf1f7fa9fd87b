"""The shapes of a seat's progress, and of an action's preview."""

from typing import Annotated, TypedDict

from ._shapes import BorrowedRoute, Card, Cost, Score


class TicketProgress(TypedDict):
    """A ticket, and a cheapest way to finish it. One on offer is judged as if it were kept."""

    id: str
    offered: Annotated[bool, "Whether it is on offer, and not yet held."]
    completed: Annotated[bool, "Whether the scoring would count it now, stations included."]
    trains_needed: Annotated[
        int | None, "The length of `to_claim`. 0 when complete, and null if no way is left."
    ]
    routes: Annotated[list[str], "The whole way, from its first city: own, borrowed and free."]
    to_claim: Annotated[list[str], "The routes of the way that are still to be claimed."]
    borrowed: Annotated[list[BorrowedRoute], "Those that the seat's stations borrow."]
    enough_trains: Annotated[bool, "Whether there is a way, and the seat has the trains for it."]
    tickets_lost: Annotated[list[str], "Completed tickets that would lose a station to this way."]
    station_opens_way: Annotated[
        bool,
        "Whether it is out of reach, and stations that the seat still has would open a way for "
        "which it has the trains.",
    ]
    station_cities: Annotated[list[str], "Where to build for that way: as few as will do."]


class Progress(TypedDict):
    """How a seat stands."""

    score: Annotated[
        Score, "As if the game ended now. A bonus for the most tickets stays 0 until the end."
    ]
    tickets: Annotated[list[TicketProgress], "Those held, then those on offer."]
    station_cost: Annotated[Cost | None, "Of the seat's next station. Null if it has none left."]


class TunnelRisk(TypedDict):
    """The odds, if any card that is neither in the hand nor face up is as likely to be turned."""

    matching: Annotated[list[Card], "The cards that add to the cost when turned, and can pay it."]
    spare: Annotated[int, "How many of those the hand has left after the payment."]
    extra_chances: Annotated[list[float], "The chance that it costs 0, 1, 2… more cards."]
    chance: Annotated[float, "The chance that the hand can pay what it costs."]
    cards_lost: Annotated[dict[Card, int], "What abandoning it would cost."]


class Preview(TypedDict):
    """What an action would change. A tunnel counts as claimed, and an unseen ticket as nothing."""

    points: Annotated[int, "The change in the total without bonuses: the sum of the next three."]
    route_points: int
    ticket_points: int
    station_points: int
    tickets_completed: Annotated[list[str], "Those that would count, and do not now."]
    tickets_lost: Annotated[list[str], "Those that count now, and would lose their station."]
    tickets_drawn: Annotated[int, "How many it draws. A single one is kept at once."]
    longest_path: Annotated[int, "The seat's longest path afterwards, in trains."]
    longest_path_points: Annotated[int, "The change in the seat's bonus for it."]
    trains_left: int
    starts_last_round: bool
    last_turn: Annotated[bool, "Whether the last round has begun, so that no turn of its follows."]
    cards_lost: Annotated[dict[Card, int], "The payment that `abandon_tunnel` loses."]
    tunnel: Annotated[TunnelRisk | None, "Null but for the claim of a tunnel."]
