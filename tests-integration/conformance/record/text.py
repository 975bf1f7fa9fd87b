"""What other languages' habits do to text and numbers."""

from hashlib import sha256

from signalbox_rules import to_json
from signalbox_sdk._conformance.boards import board_of
from signalbox_sdk._conformance.compare.europe import COLORS

from .making import body, case, move, reached

SEEDS = {
    "spaces": ("outer and doubled spaces", "  two  spaces "),
    "line-ends": ("tabs and line ends", "\tone\r\ntwo\n"),
    "unseen": ("a byte-order mark and other unseen characters", "\ufeff\u00a0a\u200b\u00adb\u2028"),
    "controls": ("a NUL and other controls", "a\x00b\x01\x1b\x7f\x85"),
    "letter-case": ("both letter cases", "MiXed Straße İı ΟΔΟΣ"),
    "unicode-forms": (
        "composed, decomposed and wide letters",
        "\u00e9 e\u0301 \ufb01 \uff21 \u212b",
    ),
    "latin-1": ("letters that Latin-1 has", "Zürich ÿ"),
    "beyond-16-bits": ("characters beyond 16 bits", "\U0001f682\U00020bb7\U0010ffff"),
    "longest": ("128 characters", "0123456789abcdef" * 7 + "0123456789abcdeF"),
    "longest-beyond-16-bits": (
        "128 characters of four bytes each",
        "\U0001f687" * 127 + "\U0001f682",
    ),
    "zero": ("the one digit 0", "0"),
    "leading-zeros": ("leading zeros", "007"),
    "many-digits": ("more digits than 64 bits hold", "123456789012345678901234567891"),
    "past-32-bits": ("the digits of a number past 32 bits", "4294967297"),
    "like-a-number": ("the look of a number", "+1.50e3"),
    "like-hex": ("the look of hexadecimal bytes", "00FF" * 16),
    "like-null": ("the look of a missing value", "null"),
    "like-a-date": ("the look of a date", "2026-01-02T03:04:05.000+00:00"),
    "only-a-space": ("nothing but a space", " "),
    "slashes": ("slashes and dots", "/a//b/../c/"),
    "escapes": ("quotes, backslashes and markup", "\"a\\nb\\u0041' <&amp;> %41+"),
    "placeholders": (
        "the placeholders of templates",
        "{label}{i}{index}{0} %s %d $& $1 $$ ${seed}",
    ),
}
# Found by search. Two keys agree in so many bytes, and the later item has the smaller.
CLOSE_KEYS = {
    "europe": ("close-001162711", "trains", 4),
    "london": ("close-010405448", "round/2", 3),
}
AWKWARD_SEED = " Se\u0301\u00e9d/\U0001f682\n"

BIG = (2**31, 2**32, 2**53, 2**64)
NO_IDS = ("", "constructor", "__proto__", "null", "0")


def text_cases(ruleset):
    deal, requests = {"london": (_london, _london_requests), "europe": (_europe, _europe_requests)}[
        ruleset
    ]
    for name, (holds, seed) in SEEDS.items():
        yield deal(f"seed-{name}", f"a seed with {holds} is hashed as its UTF-8 bytes", seed, 0)
    seed, label, size = CLOSE_KEYS[ruleset]
    rule = f"a shuffle compares whole keys, of which two here agree in their first {8 * size} bits"
    yield deal("close-keys", rule, seed, _place_of_close_keys(ruleset, seed, label, size))
    yield from requests()
    if ruleset == "europe":
        yield _reshuffle()


def _place_of_close_keys(ruleset, seed, label, size):
    cards = [color for color in COLORS for _ in range(12)] + ["locomotive"] * 14
    cards = cards if ruleset == "europe" else board_of("london")["cards"]
    keys = [(sha256(f"{seed}/{label}/{i}".encode()).digest(), i) for i in range(len(cards))]
    keys.sort()
    place = next(at for at in range(len(keys) - 1) if keys[at][0][:size] == keys[at + 1][0][:size])
    first, second = keys[place][1], keys[place + 1][1]
    assert first > second and cards[first] != cards[second]
    return place


def _london(name, rule, seed, place):
    game = body("london", 1, seed, options={"objectives": True, "powers": True})
    position, moves = reached(game), []
    while position.to_act and (place or position.view()["round"] == 1):
        moves.append(move(0, "pass"))
        position = position.apply(**moves[-1])
    return case(name, rule, game, moves, [None])


def _europe(name, rule, seed, place):
    # With no hands, the top of the deck lies face up.
    assert place < 4
    return case(name, rule, body("europe", 2, seed, options={"starting_cards": 0}), viewers=[0, 1])


def _reshuffle():
    """The whole deal is pinned, so the seed decides only the shuffle of the discards."""
    tickets = board_of("europe")["tickets"]
    setup = {
        "train_cards": [*COLORS * 12, *["locomotive"] * 14],
        "tickets": [ticket["id"] for ticket in tickets if not ticket["long"]],
        "long_tickets": [ticket["id"] for ticket in tickets if ticket["long"]],
    }
    game = body("europe", 5, AWKWARD_SEED, options={"starting_cards": 8}, setup=setup)
    position, moves = reached(game), []
    while position.view()["deck_size"] or position.view()["discard_size"]:
        seat = position.to_act[0]
        legal = to_json(position.legal_actions(seat))
        first_turn = 1 <= position.view()["turn"] <= 5
        moves.append({"seat": seat, "action": legal[-1 - seat if first_turn else 0]})
        position = position.apply(**moves[-1])
    rule = "the discards are shuffled by the seed's own bytes too"
    made = case("seed-for-the-discards", rule, game | {"actions": moves[:-5]}, moves[-5:])
    assert made["steps"][0]["effects"][0] == {"type": "deck_shuffled", "deck_size": 5}
    return made


def _all(code, made):
    """The case, whose every step must have this verdict."""
    odd = [step for step in made["steps"] if step.get("refused") != code]
    assert not odd, odd
    return made


def _no_game(name, rule, game):
    about = f"Recorded from the engine: {rule}."
    return {
        "name": name,
        "description": about,
        "game": game,
        "refused": "invalid_request",
        "steps": [],
    }


def _london_requests():
    powers = {"blue": "circle", "purple": "joker", "pink": "switch", "green": "double_section"}
    setup = {"pencils": ["blue", "purple", "pink", "green"], "powers": powers}
    game = body("london", 1, "example", options={"powers": True}, setup=setup)
    start, end = "F8", "G7"

    def naming(ids):
        for name in ids:
            yield move(0, "draw", **{"from": name, "to": end})
            yield move(0, "draw", **{"from": start, "to": name})
            yield move(0, "circle", station=name)

    near = (
        "F08",
        "F8X",
        "F80",
        "F 8",
        "8F",
        "F8.0",
        "F+8",
        "F\uff18",
        "G70",
        "F264",
        "K1",
        "A0",
        "A11",
    )
    rule = "a station's id is matched whole, and is never read as a place or a number"
    yield _all("unknown_station", case("ids", rule, game, naming([*near, *NO_IDS])))
    wrong = [*naming([58, None, True, [start], {"id": start}])]
    wrong += [move(0, kind) for kind in ("constructor", "", 0, None)]
    draw = {"from": start, "to": end}
    wrong += [move(0, "draw", **draw, power=name) for name in ("", "constructor", 0, False)]
    rule = "a value of the wrong type is malformed, and is never converted"
    yield _all("invalid_request", case("types", rule, game, wrong))
    typed = [
        move(0, "draw", **{"from": "\tf8\r\n", "to": " g7"}, power=None),
        move(0, "circle", station="g7 "),
    ]
    rule = "an event has ids trimmed and in upper case, and a null power is none"
    yield _all(None, case("normal-form", rule, game, typed, [0]))
    for name, value in {"text": "false", "number": 1}.items():
        game = body("london", 1, "example", options={"powers": value})
        yield _no_game(f"option-as-{name}", "an option is true or false, and nothing else", game)


def _europe_requests():
    own = ["berlin-roma", "essen-kyiv", "paris-wien"]
    setup = {"train_cards": ["red", "red", "red", "locomotive"], "tickets": own}
    opening = body("europe", 2, "example", options={"starting_cards": 4}, setup=setup)
    offered = [ticket["id"] for ticket in reached(opening).view(1)["offered_tickets"]]
    kept = [move(0, "keep_tickets", tickets=own), move(1, "keep_tickets", tickets=offered)]
    game = opening | {"actions": kept}

    def claim(cards, route="budapest-wien-1"):
        return move(0, "claim_route", route=route, cards=cards)

    def station(cards, city="wien"):
        return move(0, "build_station", city=city, cards=cards)

    counts = [256 + 1, 65536 + 1, 1_000_000]
    paid = [pay({"red": count}) for count in counts for pay in (claim, station)]
    paid += [claim({"red": 1, "locomotive": count}) for count in (256, 65536)]
    rule = "a count up to 1,000,000 is for the rules to refuse, and does not wrap"
    yield _all("wrong_payment", case("large-counts", rule, game, paid))

    counts = [1_000_001, *(big + 1 for big in BIG), 1 - 2**32]
    wrong = [pay({"red": count}) for count in counts for pay in (claim, station)]
    wrong += [claim({"red": 1, "blue": big}) for big in BIG]
    wrong += [move(0, "take_card", slot=slot) for slot in (256, 65536, *BIG, -(2**32))]
    rule = "a count or slot out of range is malformed, and does not wrap at 8, 16, 32 or 64 bits"
    yield _all("invalid_request", case("numbers-out-of-range", rule, game, wrong))

    wrong = [claim({"red": count}) for count in ("1", True, 1.5, [1])]
    wrong += [claim({"red": 1, name: 0}) for name in ("constructor", "__proto__", "")]
    wrong += [move(0, "take_card", slot=slot) for slot in ("0", None, False, 0.5, [0])]
    wrong += [claim({"red": 1}, 20), station({"red": 1}, None), claim(["red"]), claim("red")]
    wrong += [move(0, kind) for kind in ("constructor", "", 0, None)]
    rule = "a value of the wrong type is malformed, and is never converted"
    yield _all("invalid_request", case("types", rule, game, wrong))

    near = (
        "budapest-wien-01",
        "budapest-wien-3",
        "wien-budapest-1",
        "budapest wien 1",
        "berlin-wien-1",
    )
    rule = "a route's id is matched whole, and is never taken apart"
    unknown = [claim({"red": 1}, name) for name in (*near, "budapest–wien-1", *NO_IDS)]
    yield _all("unknown_route", case("route-ids", rule, game, unknown))
    near = ("münchen", "mu\u0308nchen", "wie", "wienx", "wi en", "\uff57ien", "w\u0131en")
    rule = "a city's id is matched whole, with no accent taken off"
    unknown = [station({"red": 1}, name) for name in (*near, *NO_IDS)]
    yield _all("unknown_city", case("city-ids", rule, game, unknown))

    strays = (
        ["Zurich-Wien", "amsterdam-wilno"],
        ["kyiv-sochi", " roma-smyrna"],
        ["ticket-9", "ticket-10"],
        ["9", "10"],
        ["ab-c", "a-z"],
        ["écija", "zamora"],
        ["constructor", own[0]],
    )
    keeps = [move(0, "keep_tickets", tickets=ids[::way]) for ids in strays for way in (1, -1)]
    rule = (
        "of several stray tickets, the first by code point is named, after trimming and lower case"
    )
    yield _all("ticket_not_offered", case("order-of-ids", rule, opening, keeps))
    twice = [[own[0], own[0].upper()], [own[0], own[1], f" {own[0]}"], [own[0], 1], own[0]]
    keeps = [move(0, "keep_tickets", tickets=ids) for ids in twice]
    rule = "a ticket that is repeated in another spelling, or is no text, is malformed"
    yield _all("invalid_request", case("repeated-tickets", rule, opening, keeps))

    typed = [
        move(0, "keep_tickets", tickets=["PARIS-WIEN", "\tberlin-roma\n", "Essen-Kyiv"]),
        kept[1],
        claim({"RED": 1, "Blue": 0}, "BUDAPEST-WIEN-1\r\n"),
        move(1, "draw_tickets"),
        station({"Locomotive": 1, "red": 0}, " ZURICH"),
    ]
    rule = "an event has ids and colours trimmed and in lower case, and no count of 0"
    yield _all(None, case("normal-form", rule, opening, typed, [0]))

    for name, value in {"past-32-bits": 2**32 + 24, "as-text": "24", "as-a-fraction": 24.5}.items():
        game = body("europe", 2, "example", options={"trains": value})
        yield _no_game(f"option-{name}", "an option is a whole number within its range", game)
