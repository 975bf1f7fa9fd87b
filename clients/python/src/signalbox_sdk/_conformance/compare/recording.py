"""Writes down what a referee does, as the expectations of a case."""

from collections.abc import Iterable

from ..expectations import Failure
from ..fields import fields_of
from ..player import legal_actions
from ..referee import Json, Match


def record_step(match: Match, ruleset: str, move: Json) -> Json:
    """Makes the move, and gives a step that expects all that came of it but the views."""
    trim, seat = fields_of(ruleset).trim, move["seat"]
    answer = match.apply(seat, move["action"])
    if answer.code == "":
        raise Failure(answer.subject, "an action accepted or refused", answer.summary)
    if answer.code == "invalid_request":
        return move | {"refused": answer.code}
    if answer.code is not None:
        return move | {"refused": answer.code, "params": trim("params", answer.params)}
    event = match.event(seat)
    private = [match.private_effects(each) for each in range(match.seats)]
    shown = trim("event", event)
    if isinstance(shown.get("action"), dict):
        shown["action"] = _without_nulls(shown["action"])
    return move | {
        "event": shown,
        "effects": trim("effects", event.get("effects")),
        "private_effects": trim("private_effects", private),
    }


def record_views(match: Match, ruleset: str, viewers: Iterable[int | None]) -> list[Json]:
    trim, views = fields_of(ruleset).trim, []
    for seat in dict.fromkeys(viewers):
        view = match.view(seat)
        parts = {part: trim(part, view.get(part)) for part in ("state", "to_act", "result")}
        actions = [] if seat is None and not view.get("legal_actions") else legal_actions(view)
        views.append({"seat": seat, **parts, "legal_actions": actions})
    return views


def everyone(match: Match) -> list[int | None]:
    return [*range(match.seats), None]


def _without_nulls(action: Json) -> Json:
    return {key: value for key, value in action.items() if value is not None}
