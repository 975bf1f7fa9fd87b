"""What can be played."""

from functools import cache
from hashlib import sha256
from typing import Any

import orjson
from flask import Response

from signalbox_rules import Ruleset, get_ruleset, new_game, ruleset_ids

from ...problems import Problem
from ..call import Call
from ..operation import Routes
from ..replies import JSON, unless_known

route = Routes("Rulesets")


@route("GET", "/v1/rulesets", {200: "RulesetList", 304: {}})
def list_rulesets(call: Call) -> Response:
    """List the rulesets"""
    return _reply(None)


@route("GET", "/v1/rulesets/{ruleset_id}", {200: "Ruleset", 304: {}}, errors=("not_found",))
def read_ruleset(call: Call, ruleset_id: str) -> Response:
    """Get a ruleset

    With its `board`: all that is needed to draw it.
    """
    if ruleset_id not in ruleset_ids():
        raise Problem("not_found", f"The rulesets are {' and '.join(ruleset_ids())}.")
    return _reply(ruleset_id)


def _reply(ruleset_id: str | None) -> Response:
    data, tag = _render(ruleset_id)
    return unless_known(tag, JSON, [("Cache-Control", "no-cache")], lambda: data)


@cache
def _render(ruleset_id: str | None) -> tuple[bytes, str]:
    if ruleset_id is None:
        data = orjson.dumps({"rulesets": [_summary(get_ruleset(id)) for id in ruleset_ids()]})
    else:
        rules = get_ruleset(ruleset_id)
        details = {"refusals": rules.refusals(), "board": rules.board()}
        data = orjson.dumps(_summary(rules) | details)
    return data, sha256(data).hexdigest()[:16]


def _summary(rules: Ruleset) -> dict[str, Any]:
    return {
        "id": rules.id,
        "name": rules.name,
        "rules_version": rules.rules_version,
        "min_seats": rules.min_seats,
        "max_seats": rules.max_seats,
        "bots": rules.bots,
        "options": rules.schemas()[f"{rules.id.title()}OptionsRequest"],
        "default_options": new_game(rules.id).options,
    }
