"""On the seat's last turn, an action is worth what it adds to the final score."""

from ..._kernel.actions import Action
from .._actions import BuildStation, ClaimRoute, DrawTickets, KeepTickets, PayTunnel
from .._board import Route
from .._network import extend, joins, length_of, longest_path
from .._scoring import best_loans
from .chances import tunnel_outcomes
from .plans import Valuer


class LastTurn:
    def __init__(self, valuer: Valuer) -> None:
        self._valuer, self._outlook = valuer, valuer.outlook
        self._board = valuer.outlook.board
        self._scores: dict[tuple[Route | None, str | None], float] = {}

    def value(self, action: Action) -> float:
        match action:
            case BuildStation():
                unbuilt = self._board.rules["unbuilt_station_points"]
                return self._score(city=action.city) - unbuilt - self._score()
            case ClaimRoute():
                route = self._board.routes[action.route]
                gain = route.points + self._score(route) - self._score()
                if route.tunnel:
                    outcomes = tunnel_outcomes(self._outlook, action.cards)
                    gain *= sum(chance for chance, extra in outcomes if extra is not None)
                return gain
            case PayTunnel():
                return 1
            case KeepTickets():
                tickets = [self._board.tickets[ticket] for ticket in action.tickets]
                networks = self._outlook.networks
                return sum(t.points if joins(networks, t.ends) else -t.points for t in tickets)
            case DrawTickets():
                return -1
        return 0

    def _score(self, route: Route | None = None, city: str | None = None) -> float:
        """The worth of the tickets and the longest path, perhaps with one more route or station."""
        if (route, city) not in self._scores:
            outlook = self._outlook
            networks, _ = best_loans(
                self._board,
                extend(outlook.networks, route.ends) if route else outlook.networks,
                outlook.unjoined,
                [*outlook.station_cities, city] if city else outlook.station_cities,
                outlook.view["routes"],
                outlook.seat,
            )
            joined = [t for t in outlook.unjoined if joins(networks, t.ends)]
            saved = sum(2 * ticket.points + outlook.ticket_bonus for ticket in joined)
            path = longest_path([*outlook.own, route]) if route else self._valuer.path
            # Half a train more, because a tie earns the bonus too.
            self._scores[route, city] = saved + self._valuer.path_worth(length_of(path) + 0.5, 0)
        return self._scores[route, city]
