"""Positions for tests. They are written as snapshots, whose format never changes."""

from collections import Counter, defaultdict

import pytest

from signalbox_rules import IllegalAction, get_ruleset, load_game, new_game, to_json

NAMES = {
    "w": "white",
    "p": "pink",
    "r": "red",
    "o": "orange",
    "y": "yellow",
    "g": "green",
    "b": "blue",
    "k": "black",
    "L": "locomotive",
}
WHOLE_DECK = Counter("wproygbk" * 12 + "L" * 14)
BOARD = get_ruleset("europe").board()
ROUTES = {route["id"]: route for route in BOARD["routes"]}
TICKETS = {ticket["id"]: ticket for ticket in BOARD["tickets"]}
REGULAR = [name for name, ticket in TICKETS.items() if not ticket["long"]]
LONG = [name for name, ticket in TICKETS.items() if ticket["long"]]
CITIES = [city["id"] for city in BOARD["cities"]]

DRAW = {"type": "draw_card"}
DRAW_TICKETS = {"type": "draw_tickets"}
ABANDON = {"type": "abandon_tunnel"}
PASS = {"type": "pass"}


def named(letters):
    return [NAMES.get(letter) for letter in letters]


def counted(letters):
    return dict(Counter(named(letters)))


def take(slot):
    return {"type": "take_card", "slot": slot}


def claim(route, letters):
    return {"type": "claim_route", "route": route, "cards": counted(letters)}


def pay(letters):
    return {"type": "pay_tunnel", "cards": counted(letters)}


def station(city, letters):
    return {"type": "build_station", "city": city, "cards": counted(letters)}


def keep(*tickets):
    return {"type": "keep_tickets", "tickets": list(tickets)}


def position(
    *hands,
    seats=2,
    face_up="wproy",
    deck="",
    discards="",
    rest="deck",
    routes=(),
    stations=(),
    tickets=(),
    pile=None,
    turn=1,
    turns_left=None,
    **options,
):
    """A game at the start of a turn, by default seat 0's.

    Hands, routes, stations and tickets are given seat by seat. The cards that are not named go
    under the deck or, with `rest="hand"`, to the last seat.
    """
    snapshot = new_game("europe", seats, "position", options).snapshot()
    hands = [*hands, *[""] * (seats - len(hands))]
    tickets = [*tickets, *[[]] * (seats - len(tickets))]
    unnamed = "".join((WHOLE_DECK - Counter("".join(hands) + face_up + deck + discards)).elements())
    if rest == "deck":
        deck += unnamed
    else:
        hands[-1] += unnamed
    held = [ticket for own in tickets for ticket in own]
    snapshot["state"] |= {
        "phase": "turn",
        "turn": turn,
        "turns_left": turns_left,
        "face_up": face_up,
        "deck": deck,
        "discards": discards,
        "routes": {route: seat for seat, own in enumerate(routes) for route in own},
        "stations": {city: seat for seat, own in enumerate(stations) for city in own},
        "ticket_pile": [t for t in REGULAR if t not in held] if pile is None else pile,
        "players": [
            {"hand": hand, "tickets": list(own), "offered": []}
            for hand, own in zip(hands, tickets, strict=True)
        ],
    }
    return load_game(snapshot)


def final_result(**table):
    """The result of a game that ends with these routes, stations and tickets."""
    return play(position(turn=1000, **{"preset": "published"} | table), DRAW, DRAW).result


def play(game, *actions):
    for action in actions:
        game = game.apply(game.to_act[0], action)
    return game


def refusal(game, action, seat=None):
    with pytest.raises(IllegalAction) as raised:
        game.apply(game.to_act[0] if seat is None else seat, action)
    return raised.value


def legal(game, kind=None, **fields):
    """The legal actions of the first seat to act, as JSON, perhaps only some."""
    wanted = fields | ({"type": kind} if kind else {})
    actions = to_json(game.legal_actions(game.to_act[0]))
    return [action for action in actions if wanted.items() <= action.items()]


def effects(game, kind):
    return [effect for effect in game.last_event["effects"] if effect["type"] == kind]


def random_play(game, random):
    """Yield every position to the end. Types of action are equally likely, so all get played."""
    yield game
    while game.to_act:
        seat = random.choice(game.to_act)
        by_type = defaultdict(list)
        for action in game.legal_actions(seat):
            by_type[action.type].append(action)
        assert by_type, "A seat that is to act has no legal action."
        game = game.apply(seat, random.choice(random.choice(list(by_type.values()))))
        yield game


def with_other_secrets(game, viewer, random):
    """The game with another seed, and all that the viewer cannot see dealt again."""
    snapshot = game.snapshot()
    state = snapshot["state"]
    others = [player for seat, player in enumerate(state["players"]) if seat != viewer]
    cards = list(state["deck"] + "".join(player["hand"] for player in others))
    random.shuffle(cards)
    own = [] if viewer is None else [state["players"][viewer]]
    seen = [ticket for player in own for ticket in player["tickets"] + player["offered"]]
    regular = [ticket for ticket in REGULAR if ticket not in seen]
    state["ticket_pile"] = random.sample(regular, len(state["ticket_pile"]))
    tickets = [ticket for ticket in TICKETS if ticket not in seen + state["ticket_pile"]]
    random.shuffle(tickets)
    for player in others:
        player["hand"] = "".join(cards.pop() for _ in player["hand"])
        for field in ("tickets", "offered"):
            player[field] = [tickets.pop() for _ in player[field]]
    state |= {"deck": "".join(cards), "seed": "another"}
    return load_game(snapshot)
