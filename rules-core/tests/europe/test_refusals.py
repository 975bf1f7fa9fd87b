"""The params of each refusal, and its English."""

import pytest

from europe.helpers import (
    DRAW,
    DRAW_TICKETS,
    PASS,
    claim,
    keep,
    pay,
    play,
    position,
    refusal,
    station,
    take,
)
from signalbox_rules import get_ruleset, new_game

BARE = position("", face_up="-----", rest="hand")
TUNNEL = play(position("bb", deck="bLw"), claim("munchen-venezia", "bb"))
TRACK = {"route": "dieppe-london-1", "name": "Dieppe–London", "twin": "dieppe-london-2"}


def bill(purpose, route, city, name, cards, color, locomotives, short):
    cost = {"cards": cards, "color": color, "locomotives": locomotives}
    return {"purpose": purpose, "route": route, "city": city, "name": name, "cost": cost} | {
        "short": short,
        "short_locomotives": min(short, locomotives),
    }


CASES = [
    (
        TUNNEL,
        DRAW,
        "wrong_phase",
        {"phase": "tunnel", "allowed": ["abandon_tunnel"]},
        "You cannot do that now. You must abandon the tunnel.",
    ),
    (
        position(),
        claim("?", "r"),
        "unknown_route",
        {"route": "?", "suggestions": []},
        'The board has no route "?".',
    ),
    (
        position(),
        station("Kobenhaven", "r"),
        "unknown_city",
        {"city": "kobenhaven", "suggestions": ["kobenhavn"]},
        'The board has no city "kobenhaven". Did you mean kobenhavn?',
    ),
    (new_game("europe"), keep("z", "a"), "ticket_not_offered", {"ticket": "a"}, '"a" is not one'),
    (new_game("europe"), keep(), "too_few_tickets", {"minimum": 2}, "at least 2 tickets."),
    (position(pile=[]), DRAW_TICKETS, "no_tickets_left", {}, "no tickets left to draw."),
    (BARE, DRAW, "deck_empty", {"allowed": ["draw_tickets"]}, "You must draw tickets."),
    (
        BARE,
        take(0),
        "slot_empty",
        {"slot": 0, "allowed": ["draw_tickets"]},
        "There is no face-up card in that place. You must draw tickets.",
    ),
    (
        play(position(face_up="wLroy"), DRAW),
        take(1),
        "locomotive_second_pick",
        {"slot": 1},
        "only be the first card",
    ),
    (
        position(routes=[[], ["dieppe-london-1"]]),
        claim("dieppe-london-1", "LL"),
        "route_taken",
        TRACK | {"holder": 1, "own": False},
        "Another player holds this track of Dieppe–London.",
    ),
    (
        position(routes=[["dieppe-london-2"]]),
        claim("dieppe-london-1", "LL"),
        "double_route_closed",
        TRACK | {"holder": 0, "own": True},
        "You hold the other track of Dieppe–London",
    ),
    (
        position(routes=[["petrograd-stockholm"]], trains=10),
        claim("berlin-wien", "ggg"),
        "not_enough_trains",
        {"route": "berlin-wien", "name": "Berlin–Wien", "length": 3, "trains": 2},
        "Berlin–Wien needs 3 trains and you have 2.",
    ),
    (
        position(stations=[["wien", "roma", "riga"]]),
        station("paris", "r"),
        "no_stations_left",
        {"stations": 3},
        "all 3 of your stations.",
    ),
    (
        position(stations=[[], ["zurich"]]),
        station("zurich", "r"),
        "city_has_station",
        {"city": "zurich", "name": "Zürich", "holder": 1},
        "Zürich already has a station.",
    ),
    (
        position("r"),
        station("wien", "rr"),
        "wrong_payment",
        bill("station", None, "wien", "Wien", 1, "gray", 0, short=0),
        "Your next station costs 1 card of any colour (locomotives are wild).",
    ),
    (
        play(position("LL", deck="bLw"), claim("munchen-venezia", "LL")),
        pay("b"),
        "wrong_payment",
        bill("tunnel", "munchen-venezia", None, "München–Venezia", 1, "locomotive", 1, short=1),
        "The tunnel's extra cost is 1 locomotive: you paid with locomotives alone, so only those "
        "count and pay. You are 1 locomotive short.",
    ),
    (
        position("rLL"),
        claim("marseille-pamplona", "rrrr"),
        "cards_not_in_hand",
        bill("route", "marseille-pamplona", None, "Marseille–Pamplona", 4, "red", 0, short=1)
        | {"missing": {"red": 3}},
        "4 red cards (locomotives are wild). Counting your locomotives, you are 1 card short.",
    ),
    (
        position("rbbbL"),
        claim("budapest-kyiv", "rrrrrr"),
        "cards_not_in_hand",
        bill("route", "budapest-kyiv", None, "Budapest–Kyiv", 6, "gray", 0, short=2)
        | {"missing": {"red": 5}},
        "Budapest–Kyiv costs 6 cards of any one colour",
    ),
    (
        position("rrrr"),
        claim("amsterdam-london", "LL"),
        "cards_not_in_hand",
        bill("route", "amsterdam-london", None, "Amsterdam–London", 2, "gray", 2, short=2)
        | {"missing": {"locomotive": 2}},
        "Amsterdam–London costs 2 locomotives. You are 2 locomotives short.",
    ),
    (
        position("gg"),
        claim("athina-smyrna", ""),
        "wrong_payment",
        bill("route", "athina-smyrna", None, "Athína–Smyrna", 2, "gray", 1, short=1),
        "with at least 1 locomotive among them. You are 1 locomotive short.",
    ),
    (
        position(),
        claim("athina-smyrna", ""),
        "wrong_payment",
        bill("route", "athina-smyrna", None, "Athína–Smyrna", 2, "gray", 1, short=2),
        "You are 2 cards short, 1 locomotive included.",
    ),
    (
        position(),
        PASS,
        "pass_not_allowed",
        {"allowed": ["draw_card", "take_card", "draw_tickets"]},
        "You can draw a card from the deck, take a face-up card or draw tickets.",
    ),
]


@pytest.mark.parametrize(("game", "action", "code", "params", "words"), CASES)
def test_a_refusal_has_its_facts_and_says_them(game, action, code, params, words):
    error = refusal(game, action)
    assert (error.code, error.params) == (code, params)
    assert words in error.detail


def test_every_code_has_a_case():
    codes = {"game_over", "not_your_turn", *(case[2] for case in CASES)}
    assert codes == set(get_ruleset("europe").refusals())


@pytest.mark.parametrize(
    ("action", "first"),
    [
        (station("München", "g"), ["munchen"]),
        (station("Munich", "g"), ["munchen"]),
        (station("København", "g"), ["kobenhavn"]),
        (station("BUCUREȘTI", "g"), ["bucuresti"]),
        (claim("wien-berlin", "ggg"), ["berlin-wien"]),
        (claim("Zürich – München", "yy"), ["munchen-zurich"]),
        (claim("berlin_wien", "ggg"), ["berlin-wien"]),
        (claim("berlin-wien-1", "ggg"), ["berlin-wien"]),
        (claim("dieppe-london", "gL"), ["dieppe-london-1", "dieppe-london-2"]),
        (claim("london-dieppe", "gL"), ["dieppe-london-1", "dieppe-london-2"]),
        (claim("london-dieppe-2", "gL"), ["dieppe-london-2", "dieppe-london-1"]),
    ],
)
def test_the_id_that_was_meant_is_suggested_first(action, first):
    error = refusal(position(), action)
    assert error.params["suggestions"][: len(first)] == first
    assert first[0] in error.detail
