"""Makes a legal game of Europe that ends with given routes, stations and tickets."""

from collections import Counter, deque
from dataclasses import dataclass, field

from signalbox_sdk._conformance.compare.europe import COLORS

from .making import body, move
from .misses import TICKETS, WILD

HAND = 8


@dataclass
class Holding:
    """What a seat ends with, in the order of play. With no tickets given it may get any."""

    routes: list
    stations: list = field(default_factory=list)
    tickets: list = field(default_factory=list)

    @property
    def trains(self):
        return sum(route["length"] for route in self.routes)


class Impossible(Exception):
    """The cards do not reach."""


def ending_with(holdings):
    """The game, or None. One seat needs at least 5 trains, to start the last round."""
    try:
        return _Script(holdings).game()
    except Impossible:
        return None


class _Script:
    """Plays the turns, and writes down the deck that they need. A set stands for any card in it."""

    def __init__(self, holdings):
        self.holdings, self.seats = holdings, range(len(holdings))
        self.supply = Counter(dict.fromkeys(COLORS, 12) | {WILD: 14})
        self.most = max(holding.trains for holding in holdings)
        if self.most < 5:
            raise Impossible
        wanted = {ticket["id"] for holding in holdings for ticket in holding.tickets}
        unwanted = [ticket for name, ticket in TICKETS.items() if name not in wanted]
        self.spare = {
            long: [t["id"] for t in unwanted if t["long"] == long] for long in (False, True)
        }
        self.tickets, self.long_tickets, self.actions = [], [], []
        self.jobs = [deque(self._open(seat)) for seat in self.seats]
        self._plan_purchases()
        self.needs = [deque(card for job in jobs for card in job["cards"]) for jobs in self.jobs]
        self.deck, self.held = [], [0 for _ in self.seats]
        for seat in self.seats:
            self._receive(seat, HAND)
        self.deck += [set(COLORS)] * 5

    def _open(self, seat):
        """Makes the seat's first choice, and gives the tickets that it must draw later."""
        tickets = self.holdings[seat].tickets
        long = [ticket["id"] for ticket in tickets if ticket["long"]]
        regular = [ticket["id"] for ticket in tickets if not ticket["long"]]
        offer = regular[:3] + [self.spare[False].pop() for _ in range(3 - len(regular))]
        self.tickets += offer
        self.long_tickets += long or [self.spare[True].pop()]
        self.actions.append(move(seat, "keep_tickets", tickets=long + regular[:3] or offer[:2]))
        return [{"ticket": name, "cards": []} for name in regular[3:]]

    def _plan_purchases(self):
        claims = [[{"route": route} for route in holding.routes] for holding in self.holdings]
        for job in sorted(
            (j for jobs in claims for j in jobs), key=lambda j: j["route"]["color"] == "gray"
        ):
            route = job["route"]
            job["cards"] = self._cards(route["length"], route["color"], route["locomotives"])
        for seat, holding in enumerate(self.holdings):
            for cost, city in enumerate(holding.stations, 1):
                self.jobs[seat].append({"city": city, "cards": self._cards(cost, "gray", 0)})
            self.jobs[seat] += claims[seat]

    def _cards(self, count, color, wild):
        color = max(COLORS, key=self.supply.get) if color == "gray" else color
        colored = min(count - wild, self.supply[color])
        cards = [color] * colored + [WILD] * (count - colored)
        self.supply.subtract(cards)
        if self.supply[WILD] < 0:
            raise Impossible
        return cards

    def _receive(self, seat, count):
        needs = self.needs[seat]
        self.deck += [needs.popleft() if needs else {*COLORS, WILD} for _ in range(count)]
        self.held[seat] += count

    def _ready(self, seat):
        return self.jobs[seat] and len(self.jobs[seat][0]["cards"]) <= self.held[seat]

    def _turn(self, seat, last_round):
        """Whether it starts the last round, which must leave every rival time to finish."""
        closing = len(self.jobs[seat]) == 1 and self.holdings[seat].trains == self.most
        in_time = all(len(self.jobs[each]) == bool(self._ready(each)) for each in self.seats)
        if self._ready(seat) and (last_round or in_time or not closing):
            self._do(seat, self.jobs[seat].popleft())
            return closing
        if not (self.holdings[seat].tickets or self.needs[seat]) and self.spare[False]:
            self._do(seat, {"ticket": self.spare[False].pop(), "cards": []})
        else:
            self._receive(seat, 2)
            self.actions += [move(seat, "draw_card")] * 2
        return False

    def _do(self, seat, job):
        cards = dict(Counter(job["cards"]))
        self.held[seat] -= len(job["cards"])
        if "ticket" in job:
            self.tickets.append(job["ticket"])
            self.actions.append(move(seat, "draw_tickets"))
        elif "city" in job:
            self.actions.append(move(seat, "build_station", city=job["city"], cards=cards))
        else:
            self.actions.append(move(seat, "claim_route", route=job["route"]["id"], cards=cards))
            self.deck += [set(COLORS) - cards.keys()] * 3 * job["route"]["tunnel"]

    def game(self):
        turn = 0
        while not self._turn(turn % len(self.seats), False):
            turn += 1
        for later in self.seats:
            self._turn((turn + 1 + later) % len(self.seats), True)
        for place in sorted(range(len(self.deck)), key=lambda place: len(self.deck[place])):
            if isinstance(choices := self.deck[place], set):
                self.deck[place] = card = max(sorted(choices), key=self.supply.get)
                self.supply[card] -= 1
        if min(self.supply.values()) < 0:
            raise Impossible
        trains = max(10, self.most)
        options = {
            "trains": trains,
            "last_round_trains": trains - self.most,
            "starting_cards": HAND,
        }
        setup = {
            "train_cards": self.deck,
            "tickets": self.tickets,
            "long_tickets": self.long_tickets,
        }
        return body(
            "europe", len(self.seats), "built", options=options, setup=setup, actions=self.actions
        )
