"""Wrong moves for a position, each with every cause that would refuse it, in the docs' order.

The causes are worked out here from the view and the board. A cause is a refusal's code, with a
detail after a colon.
"""

from dataclasses import dataclass
from math import dist

from signalbox_sdk._conformance.boards import board_of
from signalbox_sdk._conformance.compare.europe import COLORS

from .making import move

LONDON, EUROPE = board_of("london"), board_of("europe")
STATIONS = {station["id"]: station for station in LONDON["stations"]}
PLACES = {frozenset(row["stations"]): index for index, row in enumerate(LONDON["sections"])}
BESIDE = {a: [b for b in STATIONS if frozenset((a, b)) in PLACES] for a in STATIONS}
POWERS = [power["id"] for power in LONDON["powers"]]
ROUTES = {route["id"]: route for route in EUROPE["routes"]}
CITIES = [city["id"] for city in EUROPE["cities"]]
TICKETS = {ticket["id"]: ticket for ticket in EUROPE["tickets"]}
WILD = "locomotive"
PHASES = {
    "opening": ["keep_tickets"],
    "tickets": ["keep_tickets"],
    "turn": ["draw_card", "take_card", "claim_route", "draw_tickets", "build_station", "pass"],
    "second_pick": ["draw_card", "take_card"],
    "tunnel": ["pay_tunnel", "abandon_tunnel"],
}


@dataclass(frozen=True)
class Miss:
    move: dict
    causes: tuple
    marks: frozenset  # Where a param could name one of several things, how they lie.

    @property
    def code(self):
        return self.causes[0].partition(":")[0]

    @property
    def kind(self):
        action = self.move["action"]
        return self.causes[0], action["type"], action.get("power")


def misses(position, seat, dice, good=None):
    """`good` is a legal action, which some of the misses resemble."""
    state, found = position.view(seat), []
    judge = (_London if position.ruleset == "london" else _Europe)(state, position, dice)
    turn = [] if seat in position.to_act else ["not_your_turn" if position.to_act else "game_over"]
    for action in judge.attempts(good):
        causes, marks = judge.causes(action)
        if causes := (*turn, *causes):
            marks = frozenset() if turn else frozenset(marks)
            found.append(Miss({"seat": seat, "action": action}, causes, marks))
    dice.shuffle(found)
    malformed = Miss(move(seat, **judge.MALFORMED), ("invalid_request", *turn), frozenset())
    return [*found, malformed]


def _holding(**causes):
    return [cause.replace("__", ":") for cause, holds in causes.items() if holds]


def _place(station):
    return STATIONS[station]["x"], STATIONS[station]["y"]


def _cross(first, second):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    a, b, c, d = map(_place, (*first, *second))
    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


CROSSING = {place: {other for other in PLACES if _cross(place, other)} for place in PLACES}


class _London:
    MALFORMED = {"kind": "draw", "from": "F4"}  # noqa: RUF012

    def __init__(self, state, position, dice):
        self.state, self.dice = state, dice
        self.sheet = state["sheets"][state["seat"]]
        self.line = self.sheet["lines"][-1]
        self.ask = state["ask"] or {"symbol": "any", "switch": False}
        self.drawn = {
            frozenset(section.values()): (number, line["color"], section["from"], section["to"])
            for number, line in enumerate(self.sheet["lines"])
            for section in line["sections"]
        }

    def attempts(self, good):
        choice, line = self.dice.choice, self.line
        reached, anywhere = line["stations"] or line["ends"], list(STATIONS)
        pairs = [
            (a, b) for a in (reached if self.ask["switch"] else line["ends"]) for b in BESIDE[a]
        ]
        yield from ({"type": "draw", "from": a, "to": b} for a, b in pairs)
        pairs = self.dice.sample(pairs, min(4, len(pairs)))
        for start in (choice(reached), choice(reached), choice(anywhere), "K1"):
            pairs += [(start, choice(BESIDE.get(start, anywhere))), (start, choice(anywhere))]
        pairs += [
            (choice(reached), "D5"),
            (choice(anywhere), "A0"),
            ("K1", "A0"),
            (reached[0],) * 2,
        ]
        if good and good["type"] == "draw":
            pairs += [(good["from"], good["to"]), (good["to"], good["from"])]
        for start, end in pairs:
            for power in dict.fromkeys([None, line["power"], choice(POWERS)]):
                yield {"type": "draw", "from": start, "to": end} | (
                    {"power": power} if power else {}
                )
        for station in (choice(reached), choice(anywhere), "K1"):
            yield {"type": "circle", "station": station}
        yield {"type": "pass"}

    def causes(self, action):
        if action["type"] == "pass":
            return [], []
        if action["type"] == "circle":
            station, reached = action["station"], self.line["stations"]
            causes = _holding(unknown_station=station not in STATIONS) + self._power(
                "circle", False
            )
            causes += _holding(not_on_line=station not in reached)
            return causes, [("empty", not reached), ("sorted", reached == sorted(reached))]
        start, end, power = action["from"], action["to"], action.get("power")
        causes = _holding(
            unknown_station__from=start not in STATIONS, unknown_station__to=end not in STATIONS
        )
        causes += self._power(power, True) if power else []
        causes += self._drawing(start, end, power)
        if power in ("joker", "switch"):
            fault = "wrong_symbol" if power == "joker" else "wrong_start"
            needed = any(cause.startswith(fault) for cause in self._drawing(start, end, None))
            causes += _holding(power_not_needed=not needed)
        marks = [("when", self.ask["switch"], self.sheet["second_section"] is not None)]
        if causes[:1] == ["section_crosses"]:
            marks += self._crossings(start, end)
        elif causes[:1] == ["power_unavailable:too_early"]:
            marks.append((self.state["turn"], len(self.state["flipped"])))
        elif causes and causes[0].startswith("wrong_start"):
            ends, reached = self.line["ends"], self.line["stations"]
            opens = self.ask["switch"] or power == "switch"
            marks.append((opens, ends == reached, ends == sorted(ends), min(len(ends), 3)))
        return causes, marks

    def _power(self, power, on_a_draw):
        own = self.line["power"]
        return _holding(
            power_unavailable__powers_off=own is None,
            power_unavailable__second_section=self.sheet["second_section"],
            power_unavailable__other_pencil=own not in (None, power),
            power_unavailable__already_used=self.line["power_used"],
            power_unavailable__not_a_section=power == "circle" and on_a_draw,
            power_unavailable__too_early=power == "switch" and self.state["turn"] < 3,
        )

    def _drawing(self, start, end, power):
        reached, place = self.line["stations"], frozenset((start, end))
        branches = reached and (self.ask["switch"] or power == "switch")
        wrong_start = start not in (reached if branches else self.line["ends"])
        asked = "any" if power == "joker" else self.sheet["second_section"] or self.ask["symbol"]
        symbol = STATIONS.get(end, {"symbol": "central"})["symbol"]
        return _holding(
            wrong_start__empty=wrong_start and not reached,
            wrong_start__middle=wrong_start and start in reached,
            wrong_start__elsewhere=wrong_start and reached and start not in reached,
            no_such_section=place not in PLACES,
            wrong_symbol=asked != "any" and symbol not in (asked, "central"),
            station_revisited=end in reached,
            section_taken=place in self.drawn,
            section_crosses=not CROSSING.get(place, set()).isdisjoint(self.drawn),
        )

    def _crossings(self, start, end):
        """Each other order in which a port might look, if it would find another section first."""
        crossing = CROSSING[frozenset((start, end))]
        crossed = [drawn for place, drawn in self.drawn.items() if place in crossing]

        def middle(drawn):
            return [sum(pair) / 2 for pair in zip(*map(_place, drawn[2:]), strict=True)]

        orders = {
            "drawn": crossed.index,
            "round": lambda drawn: drawn[0],
            "within a line": lambda drawn: (drawn[0], -crossed.index(drawn)),
            "own line": lambda drawn: drawn[1] != self.line["color"],
            "colour": lambda drawn: LONDON["colors"].index(drawn[1]),
            "colour's name": lambda drawn: drawn[1],
            "board": lambda drawn: PLACES[frozenset(drawn[2:])],
            "ids": lambda drawn: sorted(drawn[2:]),
            "near": lambda drawn: dist(middle(drawn), _place(start)),
        }
        marks = [("crossed", len(crossed)), ("forwards", crossed[0][2] < crossed[0][3])]
        return marks + [
            (name, pick.__name__)
            for name, key in orders.items()
            for pick in (min, max)
            if pick(crossed, key=key) != crossed[0]
        ]


class _Europe:
    MALFORMED = {"kind": "take_card", "slot": 5}  # noqa: RUF012

    def __init__(self, state, position, dice):
        self.state, self.dice, self.seat = state, dice, state["seat"]
        self.hand, self.own = state["hand"], state["seats"][self.seat]
        self.allowed = frozenset(action.type for action in position.legal_actions(self.seat))
        self.offered = [ticket["id"] for ticket in state["offered_tickets"]]

    def attempts(self, good):
        state, choice = self.state, self.dice.choice
        yield from (
            {"type": kind} for kind in ("draw_card", "draw_tickets", "pass", "abandon_tunnel")
        )
        yield from ({"type": "take_card", "slot": slot} for slot in range(5))
        held, good = sorted(state["routes"]), good or {}
        groups = [held, held, [ROUTES[name]["twin"] for name in held if ROUTES[name]["twin"]]] * 2
        groups += [
            [name for name in ROUTES if ROUTES[name][x]] for x in ("tunnel", "locomotives", "id")
        ]
        groups += [["petrograd-stockholm", "budapest-kyiv"], ["oslo-wien"]]
        routes = [choice(group) for group in groups if group]
        routes += [good["route"].lower()] if "route" in good else []
        for route in routes if state["phase"] == "turn" else self.dice.sample(routes, 3):
            for cards in self._payments(self._cost({"route": route})):
                yield {"type": "claim_route", "route": route, "cards": cards}
        for city in (
            choice(CITIES),
            choice(sorted(state["stations"]) or CITIES),
            good.get("city", "oslo"),
        ):
            for cards in self._payments(self._cost({"city": city})):
                yield {"type": "build_station", "city": city, "cards": cards}
        for _ in range(3 if state["phase"] == "tunnel" else 1):
            yield from ({"type": "pay_tunnel", "cards": c} for c in self._payments(self._cost({})))
        strays = self.dice.sample([name for name in TICKETS if name not in self.offered], 3)
        kept = [ticket["id"] for ticket in state["tickets"]][:1]
        some = self.offered[:2]
        for ids in (
            [],
            some[:1],
            strays[:1],
            strays,
            [*some, strays[0]],
            [*some, *kept],
            ["oslo-wien", strays[1]],
        ):
            yield {"type": "keep_tickets", "tickets": ids}

    def _cost(self, action):
        """The number of cards, their colour and the fewest locomotives."""
        if route := ROUTES.get(action.get("route")):
            return route["length"], route["color"], route["locomotives"]
        if "city" in action:
            return min(3, 4 - self.own["stations"]), "gray", 0
        if "route" in action or self.state["phase"] != "tunnel":
            return 2, "gray", 0
        tunnel = self.state["tunnel"]
        return tunnel["extra"], next((c for c in tunnel["cards"] if c != WILD), WILD), 0

    def _payments(self, cost):
        count, color, wild = cost
        choice = self.dice.choice
        held = [card for card in COLORS if card in self.hand] or COLORS
        right = choice(choice([held, COLORS])) if color == "gray" else color
        other = choice([card for card in choice([held, COLORS]) if card != right] or COLORS)
        mixed = self.dice.randint(wild, count)
        ways = [
            [right] * (count - wild) + [WILD] * wild,
            [right] * (count - mixed) + [WILD] * mixed,
            [right] * count,
            [right] * (count + 1),
            [right] * (count - 1),
            [other] * (count - wild) + [WILD] * wild,
            [right] * (count - 1) + [other],
        ]
        for cards in [ways[0], *self.dice.sample(ways[1:], 3)]:
            yield {card: cards.count(card) for card in cards}

    def causes(self, action):
        state, kind = self.state, action["type"]
        in_phase = kind in PHASES.get(state["phase"], ())
        causes = _holding(wrong_phase=not in_phase)
        marks = [("when", state["phase"], state["deck_size"] + state["discard_size"] == 0)]
        if kind == "keep_tickets":
            strays = [name for name in action["tickets"] if name not in self.offered]
            fewest = 2 if state["phase"] == "opening" else 1
            causes += _holding(
                ticket_not_offered=strays, too_few_tickets=len(action["tickets"]) < fewest
            )
            own = any(ticket["id"] in strays for ticket in state["tickets"])
            first = strays and (strays.index(min(strays)), min(strays) in TICKETS)
            marks.append((len(strays), own, first or None))
        elif kind == "pass" and len(self.allowed) == 1:
            marks.append(("only", *self.allowed))
        elif kind == "take_card":
            card = state["face_up"][action["slot"]]
            second = card == WILD and state["phase"] != "turn"
            causes += _holding(slot_empty=card is None, locomotive_second_pick=second)
        elif "cards" in action:
            causes += self._site(action)
            faults, more = self._payment(action["cards"], self._cost(action))
            marks += [] if causes else more
            causes += faults
        causes += _holding(
            no_tickets_left=kind == "draw_tickets" and not state["ticket_pile_size"],
            deck_empty=kind == "draw_card" and state["deck_size"] + state["discard_size"] == 0,
            pass_not_allowed=kind == "pass" and kind not in self.allowed,
        )
        return causes, marks

    def _site(self, action):
        state, seat = self.state, self.seat
        if "city" in action:
            holder = state["stations"].get(action["city"])
            return _holding(
                unknown_city=action["city"] not in CITIES,
                no_stations_left=not self.own["stations"],
                city_has_station__own=holder == seat,
                city_has_station__rivals=holder not in (None, seat),
            )
        if (route := ROUTES.get(action.get("route"))) is None:
            return _holding(unknown_route="route" in action)
        holder, twin = state["routes"].get(route["id"]), state["routes"].get(route["twin"])
        return _holding(
            route_taken__own=holder == seat,
            route_taken__rivals=holder not in (None, seat),
            double_route_closed__own=twin == seat,
            double_route_closed__rivals=twin not in (None, seat) and len(state["seats"]) < 4,
            not_enough_trains=self.own["trains"] < route["length"],
        )

    def _payment(self, cards, cost):
        count, color, wild = cost
        colors = [card for card in cards if card != WILD]
        lacking = [card for card in cards if cards[card] > self.hand.get(card, 0)]
        faults = _holding(
            wrong_payment__too_many=sum(cards.values()) > count,
            wrong_payment__too_few=sum(cards.values()) < count,
            wrong_payment__two_colours=len(colors) > 1,
            wrong_payment__colour=color != "gray" and any(card != color for card in colors),
            wrong_payment__ferry=cards.get(WILD, 0) < wild,
            cards_not_in_hand=lacking,
        )
        # What `short` and `missing` depend on.
        usable = [card for card in COLORS if color in ("gray", card)]
        best, wilds = max([0, *(self.hand.get(card, 0) for card in usable)]), self.hand.get(WILD, 0)
        price = color if color in ("gray", WILD) else "colour", wild
        return faults, [
            (
                "short",
                price,
                min(best, count - wild) + wilds >= count,
                best > count - wild,
                wilds > 0,
            ),
            ("missing", len(lacking), any(card in self.hand for card in lacking)),
        ]
