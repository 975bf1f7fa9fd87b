"""The webhook messages that a change causes."""

from typing import Any

from .. import clock
from .change import Change
from .table import Table


def messages(change: Change) -> list[tuple[str, dict[str, Any]]]:
    """Each message with an id that is the same for every attempt to deliver it."""
    before, table = change.before, change.table
    was = before.status if before else "waiting"
    found = []
    if was == "waiting" and table.started:
        found.append(_message(table, "game.started", "started", seats=_seats(table)))
    deadline = None if table.deadline is None else clock.rfc3339(table.deadline)
    already = before.to_act if before and before.game.turn_id == table.game.turn_id else ()
    for seat in table.to_act:
        if seat not in already and not table.seats[seat].bot:
            facts = {"seat": seat, "external_id": table.seats[seat].external_id}
            found.append(_message(table, "seat.to_act", f"seat{seat}", **facts, deadline=deadline))
    if was != "finished" and (result := table.game.result) is not None:
        facts = {"winners": result["winners"]}
        found.append(_message(table, "game.finished", "finished", seats=_seats(table), **facts))
    return found


def _seats(table: Table) -> list[dict[str, Any]]:
    return [
        {"name": seat.name, "bot": seat.bot, "external_id": seat.external_id, "score": score}
        for seat, score in zip(table.seats, table.game.scores, strict=True)
    ]


def _message(table: Table, kind: str, label: str, **facts: Any) -> tuple[str, dict[str, Any]]:
    origin = table.origin
    data = {"game_id": origin.id, "ruleset": origin.ruleset, "version": table.version, **facts}
    body = {"type": kind, "timestamp": clock.rfc3339(table.changed_at), "data": data}
    return f"msg_{origin.id}_{table.version}_{label}", body
