"""Digests of all that seeded games show. It uses only the names that release 0.1.0 had.

`traces.json` is what that release printed, and is never made again from later code:

    mkdir old && git archive ad2c1d4 rules-core/src | tar -x -C old
    PYTHONPATH=old/rules-core/src python rules-core/tests/traces.py > rules-core/tests/traces.json
"""

import json
from collections import defaultdict
from hashlib import sha256
from random import Random

from signalbox_rules import IllegalAction, new_game, to_json
from signalbox_rules.bots import make_bot

EXTRAS = {"objectives": True, "powers": True}
SHORT = {"preset": "published", "trains": 10, "starting_cards": 8, "last_round_trains": 0}

# name -> ruleset, seats, options, and the bot that makes some of the moves.
GAMES = {
    f"{ruleset}-{number}": (ruleset, *game)
    for ruleset, games in {
        "london": [
            (1, {}, "expert"),
            (1, EXTRAS, "greedy"),
            (2, EXTRAS, "expert"),
            (3, {"objectives": True}, "random"),
            (4, {"powers": True}, "greedy"),
            (4, EXTRAS, "random"),
        ],
        "europe": [
            (2, {}, "expert"),
            (2, {"preset": "published"}, "greedy"),
            (3, SHORT, "expert"),
            (4, {"tickets_drawn": 2}, "greedy"),
            (5, {"preset": "published"}, "random"),
            (5, {"starting_cards": 0, "trains": 12}, "random"),
        ],
    }.items()
    for number, game in enumerate(games)
}
STRAYS = {
    "london": [
        {"type": "draw", "from": "Z9", "to": "D2"},
        {"type": "draw", "from": "D3", "to": "J10"},
    ],
    "europe": [
        {"type": "claim_route", "route": "nowhere", "cards": {}},
        {"type": "build_station", "city": "nowhere", "cards": {}},
        {"type": "keep_tickets", "tickets": []},
        {"type": "pass"},
    ],
}


def near_misses(random, listed, seen, ruleset):
    """Actions listed earlier, and those listed now with one field from an earlier one."""
    tried = [random.choice(STRAYS[ruleset]), *random.choices(seen, k=4)]
    for action in random.choices(listed, k=4):
        other = random.choice(seen)
        field = random.choice(sorted(other))
        alike = other["type"] == action["type"]
        tried.append(action | {field: other[field]} if alike else other)
    return tried


def code(game, seat, action):
    try:
        game.apply(seat, action)
    except IllegalAction as refusal:
        return refusal.code
    return None


def trace(name):
    ruleset, seats, options, bot_name = GAMES[name]
    random, bot = Random(name), make_bot(ruleset, bot_name, 7)
    game, seen, digests = new_game(ruleset, seats, name, options), [], defaultdict(sha256)

    def note(part, value):
        # The one option that 0.1.0 lacks. It must be 0, or it stays in the text.
        text = json.dumps(value, sort_keys=True).replace('"first_seat": 0, ', "")
        digests[part].update(text.encode())

    while True:
        note("turns", [game.to_act, game.turn_id, game.scores])
        note("events", game.last_event)
        note("views", [game.view(seat) for seat in (None, *range(seats))])
        note("results", game.result)
        # Later releases may add `extras`, which 0.1.0 passes over.
        note("snapshots", {k: v for k, v in game.snapshot().items() if k != "extras"})
        if not game.to_act:
            note("refusals", code(game, 0, {"type": "pass"}))
            return {part: digest.hexdigest()[:16] for part, digest in digests.items()}
        seat = random.choice(game.to_act)
        actions = game.legal_actions(seat)
        note("legal_actions", listed := to_json(actions))
        seen += random.choices(listed, k=4)
        note("refusals", [code(game, seat, a) for a in near_misses(random, listed, seen, ruleset)])
        note("refusals", code(game, random.randrange(seats), listed[0]))
        if random.random() < 0.25:
            action = bot.choose(game.view(seat), actions)
            note("bots", to_json(action))
        else:
            kind = random.choice(sorted({action.type for action in actions}))
            action = random.choice([action for action in actions if action.type == kind])
        game = game.apply(seat, action)


if __name__ == "__main__":
    print("{\n" + ",\n".join(f' "{name}": {json.dumps(trace(name))}' for name in GAMES) + "\n}")
