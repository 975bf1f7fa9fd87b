"""Schemas of a Game and its events. Tests check real replies against them."""

from signalbox_rules import ruleset_ids

from ..schemas import MOVERS, STATUSES
from .notation import (
    FLAG,
    NUMBER,
    TEXT,
    TIME,
    Schema,
    about,
    list_of,
    maybe,
    record,
    ref,
    tagged,
    words,
)

_SEAT = record(
    "A seat at the table.",
    {
        "name": maybe(TEXT, "Null for an open seat, and for a bot that was given none."),
        "bot": maybe(TEXT, "The bot that plays it."),
        "open": about(FLAG, "It waits for someone to join."),
        "joined": about(FLAG, "It was taken by invite."),
        "ready": about(FLAG, "False while a rematch waits for it to ask."),
        "tokens_replaced": about(NUMBER, "How often its token has been replaced."),
        "score": about(NUMBER, "The running score."),
    },
    {"external_id": maybe(TEXT, "Shown to the host and to the game's API key alone.")},
)
_DEAL = record(
    "The proof that the deal was fixed before the first move.",
    {
        "fixed": about(FLAG, "The creator could know hidden cards."),
        "seed_sha256": maybe(TEXT, "The seed's SHA-256, in hex. Null if the creator chose it."),
        "seed": maybe(TEXT, "Shown to all at the end. One that the host chose, only to the host."),
    },
)
_EVENTS: dict[str, tuple[str, Schema]] = {
    "action": (
        "A seat acted.",
        {"seat": NUMBER, "action": ref("PublicAction"), "by": words(*MOVERS)},
    ),
    "seat_joined": ("Someone took an open seat.", {"seat": NUMBER, "name": TEXT}),
    "seat_left": (
        "A seat was given up.",
        {"seat": NUMBER, "bot": maybe(TEXT, "The bot that took over. Null if the seat opened.")},
    ),
    "seat_ready": ("A seat asked for this rematch.", {"seat": NUMBER}),
    "token_replaced": ("A seat got a new token.", {"seat": NUMBER}),
    "invite_replaced": ("The host made a new invite.", {}),
    "rematch_offered": ("The first request for a rematch.", {"rematch_id": TEXT}),
}


def game_schemas() -> dict[str, Schema]:
    schemas = {"Seat": _SEAT, "Deal": _DEAL, "Result": _result("")}
    for ruleset in ruleset_ids():
        prefix = ruleset.title()
        schemas[f"{prefix}Result"] = _result(prefix)
        schemas[f"{prefix}You"] = _you(prefix)
        schemas[f"{prefix}Game"] = record(
            "A game as one viewer sees it.",
            _summary(prefix, words(ruleset))
            | {
                "you": maybe(ref(f"{prefix}You"), "Null without a seat's token."),
                "state": maybe(ref(f"{prefix}View"), "Null while the game is waiting."),
            },
        )
    return schemas | {
        "Game": tagged("ruleset", {ruleset: f"{ruleset.title()}Game" for ruleset in ruleset_ids()}),
        "GameSummary": record("A Game without `you` and `state`.", _summary("", TEXT)),
        **_event_schemas(),
    }


def _summary(prefix: str, ruleset: Schema) -> Schema:
    return {
        "id": about(TEXT, "Whoever has it may watch."),
        "ruleset": ruleset,
        "rules_version": NUMBER,
        "options": ref(f"{prefix}Options"),
        "status": words(*STATUSES),
        "version": about(NUMBER, "Starts at 0 and grows by one with each event."),
        "seats": list_of(ref("Seat")),
        "to_act": about(list_of(NUMBER), "The seats that may act now."),
        "turn_seconds": maybe(NUMBER),
        "hints": FLAG,
        "deadline": maybe(TIME, "When the greedy bot finishes this turn."),
        "created_at": TIME,
        "expires_at": maybe(TIME, "When the game is removed, unless it changes again."),
        "rematch_id": maybe(TEXT),
        "deal": ref("Deal"),
        "result": maybe(ref(f"{prefix}Result"), "Null until the end."),
    }


def _result(prefix: str) -> Schema:
    fields = {"winners": list_of(NUMBER), "scores": list_of(ref(f"{prefix}Score"))}
    return record("The winning seats, and each seat's score.", fields)


def _you(prefix: str) -> Schema:
    legal = "Each can be posted as it is. Empty while the seat is not to act."
    return record(
        "The token's seat.",
        {"seat": NUMBER, "decision": about(NUMBER, "How many actions this seat has had.")},
        {"legal_actions": about(list_of(ref(f"{prefix}Action")), legal)},
    )


def _event_schemas() -> dict[str, Schema]:
    names = {kind: f"{kind.title().replace('_', '')}Event" for kind in _EVENTS}
    effects = list_of({"anyOf": [ref("Effect"), ref("GameStarted")]})
    schemas = {
        "Event": about(tagged("type", names), "Public facts only. Ignore types you do not know."),
        "GameStarted": record("The last seat is ready.", {"type": words("game_started")}),
    }
    for kind, (summary, facts) in _EVENTS.items():
        head = {"version": NUMBER, "at": TIME, "type": words(kind), "seat": maybe(NUMBER)}
        schemas[names[kind]] = record(summary, head | facts | {"effects": effects})
    return schemas
