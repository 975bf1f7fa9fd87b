"""A bot that plans all its trains, and plays the action that leaves it the best plan."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ..._kernel.actions import Action
from .._actions import (
    AbandonTunnel,
    BuildStation,
    ClaimRoute,
    DrawCard,
    DrawTickets,
    KeepTickets,
    PayTunnel,
    TakeCard,
)
from .._board import Route, Ticket
from .._cards import CARDS, LOCOMOTIVE, Payment, colors_in, to_payment
from .._network import joins
from .._shapes import Card, TunnelAttempt, View
from .chances import best_of, next_card, tunnel_outcomes
from .effort import Counts
from .last_turn import LastTurn
from .outlook import EuropeBot, Outlook
from .planner import Planner
from .plans import Budget, Plan, Valuer
from .rivals import ONE_MORE_TURN, Horizon
from .weights import Weights

_AIMLESS = -1000.0  # the value of an action that is not worth judging
_PLANS_FOR_AN_ACTION = 4
_ROUTES_DUE_BEFORE_TICKETS = 2
_CLOSING_TURNS = 3


class ExpertBot(EuropeBot):
    weights = Weights()

    def _values(self, view: View, actions: Sequence[Action]) -> list[float]:
        valuer = Valuer(Outlook(self._board, view), self.weights)
        appraisal = LastTurn(valuer) if valuer.outlook.is_last_turn else _Appraisal(valuer)
        return list(map(appraisal.value, actions))


class SkilledBot(ExpertBot):
    """Plans its own routes as the expert does, and does not watch its rivals or hurry them."""

    weights = Weights(path_stake=0, contested=0, block=0, rival_turn=2)


def _plus(hand: Counts, cards: Iterable[tuple[Card, int]]) -> Counts:
    more = dict(cards)
    return tuple([count + more.get(card, 0) for card, count in zip(CARDS, hand, strict=True)])


def _minus(hand: Counts, cards: Payment) -> Counts:
    return _plus(hand, [(card, -count) for card, count in cards])


class _Appraisal:
    """Each value is the worth of the best plan once this turn is over."""

    def __init__(self, valuer: Valuer) -> None:
        self._valuer, self._outlook, self._view = valuer, valuer.outlook, valuer.outlook.view
        self._board, self._rivals = valuer.outlook.board, valuer.rivals
        self._hand = self._hand_at_start = tuple(self._outlook.hand.values())
        if self._view["phase"] == "tunnel":
            self._hand_at_start = _plus(self._hand, self._tunnel["cards"].items())
        self._planner = Planner(valuer, self._hand_at_start)
        self._after_claim: dict[Route, list[Budget]] = {}
        self._worths: dict[Counts, float] = {}

    def value(self, action: Action) -> float:
        match action:
            case BuildStation():
                return self._station(action.city, action.cards)
            case ClaimRoute():
                return self._attempt(self._board.routes[action.route], action.cards)
            case TakeCard():
                return self._pick(action.slot)
            case DrawCard():
                return self._pick(None)
            case KeepTickets():
                return self._keep([self._board.tickets[ticket] for ticket in action.tickets])
            case DrawTickets():
                return self._draw_tickets()
            case PayTunnel():
                return self._pay_tunnel(action.cards)
            case AbandonTunnel():
                return self._failed_tunnel(self._hand)
        return self._holding(self._hand)

    @property
    def _tunnel(self) -> TunnelAttempt:
        assert self._view["tunnel"] is not None
        return self._view["tunnel"]

    @cached_property
    def _plans(self) -> list[Plan]:
        return self._planner.plans(self._outlook.unjoined)

    @cached_property
    def _budgets(self) -> list[Budget]:
        return [self._valuer.budget(plan) for plan in self._plans]

    def _best(self, budgets: list[Budget], hand: Counts, horizon: Horizon) -> float:
        return max(self._valuer.worth(budget, hand, horizon) for budget in budgets)

    def _holding(self, hand: Counts) -> float:
        """The worth of ending the turn with this hand and nothing built."""
        if hand not in self._worths:
            self._worths[hand] = self._best(self._budgets, hand, self._rivals.horizon)
        return self._worths[hand]

    @cached_property
    def _gains(self) -> dict[Card | None, float]:
        """What one more card of each colour adds, and under None a blind one."""
        now = self._holding(self._hand)
        gains: dict[Card | None, float] = {
            card: self._holding(_plus(self._hand, [(card, 1)])) - now for card in CARDS
        }
        blind = sum(chance * gains[card] for card, chance in next_card(self._outlook).items())
        return gains | {None: blind + self._valuer.weights.blind_draw}

    def _pick(self, slot: int | None) -> float:
        face_up = self._view["face_up"]
        card = None if slot is None else face_up[slot]
        value = self._holding(self._hand) + self._gains[card]
        if self._view["phase"] != "turn" or card == LOCOMOTIVE:
            return value
        seconds = [c for s, c in enumerate(face_up) if s != slot and c not in (None, LOCOMOTIVE)]
        # Of two picks that add up to the same, the better goes first.
        return value + max(self._gains[c] for c in (None, *seconds)) + self._gains[card] / 100

    def _attempt(self, route: Route, cards: Payment) -> float:
        wasteful = self._wastes_locomotives(cards, colors_in(cards), route.locomotives)
        if wasteful or not self._has_purpose(route):
            return _AIMLESS + route.points - dict(cards).get(LOCOMOTIVE, 0)
        hand = _minus(self._hand, cards)
        if not route.tunnel:
            return self._claim(route, hand)
        value = 0.0
        for chance, extra in tunnel_outcomes(self._outlook, cards):
            if extra is None:
                value += chance * self._failed_tunnel(hand)
            else:
                value += chance * self._claim(route, _minus(hand, extra))
        return value

    def _pay_tunnel(self, cards: Payment) -> float:
        if self._wastes_locomotives(cards, colors_in(to_payment(self._tunnel["cards"]))):
            return _AIMLESS
        return self._claim(self._board.routes[self._tunnel["route"]], _minus(self._hand, cards))

    def _failed_tunnel(self, hand: Counts) -> float:
        kept = self._view["options"]["failed_tunnel"] == "keep_cards"
        return self._holding(self._hand_at_start if kept else hand)

    @cached_property
    def _planned(self) -> set[int]:
        """The ends of every planned route, so that either track of a double route counts."""
        return {route.ends for plan in self._plans for route in plan.core + plan.extras}

    def _has_purpose(self, route: Route) -> bool:
        return (
            route.ends in self._planned
            or self._rivals.block_value(route) > 0
            or self._starts_last_round(route)
            or self._rivals.horizon.turns < _CLOSING_TURNS
        )

    def _wastes_locomotives(self, cards: Payment, colors: Iterable[Card], needed: int = 0) -> bool:
        """Whether a card of these colours stays in hand while a locomotive stands in for it."""
        paid = dict(cards)
        unused = any(self._outlook.hand[color] > paid.get(color, 0) for color in colors)
        return unused and paid.get(LOCOMOTIVE, 0) > needed

    def _starts_last_round(self, route: Route) -> bool:
        return self._outlook.trains - route.length <= self._view["options"]["last_round_trains"]

    def _claim(self, route: Route, hand: Counts) -> float:
        if route not in self._after_claim:
            self._after_claim[route] = self._budgets_after(route)
        horizon = ONE_MORE_TURN if self._starts_last_round(route) else self._rivals.horizon
        return self._best(self._after_claim[route], hand, horizon) + self._rivals.block_value(route)

    def _budgets_after(self, route: Route) -> list[Budget]:
        plans = [plan.on_track(route) for plan in self._plans]
        served = [plan for plan in plans if route in plan.core or route in plan.extras]
        others = [plan for plan in plans if plan not in served]
        alone = self._planner.plan_for([route], self._outlook.unjoined)
        tried = [*served[:_PLANS_FOR_AN_ACTION], *others[:1], *others[-1:], alone]
        budgets = [self._valuer.budget(plan, claim=route) for plan in tried]
        return [budget for budget in budgets if budget.spare_trains >= 0]

    @cached_property
    def _after_station(self) -> dict[str, list[Budget]]:
        budgets: dict[str, list[Budget]] = {}
        for plan in self._plans:
            for city in plan.stations:
                budgets.setdefault(city, []).append(self._valuer.budget(plan, station=city))
        return budgets

    def _station(self, city: str, cards: Payment) -> float:
        if city not in self._after_station:
            return _AIMLESS - 100
        budgets = self._after_station[city][:_PLANS_FOR_AN_ACTION]
        return self._best(budgets, _minus(self._hand, cards), self._rivals.horizon)

    def _keep(self, kept: list[Ticket]) -> float:
        joined = [ticket for ticket in kept if joins(self._outlook.networks, ticket.ends)]
        unjoined = [ticket for ticket in kept if ticket not in joined]
        best = self._planner.plans(self._outlook.unjoined + unjoined, thorough=False)[0]
        # A plan counts its tickets twice: once for the points and once for the penalty avoided.
        settled = sum(t.points for t in joined) - sum(t.points for t in unjoined)
        return self._planner.worth(best) + settled

    def _draw_tickets(self) -> float:
        bare = next(plan for plan in self._plans if not plan.extras)
        if len(bare.core) > _ROUTES_DUE_BEFORE_TICKETS or bare.stations:
            return _AIMLESS - 200
        gains = [
            self._planner.ticket_gain(ticket, bare, self._plans[0])
            for ticket in self._board.tickets.values()
            if not ticket.long and ticket not in self._outlook.tickets
        ]
        drawn = min(self._view["options"]["tickets_drawn"], self._view["ticket_pile_size"])
        # The other tickets drawn are kept if they pay, but compete for the same trains.
        others = (drawn - 1) * sum(max(0, gain) for gain in gains) / len(gains) / 3
        gain = best_of(gains, drawn) + others + self._valuer.weights.ticket_draw
        return self._holding(self._hand) + gain
