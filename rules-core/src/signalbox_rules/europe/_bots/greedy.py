"""A bot that builds toward its tickets, one shortest way after another."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..._kernel.actions import Action
from .._actions import (
    BuildStation,
    ClaimRoute,
    DrawCard,
    DrawTickets,
    KeepTickets,
    PayTunnel,
    TakeCard,
)
from .._board import Board, Route, Ticket
from .._cards import COLORS, LOCOMOTIVE, Payment
from .._network import extend, joins, length_of
from .._scoring import best_loans
from .._shapes import Card, View
from .outlook import EuropeBot, Outlook, cheapest_way, exits_of

# Values fall into bands, so that any action of one kind is preferred to all of the next.
NEVER, FILLER, ANY_CARD, WANTED_CARD, SPARE, TICKETS, PLANNED, NOW = range(0, 800, 100)
_TRAINS_FOR_MORE_TICKETS = 15
_TRAINS_FOR_DETOURS = 4
_FULL_HAND = 12


class GreedyBot(EuropeBot):
    """Claims a route that a ticket needs as soon as it can, and otherwise collects the cards."""

    def _values(self, view: View, actions: Sequence[Action]) -> list[float]:
        return list(map(Appraisal(self._board, view).value, actions))


class Appraisal(Outlook):
    worthwhile_length = 4  # of a route that no ticket needs

    def __init__(self, board: Board, view: View) -> None:
        super().__init__(board, view)
        self.exits = exits_of(board, self.own + self.free, lambda route: route.length + 0.5)
        self.plan, _ = self._plan(self.unjoined, self.trains)
        self.wanted = self._cards_for(self.plan)
        self.rescues = self._rescues()

    def _plan(self, tickets: Iterable[Ticket], trains: int) -> tuple[list[Route], float]:
        """Routes for the tickets, dearest first and as far as trains last, and their net points."""
        plan: list[Route] = []
        points = 0.0
        for ticket in sorted(tickets, key=lambda ticket: -ticket.points):
            way = cheapest_way(self.exits, ticket.cities, {*self.own, *plan})
            if way is not None and length_of(plan + way) <= trains:
                plan += way
                points += ticket.points + self.ticket_bonus
            else:
                points -= ticket.points
        return plan, points

    def _cards_for(self, plan: list[Route]) -> Counter[Card]:
        """The cards that the plan takes. A gray route gets the colour with most to spare."""
        wanted: Counter[Card] = Counter()
        for route in sorted(plan, key=lambda route: (route.color == "gray", -route.length)):
            color = max(route.price.colors, key=lambda color: self.hand[color] - wanted[color])
            wanted[color] += route.length - route.locomotives
            wanted[LOCOMOTIVE] += route.locomotives
        return wanted

    def _rescues(self) -> dict[str, int]:
        """The ticket points that a station would save at once, by city."""
        if not self.stations or (self.plan and not self.is_last_turn):
            return {}
        holders = self.view["routes"]
        networks, _ = best_loans(
            self.board, self.networks, self.unjoined, self.station_cities, holders, self.seat
        )
        failing = [ticket for ticket in self.unjoined if not joins(networks, ticket.ends)]
        return {
            city: max(
                sum(t.points for t in failing if joins(extend(networks, route.ends), t.ends))
                for route in rivals
            )
            for city, routes in self.board.routes_at.items()
            if (rivals := [r for r in routes if holders.get(r.id, self.seat) != self.seat])
        }

    def value(self, action: Action) -> float:
        if type(action) is BuildStation:
            gain = 2 * self.rescues.get(action.city, 0) - self.board.rules["unbuilt_station_points"]
            return NOW + gain - self._waste(action.cards) / 10 if gain > 0 else NEVER
        if type(action) is ClaimRoute:
            return self._claim(self.board.routes[action.route], action.cards)
        if type(action) is TakeCard:
            return self._take(self.view["face_up"][action.slot])
        if type(action) is KeepTickets:
            return self._keep([self.board.tickets[ticket] for ticket in action.tickets])
        if type(action) is PayTunnel:
            return NOW - self._waste(action.cards)
        if type(action) is DrawTickets:
            return TICKETS if not self.plan and self._has_time() else NEVER - 1
        return ANY_CARD if type(action) is DrawCard else NEVER

    def _claim(self, route: Route, cards: Payment) -> float:
        risky = route.tunnel and not self._can_pay_more(cards)
        waste = self._waste(cards) + (3 if risky else 0)
        if self.is_last_turn:
            networks = extend(self.networks, route.ends)
            saved = sum(t.points for t in self.unjoined if joins(networks, t.ends))
            return NOW + route.points + 2 * saved - waste / 10
        value = route.points - waste
        if risky and not self._is_crowded():
            return FILLER + value
        if route in self.plan or self.board.routes.get(route.twin or "") in self.plan:
            return PLANNED + value
        worthwhile = route.length >= min(self.worthwhile_length, self.trains) or self._is_crowded()
        return (SPARE if worthwhile and not self.plan else FILLER) + value

    def _take(self, card: Card | None) -> float:
        assert card is not None
        missing = self.wanted[card] - self.hand[card]
        if missing > 0:
            return WANTED_CARD + missing
        return ANY_CARD - (2 if card in COLORS else 1)

    def _keep(self, tickets: list[Ticket]) -> float:
        plan, points = self._plan(self.unjoined + tickets, self.trains - _TRAINS_FOR_DETOURS)
        # Each train needed is a risk, and more so as the end comes near.
        return points - length_of(plan) * (0.75 if self._has_time() else 4)

    def _waste(self, cards: Payment) -> float:
        """What a payment takes from the rest of the plan."""
        return sum(
            count if card == LOCOMOTIVE else max(0, self.wanted[card] - self.hand[card] + count) / 4
            for card, count in cards
        )

    def _can_pay_more(self, cards: Payment) -> bool:
        paid = dict(cards)
        return any(self.hand[card] > paid.get(card, 0) for card in (*paid, LOCOMOTIVE))

    def _is_crowded(self) -> bool:
        return sum(self.hand.values()) >= max(_FULL_HAND, length_of(self.plan) + 4)

    def _has_time(self) -> bool:
        fewest = min(seat["trains"] for seat in self.view["seats"])
        return self.view["turn"] == 0 or fewest >= _TRAINS_FOR_MORE_TICKETS
