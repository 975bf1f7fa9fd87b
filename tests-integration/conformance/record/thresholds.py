"""Targets that are passed by far, and reached by each of the ways that count."""

from collections import Counter
from itertools import pairwise
from random import Random

from signalbox_rules import to_json
from signalbox_sdk._conformance.compare.europe import COLORS

from .london_sheets import TRAITS, any_taste, climb, long_deal, play_on
from .making import body, case, cover, cut, history, numbered, reached, whole
from .misses import LONDON, ROUTES, STATIONS, WILD

TARGETS = {objective["id"]: objective["target"] for objective in LONDON["objectives"]}
RULES = {
    "objective": "an objective counts over the whole sheet, and scores 10 at or past its target",
    "tourists": "every visit past the tenth is counted, and the points stay at 25",
    "rating": "ratings stop at 1 and 6, however far the rated total lies beyond them",
    "interchanges": "each station on 2, 3 or 4 lines scores, however many there are",
    "line": "a line scores all its districts, stations and crossings, however many",
    "last-round": "the last round starts at the option's trains or any fewer, after any claim",
    "locomotives": "three, four or five locomotives are replaced, at most three times in a row",
    "payment": "locomotives may pay for any part of a route, a ferry, a tunnel or a station",
    "piles": "hands, tickets, shuffles and passes are counted in full, however many there are",
    "double-routes": "with four or five seats, another seat may claim the second track",
    "total": "a total may lie far below 0",
}
LONGEST_LEAD_IN = 420


def london_threshold_cases():
    dice, pool, names = Random("thresholds"), [], list(TARGETS)
    for game, position in _london_games(dice):
        lines, score = position.view()["sheets"][0]["lines"], position.result["scores"][0]
        general, ways = _scoring(lines, score), _objectives(lines, score)
        for pair in pairwise([*names, names[0]]):
            features = general | {("objective", name, way) for name in pair for way in ways[name]}
            rated = score["total"] - 10 * game["options"]["powers"] - 10
            rated += 10 * sum("met" in ways[name] for name in pair)
            features.add(("rating", rated // 15 if rated < 15 or rated > 150 else None))
            pool.append((features, 1, (game, list(pair))))
    cases = []
    for (game, pair), new in cover(pool):
        game = game | {"options": game["options"] | {"objectives": True}}
        game["setup"] = game["setup"] | {"objectives": pair}
        topic = next(topic for topic in RULES if any(feature[0] == topic for feature in new))
        cases.append(case(topic, RULES[topic], game, viewers=[0]))
    return numbered(cases)


def _london_games(dice):
    def measure(name):
        def goal(position):
            sheet = position.view()["sheets"][0]
            return _measures(sheet["lines"], sheet["score"])[name]

        return goal

    goals = [
        ("eight_interchanges", {"shared": 30}),
        ("all_districts", {"new district": 8}),
        ("all_tourist_sites", {"tourist": 30, "new district": 2}),
        ("all_center_stations", {"center": 30}),
        ("six_thames_crossings", {"thames": 60}),
        ("visits", {"tourist": 60}),
        ("four_lines", {"crowded": 40, "shared": 10}),
        (
            "total",
            {
                "tourist": 4,
                "thames": 6,
                "shared": 8,
                "crowded": 20,
                "new district": 3,
                "same district": 5,
            },
        ),
        ("max_stations", {"same district": 60, "center": 4}),
    ]
    plain = dict.fromkeys(TRAITS, 1) | {"pass": 0.001}
    for name, taste in goals * 2:
        yield from climb(long_deal(dice, 1, powers=True), measure(name), plain | taste, dice, 200)
    for number in range(300):
        taste = any_taste(dice) | {"pass": dice.choice([0.01, 1, 10, 100, 10_000])}
        yield play_on(long_deal(dice, 1, powers=number % 2 == 0), taste, dice)
    for _ in range(6):
        taste = plain | {"tourist": 1000, "toward sites": 20}
        yield from climb(long_deal(dice, 1, powers=True), measure("visits"), taste, dice, 500)


def _measures(lines, score):
    visits = Counter(station for line in lines for station in line["stations"])
    stations = [STATIONS[name] for name in visits]
    return {
        "eight_interchanges": sum(count > 1 for count in visits.values()),
        "all_districts": len({station["district"] for station in stations}),
        "all_tourist_sites": sum(station["tourist"] for station in stations),
        "all_center_stations": sum(station["district"] == "center" for station in stations),
        "six_thames_crossings": sum(line["thames_crossings"] for line in score["lines"]),
        "visits": score["tourist_visits"],
        "four_lines": score["interchanges"]["four_lines"],
        "max_stations": max(line["max_stations"] for line in score["lines"]),
        "total": score["total"],
    }


def _scoring(lines, score):
    found = {("tourists", max(score["tourist_visits"], 10))}
    found |= {("interchanges", name, count // 2) for name, count in score["interchanges"].items()}
    parts = ("districts", "max_stations", "thames_crossings")
    return found | {("line", part, line[part]) for line in score["lines"] for part in parts}


def _objectives(lines, score):
    """For each objective, its progress, and the wrong counts that would give another verdict."""
    two, three, four = score["interchanges"].values()
    every = [STATIONS[station] for line in lines for station in line["stations"]]
    crossings = [line["thames_crossings"] for line in score["lines"]]
    miscounts = {
        "eight_interchanges": [
            two,
            two + three,
            two + four,
            three + four,
            two + 2 * three + 3 * four,
        ],
        "all_districts": [sum(line["districts"] for line in score["lines"])],
        "all_tourist_sites": [score["tourist_visits"]],
        "all_center_stations": [sum(station["district"] == "center" for station in every)],
        "six_thames_crossings": [max(crossings), sum(min(count, 2) for count in crossings)],
    }
    arrivals = [line | {"stations": line["stations"][1:]} for line in lines]
    partial = [_measures(some, score) for some in (arrivals, lines[:-1], lines[1:])]
    ways = {}
    for name, target in TARGETS.items():
        progress = _measures(lines, score)[name]
        met, counts = progress >= target, miscounts[name] + [each[name] for each in partial]
        ways[name] = {"met" if met else "missed", ("progress", max(progress, target - 2))}
        ways[name] |= {("count", i, met, count >= target) for i, count in enumerate(counts)}
    return ways


def europe_threshold_cases(games):
    dice, pool = Random("thresholds"), []
    for game in [*map(whole, games), *(_full_of_locomotives(dice, n) for n in range(150))]:
        game, shuffles = cut(game, LONGEST_LEAD_IN), 0
        positions = list(history(game))
        for count, (before, after) in enumerate(pairwise(positions)):
            shuffles += sum(e["type"] == "deck_shuffled" for e in after.last_event["effects"])
            features = _step(before, after, shuffles)
            if count == 0:
                top = game.get("setup", {}).get("train_cards", [])[
                    before.seats * before.options["starting_cards"] :
                ]
                features.add(("locomotives", "dealt", top[:5].count(WILD)))
            pool.append((features, count + 30, (game, count)))
    cases = []
    for (game, count), new in cover(pool):
        topic, last = min(feature[0] for feature in new), game["actions"][count]
        cases.append(case(topic, RULES[topic], cut(game, count), [last], [last["seat"]]))
    return numbered(cases)


def _full_of_locomotives(dice, number):
    """A short game that spends locomotives freely, and has few trains."""
    cards = [WILD] * 14 + list(COLORS) * dice.choice([1, 2, 4]) + [dice.choice(COLORS)] * 6
    dice.shuffle(cards)
    options = {
        "trains": 10,
        "starting_cards": dice.choice([0, 0, 3, 8]),
        "last_round_trains": number % 6,
    }
    game = body("europe", 2, f"locomotives-{number}", options=options, setup={"train_cards": cards})
    position, actions = reached(game), []

    def appeal(action):
        route = ROUTES.get(action.get("route"))
        if route:
            return (
                route["length"] ** 3 * (1 + 9 * bool(route["tunnel"] or route["locomotives"])) / 300
            )
        return {"build_station": 0.01, "draw_tickets": 0.01, "draw_card": 4}.get(action["type"], 1)

    while position.to_act:
        seat = position.to_act[0]
        legal = to_json(position.legal_actions(seat))
        actions.append({"seat": seat, "action": dice.choices(legal, list(map(appeal, legal)))[0]})
        position = position.apply(**actions[-1])
    return game | {"actions": actions}


def _step(before, after, shuffles):
    event = after.last_event
    seat, action, effects = event["seat"], event["action"], event["effects"]
    was, state, kind = before.view(), after.view(), action["type"]
    own, types = state["seats"][seat], [effect["type"] for effect in effects]
    found = {
        ("piles", "cards", own["cards"] // 25),
        ("piles", "tickets", own["tickets"] // 12),
        ("piles", "passes", state["passes"], after.seats),
    }
    if "deck_shuffled" in types:
        found.add(("piles", "shuffles", min(shuffles, 12) // 4))
    if kind == "draw_tickets":
        found.add(("piles", "drawn", effects[0]["count"], state["options"]["tickets_drawn"]))
    face_up, replaced = list(was["face_up"]), []
    for effect in effects:
        if effect["type"] in ("card_taken", "slot_filled"):
            face_up[effect["slot"]] = effect["card"]
        elif effect["type"] == "face_up_replaced":
            replaced.append(face_up.count(WILD))
            face_up = list(effect["face_up"])
    found |= {
        ("locomotives", min(n, 1), count, kind == "take_card") for n, count in enumerate(replaced)
    }
    if replaced:
        found.add(
            ("locomotives", "times", len(replaced), max(face_up.count(WILD), 2), was["phase"])
        )
    if "cards" in action:
        route, wild = ROUTES.get(action.get("route"), {}), action["cards"].get(WILD, 0)
        count = sum(action["cards"].values())
        share = "all" if wild == count else min(wild - route.get("locomotives", 0), 2)
        found.add(
            ("payment", kind, route.get("locomotives"), count if not route else count > 4, share)
        )
        if route.get("tunnel"):
            turned = state["tunnel"]["turned"]
            found.add(
                ("payment", "extra", state["tunnel"]["extra"], turned.count(WILD), wild == count)
            )
        if route.get("twin") in state["routes"]:
            found.add(("double-routes", after.seats, route["id"][-1]))
    if "last_round_started" in types:
        limit = state["options"]["last_round_trains"]
        found.add(("last-round", limit, own["trains"]))
        found.add(
            ("last-round", kind, "tunnel_cards_turned" in types, min(limit - own["trains"], 2))
        )
        found.add(("last-round", "seats", after.seats, seat == after.seats - 1))
    if after.result:
        found.add(("total", max(min(0, *after.scores) // 64, -3)))
    return found


def marathon(seats, low_on=None):
    """A game that lasts to turn 1,000, by tunnels given up. Turn `low_on` spends 6 trains."""
    options = {
        "trains": 10,
        "last_round_trains": 5,
        "failed_tunnel": "keep_cards",
        "starting_cards": 8,
    }
    for attempt in range(100):
        game = body("europe", seats, f"marathon-{attempt}", options=options, actions=[])
        position = reached(game)
        while position.to_act:
            seat, state = position.to_act[0], position.view()
            if (action := _stall(position, seat, state, low_on)) is None:
                break
            game["actions"].append({"seat": seat, "action": to_json(action)})
            position = position.apply(seat, action)
        if position.view()["turn"] == 1000 and not position.to_act:
            return game
    raise AssertionError("No game lasted.")


def _stall(position, seat, state, low_on):
    legal = position.legal_actions(seat)
    if state["phase"] != "turn":
        return legal[-1 if state["phase"] == "tunnel" else 0]
    claims = [(a, ROUTES[a.route]) for a in legal if a.type == "claim_route"]
    if state["turn"] == low_on:
        return next(
            (a for a, route in claims if route["length"] == 6 and not route["tunnel"]), None
        )
    if state["deck_size"] + state["discard_size"] <= 12:
        tunnels = (action for action, route in claims if route["tunnel"])
        return next(
            (a for a in tunnels if position.apply(seat, a).view()["phase"] == "tunnel"), None
        )
    return legal[0]


def turn_limit_cases():
    for name, rule, low_on in (
        ("cuts-the-last-round", "turn 1,000 ends a last round that is not over", 999),
        ("with-the-last-round", "a last round that ends with turn 1,000 is the game's ending", 998),
    ):
        game = marathon(2, low_on)
        yield case(f"turn-limit-{name}", rule, cut(game, -4), game["actions"][-4:], [None])
