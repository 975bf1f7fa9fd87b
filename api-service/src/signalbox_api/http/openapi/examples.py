"""Examples, made by playing each ruleset, so that they cannot go out of date."""

from dataclasses import replace
from typing import Any

import orjson

from signalbox_rules import get_ruleset, ruleset_ids

from ...games.access import Viewer
from ...games.creating import lay_table
from ...games.tokens import Mint
from ...games.views import game_view
from ..fields import load
from ..schemas import CreateGame

_CREATED_AT = 1_798_200_000_000


def examples() -> dict[str, list[Any]]:
    """By the name of their schema."""
    found: dict[str, list[Any]] = {"CreateGame": [], "ActRequest": []}
    for ruleset in ruleset_ids():
        bots = [{"bot": "greedy"}] * (get_ruleset(ruleset).min_seats - 1)
        order = {"ruleset": ruleset, "seats": [{"name": "Ada"}, *bots]}
        table = lay_table(load(CreateGame(), order | {"seed": "example"}), Mint(None)).table
        table.origin = replace(table.origin, id="0f" * 17, created_at=_CREATED_AT)
        game = orjson.loads(orjson.dumps(game_view(table, Viewer(seat=0))))
        found["CreateGame"].append(order)
        found["ActRequest"].append({"action": game["you"]["legal_actions"][0], "decision": 0})
        found[f"{ruleset.title()}Game"] = [game]
        found[f"{ruleset.title()}View"] = [game["state"]]
    return found
