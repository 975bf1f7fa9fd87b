"""A table as one viewer may see it. Each field is named here, so that nothing shows by default."""

from hashlib import sha256
from typing import Any

from signalbox_rules import get_ruleset

from ..clock import rfc3339
from ..model.table import Table
from .access import Viewer


def summary(table: Table, viewer: Viewer) -> dict[str, Any]:
    """A Game without `you` and `state`."""
    origin, status = table.origin, table.status
    return {
        "id": origin.id,
        "ruleset": origin.ruleset,
        "rules_version": origin.rules_version,
        "options": origin.options,
        "status": status,
        "version": table.version,
        "seats": _seats(table, viewer),
        "to_act": table.to_act,
        "turn_seconds": origin.turn_seconds,
        "hints": origin.hints,
        "deadline": table.deadline and rfc3339(table.deadline),
        "created_at": rfc3339(origin.created_at),
        "expires_at": table.expires_at and rfc3339(table.expires_at),
        "rematch_id": table.rematch_id,
        "deal": _deal(table, viewer.host if origin.seed_given else status == "finished"),
        "result": table.game.result,
    }


def game_view(table: Table, viewer: Viewer, legal_actions: bool = True) -> dict[str, Any]:
    view, seat = summary(table, viewer), viewer.seat
    you: dict[str, Any] | None = None
    if seat is not None:
        you = {"seat": seat, "decision": table.decisions[seat]}
        if legal_actions:
            actions = table.game.legal_actions(seat) if table.started else ()
            you["legal_actions"] = [action.to_json() for action in actions]
    view["you"] = you
    view["state"] = table.game.view(seat) if table.started else None
    return view


def seat_names(table: Table) -> list[str]:
    return [
        seat.name or (f"{seat.bot.title()} bot" if seat.bot else "Open seat")
        for seat in table.seats
    ]


def _seats(table: Table, viewer: Viewer) -> list[dict[str, Any]]:
    seats = []
    for seat, score in zip(table.seats, table.game.scores, strict=True):
        shown = {
            "name": seat.name,
            "bot": seat.bot,
            "open": seat.open,
            "joined": seat.joined,
            "ready": seat.ready,
            "tokens_replaced": seat.tokens_replaced,
            "score": score,
        }
        if viewer.host:
            shown["external_id"] = seat.external_id
        seats.append(shown)
    return seats


def _deal(table: Table, show_seed: bool) -> dict[str, Any]:
    origin = table.origin
    return {
        "fixed": origin.seed_given or get_ruleset(origin.ruleset).reveals_cards(origin.setup),
        # The hash of a chosen seed would let anyone test guesses at it.
        "seed_sha256": None if origin.seed_given else sha256(origin.seed.encode()).hexdigest(),
        "seed": origin.seed if show_seed else None,
    }
