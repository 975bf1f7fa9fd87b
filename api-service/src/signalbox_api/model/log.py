"""The log: an entry for each version. A table is its origin with the entries applied in order."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from signalbox_rules import Game

from .. import clock
from .table import Origin, Seat, Table


@dataclass(slots=True)
class Move:
    at: int
    seat: int
    by: str
    action: dict[str, Any]
    public_action: dict[str, Any]
    effects: list[Any]


@dataclass(slots=True)
class Notice:
    """Any entry but a move. `secret` never leaves the service."""

    at: int
    type: str
    seat: int | None
    public: dict[str, Any] = field(default_factory=dict)
    secret: dict[str, Any] = field(default_factory=dict)
    effects: list[Any] = field(default_factory=list)


Entry = Move | Notice


def to_event(entry: Entry, version: int) -> dict[str, Any]:
    """What everyone may know of an entry."""
    if isinstance(entry, Move):
        kind, facts = "action", {"action": entry.public_action, "by": entry.by}
    else:
        kind, facts = entry.type, entry.public
    head = {"version": version, "at": clock.rfc3339(entry.at), "type": kind, "seat": entry.seat}
    return {**head, **facts, "effects": entry.effects}


def follow_move(table: Table, at: int, seat: int, game: Game) -> None:
    turn_ended = game.turn_id != table.game.turn_id or not game.to_act
    table.version += 1
    table.changed_at = at
    table.game = game
    counts = table.decisions
    table.decisions = (*counts[:seat], counts[seat] + 1, *counts[seat + 1 :])
    if turn_ended:
        table.open_turn()


def follow_notice(table: Table, notice: Notice) -> None:
    table.version += 1
    table.changed_at = notice.at
    match notice.type, notice.seat:
        case "seat_joined", int(seat):
            table.put_seat(seat, Seat(name=notice.public["name"], joined=True, **notice.secret))
        case "seat_left", int(seat) if table.started:
            table.change_seat(seat, bot=notice.public["bot"], token=None)
        case "seat_left", int(seat):
            table.put_seat(seat, Seat())
        case "seat_ready", int(seat):
            table.change_seat(seat, ready=True)
        case "token_replaced", int(seat):
            count = table.seats[seat].tokens_replaced + 1
            table.change_seat(seat, token=notice.secret["token"], tokens_replaced=count)
        case "invite_replaced", None:
            table.invite = notice.secret["invite"]
        case "rematch_offered", _:
            table.rematch_id = notice.public["rematch_id"]
        case _:
            raise ValueError(f"Unknown log entry {notice.type!r}.")
    table.start_if_ready()


def replay(origin: Origin, entries: Iterable[Entry]) -> Table:
    table = Table.lay(origin, origin.deal())
    for entry in entries:
        if isinstance(entry, Move):
            follow_move(table, entry.at, entry.seat, table.game.apply(entry.seat, entry.action))
        else:
            follow_notice(table, entry)
        give_way(table.version)
    return table


def give_way(steps_done: int) -> None:
    """Let the worker's other clients go on during a long replay."""
    if steps_done % 100 == 99:
        time.sleep(0.0001)
