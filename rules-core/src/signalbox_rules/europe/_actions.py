"""Europe's actions. Each checks its fields when it is built, and holds them in a normal form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from .._kernel.actions import Action, ActionForms
from .._kernel.shapes import Fields, Id, Integer, ListOf
from ._board import TICKETS
from ._cards import CARDS, Payment, to_payment

SLOTS = 5

_SLOT = Integer(0, SLOTS - 1, about="A face-up slot.")
_ROUTE = Id(str.lower, about="The id of a route.")
_CITY = Id(str.lower, about="The id of a city.")
_TICKETS = ListOf(Id(str.lower), 0, len(TICKETS), unique=True, about="Ticket ids, in any order.")
# The bound is far above any price, because a wrong amount is for the rules to refuse.
_CARDS = Fields(
    optional=dict.fromkeys(CARDS, Integer(0, 1_000_000)), about="How many cards of each colour."
)

_set = object.__setattr__


def _read_cards(cards: object) -> Payment:
    # An action's own `cards` are pairs, and can be given to another action as they are.
    if isinstance(cards, tuple) and all(map(_is_named_count, cards)):
        counts = dict(cards)
        cards = counts if len(counts) == len(cards) else cards
    return to_payment(_CARDS.read(cards, "/cards"))


def _is_named_count(item: object) -> bool:
    return isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str)


class EuropeAction(Action):
    __slots__ = ()

    _fields: ClassVar[Fields] = Fields()

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(**{name: fields[name] for name in cls._fields.required})

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type}


@dataclass(frozen=True, slots=True, init=False)
class KeepTickets(EuropeAction):
    """Keep some of the tickets on offer: at least 2 in the opening, and later at least 1."""

    tickets: tuple[str, ...]

    type = "keep_tickets"
    _fields = Fields({"tickets": _TICKETS})
    _example: ClassVar = {"type": type, "tickets": ["berlin-roma", "paris-wien"]}

    def __init__(self, tickets: Sequence[str]) -> None:
        _set(self, "tickets", tuple(sorted(_TICKETS.read(tickets, "/tickets"))))

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, "tickets": list(self.tickets)}


@dataclass(frozen=True, slots=True)
class DrawCard(EuropeAction):
    """Draw the top card of the deck, unseen by the others."""

    type = "draw_card"
    _example: ClassVar = {"type": type}


@dataclass(frozen=True, slots=True)
class TakeCard(EuropeAction):
    """Take a face-up card. A locomotive can only be the first pick, and ends the turn."""

    slot: int

    type = "take_card"
    _fields = Fields({"slot": _SLOT})
    _example: ClassVar = {"type": type, "slot": 0}

    def __post_init__(self) -> None:
        _SLOT.read(self.slot, "/slot")

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, "slot": self.slot}


@dataclass(frozen=True, slots=True, init=False)
class ClaimRoute(EuropeAction):
    """Pay for a route and place trains on it. A tunnel may then cost more."""

    route: str
    cards: Payment

    type = "claim_route"
    _fields = Fields({"route": _ROUTE, "cards": _CARDS})
    _example: ClassVar = {
        "type": type,
        "route": "berlin-wien",
        "cards": {"green": 2, "locomotive": 1},
    }

    def __init__(self, route: str, cards: Mapping[str, int] | Payment) -> None:
        _set(self, "route", _ROUTE.read(route, "/route"))
        _set(self, "cards", _read_cards(cards))

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, "route": self.route, "cards": dict(self.cards)}


@dataclass(frozen=True, slots=True, init=False)
class PayTunnel(EuropeAction):
    """Pay the extra cards that a tunnel costs, and claim it."""

    cards: Payment

    type = "pay_tunnel"
    _fields = Fields({"cards": _CARDS})
    _example: ClassVar = {"type": type, "cards": {"locomotive": 1}}

    def __init__(self, cards: Mapping[str, int] | Payment) -> None:
        _set(self, "cards", _read_cards(cards))

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, "cards": dict(self.cards)}


@dataclass(frozen=True, slots=True)
class AbandonTunnel(EuropeAction):
    """Give up a tunnel that costs extra. `failed_tunnel` says whether the payment is lost."""

    type = "abandon_tunnel"
    _example: ClassVar = {"type": type}


@dataclass(frozen=True, slots=True)
class DrawTickets(EuropeAction):
    """Draw tickets from the pile. A single one is kept at once."""

    type = "draw_tickets"
    _example: ClassVar = {"type": type}


@dataclass(frozen=True, slots=True, init=False)
class BuildStation(EuropeAction):
    """Build a station in a city that has none, for 1, 2, then 3 cards."""

    city: str
    cards: Payment

    type = "build_station"
    _fields = Fields({"city": _CITY, "cards": _CARDS})
    _example: ClassVar = {"type": type, "city": "roma", "cards": {"blue": 1}}

    def __init__(self, city: str, cards: Mapping[str, int] | Payment) -> None:
        _set(self, "city", _CITY.read(city, "/city"))
        _set(self, "cards", _read_cards(cards))

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, "city": self.city, "cards": dict(self.cards)}


@dataclass(frozen=True, slots=True)
class Pass(EuropeAction):
    """Do nothing. Allowed only when nothing else is."""

    type = "pass"
    _example: ClassVar = {"type": type}


KINDS: tuple[type[EuropeAction], ...] = (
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
FORMS = ActionForms(*KINDS)
