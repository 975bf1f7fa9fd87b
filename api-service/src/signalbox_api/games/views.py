"""A table as one viewer may see it. Each field is named here, so that nothing shows by default."""

import math
from hashlib import sha256
from typing import Any, cast

import orjson

from signalbox_rules import to_json_text

from .. import clock
from ..clock import rfc3339
from ..model.outcome import Outcome
from ..model.table import Table
from ..shapes import games as shapes
from .access import Viewer

_TICK_MS = 100  # the precision of `seconds_left`


def summary(table: Table, viewer: Viewer, now: int | None = None) -> shapes.GameSummary:
    """A Game without `you` and `state`. Banks are shown as of `now`, by default the present."""
    origin, status, deadline = table.origin, table.status, table.deadline
    view: shapes.GameSummary = {
        "id": origin.id,
        "ruleset": origin.ruleset,
        "rules_version": origin.rules_version,
        "options": origin.options,
        "status": status,
        "version": table.version,
        "seats": _seats(table, viewer, now),
        "to_act": table.to_act,
        **origin.settings,  # type: ignore[typeddict-item]  # mypy misses that metadata is optional
        "paused": status == "playing" and table.clock is not None and table.clock.paused,
        "deadline": None if deadline is None else rfc3339(deadline),
        "created_at": rfc3339(origin.created_at),
        "updated_at": rfc3339(table.changed_at),
        "expires_at": None if table.expires_at is None else rfc3339(table.expires_at),
        "rematch_id": table.rematch_id,
        "rematch_of": origin.rematch_of,
        "deal": _deal(table, viewer.host if origin.seed_given else status == "finished"),
        "outcome": outcome_view(table.outcome) if table.outcome else None,
        "result": table.result,
    }
    if viewer.host:
        view["metadata"], view["lookup_key"] = origin.metadata or {}, origin.lookup_key
    return view


def game_view(
    table: Table,
    viewer: Viewer,
    legal_actions: bool = True,
    now: int | None = None,
    progress: bool = False,
) -> shapes.Game:
    seat = viewer.seat
    you: shapes.You | None = None
    if seat is not None:
        you = {"seat": seat, "decision": table.decisions[seat]}
        if legal_actions:
            may_act = seat in table.to_act and not table.seats[seat].forfeited
            actions = table.game.legal_actions(seat) if may_act else ()
            you["legal_actions"] = cast(Any, orjson.Fragment(to_json_text(actions)))
        if progress and table.status != "waiting":
            you["progress"] = table.game.progress(seat)
            if result := table.result:  # A game that is ended early has no more secrets either.
                you["progress"] = {**you["progress"], "score": result["scores"][seat]}
    state = None if table.status == "waiting" else table.game.shared_view(seat)
    return {**_shared_summary(table, viewer, now), "you": you, "state": state}


_latest: tuple[Table, tuple[bool, int | None], shapes.GameSummary] | None = None


def _shared_summary(table: Table, viewer: Viewer, now: int | None) -> shapes.GameSummary:
    """After a change the seats' views are made one after another, and most of them is the same."""
    global _latest
    tick = (now or clock.now()) // _TICK_MS if table.settings["clock"] else None
    if _latest is None or _latest[0] is not table or _latest[1] != (viewer.host, tick):
        _latest = table, (viewer.host, tick), summary(table, viewer, now)
    return _latest[2]


def revision(table: Table) -> str:
    """Changes whenever a view of the table does. A bank or an outage does that with no event."""
    tick = clock.now() // _TICK_MS if table.settings["clock"] and table.deadline else ""
    return f"{table.stamp}-{table.version}-{table.deadline if table.outages else ''}{tick}"


def outcome_view(outcome: Outcome) -> shapes.Outcome:
    return {"reason": outcome.reason, "ranks": outcome.ranks}


def picture(table: Table, seat: int) -> str:
    view = None if table.status == "waiting" else table.game.view(None)
    return table.origin.rules.picture(view, [seat.display_name for seat in table.seats], seat)


def _seats(table: Table, viewer: Viewer, now: int | None) -> list[shapes.Seat]:
    seats: list[shapes.Seat] = []
    for seat, score in zip(table.seats, table.scores, strict=True):
        shown: shapes.Seat = {
            "name": seat.name,
            "bot": seat.bot,
            "open": seat.open,
            "joined": seat.joined,
            "ready": seat.ready,
            "left": seat.left,
            "forgotten": seat.forgotten,
            "forfeited": seat.forfeited,
            "timeouts": seat.timeouts,
            "takebacks": seat.takebacks,
            "seconds_left": None,
            "tokens_replaced": seat.tokens_replaced,
            "score": score,
        }
        if viewer.host:
            shown["external_id"] = seat.external_id
        seats.append(shown)
    if table.settings["clock"] and (banks := table.current_clock):
        now = max(table.changed_at, clock.now() if now is None else now)
        for number, shown in enumerate(seats):
            ticks = math.ceil(banks.time_left(number, now) / _TICK_MS)
            shown["seconds_left"] = ticks * _TICK_MS / 1000
    return seats


def _deal(table: Table, show_seed: bool) -> shapes.Deal:
    origin = table.origin
    # With `actions`, a creator can try again and again until the deal lets them through.
    steered = origin.seed_given or origin.actions_given > 0
    return {
        "fixed": steered or (origin.setup is not None and origin.rules.reveals_cards(origin.setup)),
        # The hash of a chosen seed would let anyone test guesses at it.
        "seed_sha256": None if origin.seed_given else sha256(origin.seed.encode()).hexdigest(),
        "seed": origin.seed if show_seed else None,
    }
