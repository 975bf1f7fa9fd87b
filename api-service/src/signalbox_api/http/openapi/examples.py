"""Examples, made by playing each ruleset, so that they cannot go out of date."""

from dataclasses import replace
from functools import cache
from typing import Any

import orjson

from signalbox_rules import get_ruleset, ruleset_ids

from ...games.access import Viewer
from ...games.creating import build_table
from ...games.tokens import Mint
from ...games.views import game_view
from ...model.table import Table
from ..fields import load
from ..schemas import CreateGame

EXAMPLE_ID = "0f" * 17  # docs_page/start.js puts a real id in its place.
_CREATED_AT = 1_798_200_000_000
_BODIES: dict[str, Any] = {
    "JoinRequest": {"invite": "The invite of a game with an open seat", "name": "Bo"},
    "BotRequest": {"bot": "greedy"},
    "RenameRequest": {"name": "Ada L."},
    "TokenRequest": {"keep_others": True},
    "TimeRequest": {"add_seconds": 60},
    "ForgetRequest": {"external_id": "user-17"},
}


def by_ruleset(name: str) -> dict[str, Any]:
    """For a request's body: its examples by name, if it has one for each ruleset."""
    if name not in ("CreateGame", "ActRequest", "PreviewRequest"):
        return {}
    pairs = zip(ruleset_ids(), examples()[name], strict=True)
    return {"examples": {ruleset: {"value": value} for ruleset, value in pairs}}


@cache
def examples() -> dict[str, list[Any]]:
    """By the name of their schema."""
    found: dict[str, list[Any]] = {"CreateGame": [], "ActRequest": [], "PreviewRequest": []}
    found |= {name: [body] for name, body in _BODIES.items()}
    for ruleset in ruleset_ids():
        rules = get_ruleset(ruleset)
        bots = [{"bot": rules.stand_in_bot}] * (rules.min_seats - 1)
        order = {
            "ruleset": ruleset,
            "seats": [{"name": "Ada"}, *bots],
            "seed": "example",
            "turn_seconds": 86_400,
            "hints": True,
            "takebacks": True,
        }
        built = build_table(load(CreateGame(), order), Mint(None)).table
        origin = replace(built.origin, id=EXAMPLE_ID, created_at=_CREATED_AT)
        table = Table.initial(origin, built.game)
        game = orjson.loads(orjson.dumps(game_view(table, Viewer(seat=0))))
        found["CreateGame"].append(order)
        found["ActRequest"].append({"action": game["you"]["legal_actions"][0], "decision": 0})
        found["PreviewRequest"].append({"actions": game["you"]["legal_actions"][:2]})
        found[f"{rules.schema_prefix}Game"] = [game]
        found[f"{rules.schema_prefix}View"] = [game["state"]]
    return found
