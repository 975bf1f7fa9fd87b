"""The stored form of origins, snapshots and log entries. Later releases must read all of it."""

import zlib
from typing import Any

import orjson

from signalbox_rules import IllegalAction, UnsupportedVersion, get_ruleset, load_game, ruleset_ids

from ..model.log import Entry, Move, Notice
from ..model.table import Origin, Seat, Table
from ..problems import Problem

FORMAT = 1

# What decoding raises when the stored bytes are not what was written.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, IllegalAction)


def encode(value: Any) -> str:
    return orjson.dumps(value).decode()


def check_format(stored: Any) -> None:
    if int(stored) > FORMAT:
        raise _too_new()


def _too_new() -> Problem:
    detail = "A newer release of Signalbox stored this game. Upgrade this instance to open it."
    return Problem("unsupported_format", detail, retry_after=30)


def decode_origin(data: bytes | str) -> Origin:
    fields = orjson.loads(data)
    origin = Origin(**fields | {"seats": _decode_seats(fields["seats"])})
    known = origin.ruleset in ruleset_ids() and get_ruleset(origin.ruleset).rules_version
    if origin.rules_version > known:
        raise _too_new()
    return origin


def _decode_seats(seats: list[dict[str, Any]]) -> tuple[Seat, ...]:
    return tuple([Seat(**seat) for seat in seats])


def encode_snapshot(table: Table) -> tuple[str, str]:
    """The snapshot and its checksum."""
    data = orjson.dumps(
        {
            "version": table.version,
            "started": table.started,
            "seats": table.seats,
            "decisions": table.decisions,
            "invite": table.invite,
            "deadline": table.deadline,
            "rematch_id": table.rematch_id,
            "changed_at": table.changed_at,
            "expires_at": table.expires_at,
            "game": table.game.snapshot(),
        }
    )
    return data.decode(), str(zlib.crc32(data))


def decode_snapshot(origin: Origin, stamp: str, data: bytes, checksum: bytes) -> Table:
    fields = orjson.loads(data)
    try:
        fields["game"] = load_game(fields["game"])
    except UnsupportedVersion:
        raise _too_new() from None
    if zlib.crc32(data) != int(checksum):
        raise ValueError("The checksum is wrong.")
    fields["seats"] = _decode_seats(fields["seats"])
    fields["decisions"] = tuple(fields["decisions"])
    return Table(origin=origin, stamp=stamp, **fields)


def encode_entry(origin: Origin, entry: Entry) -> str:
    """Moves are most of a game's memory, so they are lists, timed from the game's creation."""
    if isinstance(entry, Notice):
        return encode(entry)
    move = [entry.at - origin.created_at, entry.seat, entry.by, entry.action, entry.effects]
    return encode(move if entry.public_action == entry.action else [*move, entry.public_action])


def decode_entry(origin: Origin, data: bytes | str) -> Entry:
    entry = orjson.loads(data)
    if isinstance(entry, dict):
        return Notice(**entry)
    elapsed, seat, by, action, effects, *public = entry
    public_action = public[0] if public else action
    return Move(origin.created_at + elapsed, seat, by, action, public_action, effects)
