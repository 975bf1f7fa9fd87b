"""Schemas of the routes' replies. Tests check real replies against them."""

from signalbox_rules import ruleset_ids

from ..schemas import MOVERS
from .notation import NUMBER, TEXT, Schema, about, list_of, maybe, record, ref, tagged, words

_OPTIONS_SCHEMA = record(
    "A JSON Schema of the `options` that a new game takes.",
    {
        "type": words("object"),
        "properties": {
            "type": "object",
            "additionalProperties": record(
                "One option. Null means its default.",
                {"type": list_of(TEXT)},
                {
                    "description": TEXT,
                    "enum": list_of(maybe(TEXT)),
                    "minimum": NUMBER,
                    "maximum": NUMBER,
                },
            ),
        },
        "additionalProperties": {"type": "boolean"},
    },
    {"description": TEXT},
)
_PROBLEM = record(
    "An error, as RFC 9457 describes one.",
    {
        "type": about(TEXT, "`/problems/{code}`."),
        "title": TEXT,
        "status": NUMBER,
        "code": about(TEXT, "Stable. Later releases may add codes."),
        "detail": about(TEXT, "A sentence that a player could read."),
    },
    {
        "errors": list_of(record("A wrong field.", {"pointer": TEXT, "detail": TEXT})),
        "action_index": about(NUMBER, "The place of the refused action in a record, from 0."),
    },
)
_TOKENS = record(
    "Secrets. The service cannot show them again.",
    {
        "host": TEXT,
        "seats": about(list_of(maybe(TEXT)), "Null for a bot and for an open seat."),
        "invite": maybe(TEXT, "Null if no seat is open."),
    },
)
_RECORD = record(
    "A finished game. It is also a body for creating a game.",
    {
        "format": NUMBER,
        "ruleset": words(*ruleset_ids()),
        "rules_version": NUMBER,
        "options": ref("Options"),
        "seed": TEXT,
        "setup": maybe(ref("Setup")),
        "seats": list_of(record("A seat.", {"name": TEXT})),
        "actions": list_of(
            record("A move.", {"seat": NUMBER, "action": ref("Action"), "by": words(*MOVERS)})
        ),
    },
)
_VERDICT = record(
    "The position after a record's last action.",
    {
        "state": about(ref("View"), "The public view."),
        "to_act": list_of(NUMBER),
        "legal_actions": about(list_of(list_of(ref("Action"))), "A list for each seat."),
        "result": maybe(ref("Result")),
    },
)
_RANKED = record("`value` only ranks.", {"action": ref("Action"), "value": {"type": "number"}})


def reply_schemas() -> dict[str, Schema]:
    game = {"game": ref("Game")}
    return _ruleset_schemas() | {
        "Problem": _PROBLEM,
        "ProblemType": record("An error code.", {"code": TEXT, "status": NUMBER, "title": TEXT}),
        "Tokens": _TOKENS,
        "CreatedGame": record("A new game.", game | {"tokens": ref("Tokens")}),
        "JoinedGame": record("A seat and its token.", game | {"seat": NUMBER, "token": TEXT}),
        "Rematch": record("The next game.", game),
        "NewInvite": record("The invite that works now.", {"invite": TEXT}),
        "NewToken": record("The token that works now.", {"token": TEXT}),
        "GameList": record(
            "A page of games.",
            {
                "games": list_of(ref("GameSummary")),
                "next": maybe(TEXT, "The `cursor` of the next page. Null on the last."),
            },
        ),
        "EventPage": record(
            "A page of events.",
            {
                "events": list_of(ref("Event")),
                "next": maybe(NUMBER, "The `after` of the next page. Null on the last."),
            },
        ),
        "Hint": record("The legal actions, best first.", {"actions": list_of(_RANKED)}),
        "Record": _RECORD,
        "Verdict": _VERDICT,
        "Health": record("The service is alive.", {"status": words("ok"), "version": TEXT}),
        "Readiness": record("Redis answers.", {"status": words("ok"), "warnings": list_of(TEXT)}),
        "Text": TEXT,
    }


def _ruleset_schemas() -> dict[str, Schema]:
    summary = {
        "id": TEXT,
        "name": TEXT,
        "rules_version": NUMBER,
        "min_seats": NUMBER,
        "max_seats": NUMBER,
        "bots": list_of(TEXT),
        "options": ref("OptionsSchema"),
        "default_options": ref("Options"),
    }
    refusals = about({"type": "object", "additionalProperties": TEXT}, "What each code means.")
    names = {ruleset: f"{ruleset.title()}Ruleset" for ruleset in ruleset_ids()}
    return {
        "OptionsSchema": _OPTIONS_SCHEMA,
        "RulesetSummary": record("A ruleset without its board.", summary),
        "RulesetList": record("Every ruleset.", {"rulesets": list_of(ref("RulesetSummary"))}),
        "Ruleset": tagged("id", names),
    } | {
        name: record(
            "A ruleset with all that is needed to draw it.",
            summary
            | {
                "id": words(ruleset),
                "default_options": ref(f"{ruleset.title()}Options"),
                "refusals": refusals,
                "board": ref(f"{ruleset.title()}Board"),
            },
        )
        for ruleset, name in names.items()
    }
