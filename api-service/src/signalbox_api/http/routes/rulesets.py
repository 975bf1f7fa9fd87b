"""What can be played."""

from functools import cache
from typing import cast

from flask import Response

import signalbox_rules
from signalbox_rules import InvalidInput, UnsupportedVersion, get_ruleset, new_game, ruleset_ids

from ...problems import Problem
from ...shapes.rulesets import OpenApiDocument, OptionsSchema, Ruleset, RulesetList, RulesetSummary
from ..call import Call
from ..fields import Query, integer
from ..operation import Routes
from ..replies import Tagged, tagged, unchanging

route = Routes("Rulesets")


class RulesetQuery(Query):
    rules_version = integer("A game's `rules_version`. By default, the newest.", 0, strict=False)


@route("GET", "/v1/rulesets", {200: RulesetList, 304: {}})
def list_rulesets(call: Call) -> Response:
    """List the rulesets"""
    return unchanging(_all())


@route(
    "GET",
    "/v1/rulesets/{ruleset_id}",
    {200: Ruleset, 304: {}},
    query=RulesetQuery(),
    errors=("not_found", "unsupported_rules_version"),
)
def read_ruleset(call: Call, ruleset_id: str) -> Response:
    """Get a ruleset

    With its `board`: all that is needed to draw it.
    """
    return unchanging(_one(_find(ruleset_id, call.query["rules_version"])))


@route(
    "GET",
    "/v1/rulesets/{ruleset_id}/openapi.json",
    {200: OpenApiDocument, 304: {}},
    errors=("not_found",),
)
def get_ruleset_document(call: Call, ruleset_id: str) -> Response:
    """Get the OpenAPI document for code generators

    It has this ruleset's schemas alone, in a form from which clients compile and that keeps them
    working as the API grows.
    """
    return unchanging(call.service.document(_find(ruleset_id).id))


def _find(ruleset_id: str, rules_version: int | None = None) -> signalbox_rules.Ruleset:
    try:
        return get_ruleset(ruleset_id, rules_version)
    except UnsupportedVersion as error:
        raise Problem("unsupported_rules_version", error.detail) from None
    except InvalidInput:
        raise Problem("not_found", f"The rulesets are {', '.join(ruleset_ids())}.") from None


@cache
def _all() -> Tagged:
    return tagged(RulesetList(rulesets=[_summary(get_ruleset(id)) for id in ruleset_ids()]))


@cache
def _one(rules: signalbox_rules.Ruleset) -> Tagged:
    return tagged(Ruleset(**_summary(rules), refusals=rules.refusals(), board=rules.board()))


def _summary(rules: signalbox_rules.Ruleset) -> RulesetSummary:
    return {
        "id": rules.id,
        "name": rules.name,
        "family": rules.family,
        "rules_version": rules.rules_version,
        "min_seats": rules.min_seats,
        "max_seats": rules.max_seats,
        "bots": rules.bots,
        "bot_descriptions": rules.bot_descriptions,
        "options": cast(OptionsSchema, rules.schemas()[f"{rules.schema_prefix}OptionsRequest"]),
        "default_options": new_game(rules.id, rules_version=rules.rules_version).options,
    }
