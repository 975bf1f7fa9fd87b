"""Europe's actions. They are the same on every map."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Generic, TypeVar

from .._kernel.actions import Action, Actions
from .._kernel.schema import Id, Json, Range, Size
from ._cards import SLOTS, Payment, to_payment
from ._shapes import Card

BoardId = Annotated[str, Id(str.lower)]

if TYPE_CHECKING:  # A field is given in its JSON form, and held as a tuple.
    _Given = TypeVar("_Given")
    _Held = TypeVar("_Held")

    class _Converted(Generic[_Given, _Held]):
        def __get__(self, action: object, kind: object) -> _Held: ...
        def __set__(self, action: object, value: _Given | _Held) -> None: ...

    Tickets = _Converted[Sequence[str], tuple[str, ...]]
    Cards = _Converted[Mapping[str, int], Payment]
else:
    # The bounds are far above what is legal, because a wrong amount is for the rules to refuse.
    Tickets = Annotated[
        tuple[str, ...],
        Json(Annotated[list[BoardId], Size(0, 46, unique=True)], lambda t: (*sorted(t),), list),
        "Ticket ids, in any order.",
    ]
    Cards = Annotated[
        Payment,
        Json(dict[Card, Annotated[int, Range(0, 1_000_000)]], to_payment, dict),
        "How many cards of each colour.",
    ]


class KeepTickets(Action, type="keep_tickets"):
    """Keep some of the tickets on offer: at least `opening_keep` at first, and later 1."""

    tickets: Tickets


class DrawCard(Action, type="draw_card"):
    """Draw the top card of the deck, unseen by the others."""


class TakeCard(Action, type="take_card", example={"slot": 0}):
    """Take a face-up card. A locomotive can only be the first pick, and ends the turn."""

    slot: Annotated[int, Range(0, SLOTS - 1), "A face-up slot."]


class ClaimRoute(Action, type="claim_route"):
    """Pay for a route and place trains on it. A tunnel may then cost more."""

    route: Annotated[BoardId, "The id of a route."]
    cards: Cards


class PayTunnel(Action, type="pay_tunnel", example={"cards": {"locomotive": 1}}):
    """Pay the extra cards that a tunnel costs, and claim it."""

    cards: Cards


class AbandonTunnel(Action, type="abandon_tunnel"):
    """Give up a tunnel that costs extra. `failed_tunnel` says whether the payment is lost."""


class DrawTickets(Action, type="draw_tickets"):
    """Draw tickets from the pile. A single one is kept at once."""


class BuildStation(Action, type="build_station"):
    """Build a station in a city that has none, for the next of the `station_costs`."""

    city: Annotated[BoardId, "The id of a city."]
    cards: Cards


class Pass(Action, type="pass"):
    """Do nothing. Allowed only when nothing else is."""


ACTIONS = Actions(
    "Europe",
    KeepTickets,
    DrawCard,
    TakeCard,
    ClaimRoute,
    PayTunnel,
    AbandonTunnel,
    DrawTickets,
    BuildStation,
    Pass,
)
