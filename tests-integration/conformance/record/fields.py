"""The names of the contract's fields, read off the reference's replies."""

import json
from collections import defaultdict

from conformance.reference import answerer
from signalbox_sdk._conformance.cases import SUITE
from signalbox_sdk._conformance.compare.europe import CARDS
from signalbox_sdk._conformance.compare.search import policies
from signalbox_sdk._conformance.engine import EngineReferee
from signalbox_sdk._conformance.play import play

MAPS = ("routes", "stations", "powers")
# What a port may choose for itself. An event's effects are expected under their own name.
FREE = {
    # A field that joins this table would fail users' `exact` cases, which were written without it.
    # So `first_seat` and the params of the profile `progress` have cases of their own.
    "options": {"first_seat"},
    "params": {"suggestions", "between", "short_locomotives"},
    "scores": {"path"},
    "borrowed_routes": {"city", "route"},
    "event": {"effects"},
}


def contract_fields(ruleset):
    known, answer = defaultdict(set), answerer()

    def note(name, value):
        if isinstance(value, list):
            for item in value:
                note(name, item)
        elif isinstance(value, dict) and name not in MAPS and not value.keys() <= set(CARDS):
            known[name] |= value.keys() - FREE.get(name, set())
            for key, item in value.items():
                note(key, item)

    def exchange(request):
        line = answer(request)
        reply = json.loads(line)
        for name in ("state", "result", "event", "private_effects", "params"):
            note(name, reply.get(name))
        return line

    referee = EngineReferee(exchange)
    for path in sorted((SUITE / ruleset).glob("*.json")):
        for case in json.loads(path.read_text("utf-8")):
            play(case, referee)
    for policy in policies([ruleset], "fields", 10):
        match = referee.start(policy.game)
        for move in policy.moves(match):
            match.apply(move["seat"], move["action"])
    return {name: sorted(fields) for name, fields in sorted(known.items())}
