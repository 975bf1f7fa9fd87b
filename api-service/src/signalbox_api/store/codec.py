"""The stored form of origins and snapshots. Later releases must read all of it.

Release 0.1.0 takes an unknown field for damage. So `origin` and `snapshot` keep exactly its fields,
and what was added since lies beside them, in `origin_extra` and `snapshot_extra`, which it ignores.
A game stays at format 1, and so playable by it, until it holds something that it must not ignore.
"""

import zlib
from dataclasses import MISSING, fields
from functools import lru_cache
from typing import Any

import orjson

from signalbox_rules import (
    IllegalAction,
    UnknownRuleset,
    UnsupportedVersion,
    get_ruleset,
    load_game,
)

from ..model.clock import Bank, Clock
from ..model.origin import Origin
from ..model.outcome import Outcome
from ..model.seat import Seat
from ..model.table import Table
from ..problems import Problem

FORMAT = 2

# What decoding raises when the stored bytes are not what was written.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, IllegalAction)

_FIRST_SEAT_FIELDS = ("name", "bot", "token", "external_id", "joined", "ready", "tokens_replaced")
_FIRST_ORIGIN_FIELDS = [field.name for field in fields(Origin) if field.default is MISSING]
_ORIGIN_DEFAULTS = {f.name: f.default for f in fields(Origin) if f.default is not MISSING}
_SAFE_TO_IGNORE = {"actions_given", "rematch_of"}
_TABLE_EXTRAS = ("clock", "outcome", "former_users", "capped_events", "erasures", "outages")


def encode(value: Any) -> str:
    return orjson.dumps(value, default=tuple).decode()


def tupled(value: Any) -> Any:
    """The model has tuples where JSON has lists."""
    return tuple(map(tupled, value)) if isinstance(value, list) else value


def check_format(stored: Any) -> None:
    if int(stored) > FORMAT:
        raise too_new()


def too_new() -> Problem:
    detail = "A newer release of Signalbox stored this game. Upgrade this instance to open it."
    return Problem("unsupported_format", detail, retry_after=30)


def encode_origin(origin: Origin) -> tuple[str, str, int]:
    """`origin`, `origin_extra`, and the format that they need."""
    first = {name: getattr(origin, name) for name in _FIRST_ORIGIN_FIELDS}
    first["mark"] = first.pop("receipt_id")
    first["seats"], seat_extras = _encode_seats(origin.seats)
    extra = {
        name: value
        for name, default in _ORIGIN_DEFAULTS.items()
        if (value := getattr(origin, name)) != default
    }
    extra |= seat_extras
    return encode(first), encode(extra), 1 if extra.keys() <= _SAFE_TO_IGNORE else FORMAT


@lru_cache(maxsize=1024)
def decode_origin(data: bytes | str, extra_data: bytes | str | None) -> Origin:
    values, extra = orjson.loads(data), orjson.loads(extra_data or "{}")
    values["receipt_id"] = values.pop("mark")
    values["seats"] = _decode_seats(values["seats"], extra)
    if "bank" in extra:
        extra["bank"] = Bank(*extra["bank"])
    origin = Origin(**values, **extra)
    try:
        get_ruleset(origin.ruleset, origin.rules_version)
    except (UnknownRuleset, UnsupportedVersion):
        detail = (
            f"This game needs version {origin.rules_version} of the ruleset {origin.ruleset},"
            " which this instance does not have. Install its package, or a newer release."
        )
        params = {"ruleset": origin.ruleset, "rules_version": origin.rules_version}
        raise Problem("unsupported_format", detail, retry_after=30, params=params) from None
    return origin


@lru_cache(maxsize=1024)  # Seats change far less often than the game does.
def _encode_seats(seats: tuple[Seat, ...]) -> tuple[orjson.Fragment, dict[str, Any]]:
    first = [{name: getattr(seat, name) for name in _FIRST_SEAT_FIELDS} for seat in seats]
    extras = [
        {
            name: value
            for name, value in seat._asdict().items()
            if name not in _FIRST_SEAT_FIELDS and value != Seat._field_defaults[name]
        }
        for seat in seats
    ]
    return orjson.Fragment(encode(first)), {"seats": extras} if any(extras) else {}


def _decode_seats(seats: list[dict[str, Any]], extra: dict[str, Any]) -> tuple[Seat, ...]:
    for seat, more in zip(seats, extra.pop("seats", ()), strict=False):
        seat |= {name: tupled(value) for name, value in more.items()}
    return tuple([Seat(**seat) for seat in seats])


def encode_snapshot(table: Table) -> tuple[str, str, str]:
    """`snapshot`, `checksum` and `snapshot_extra`."""
    data = orjson.dumps(
        {
            "version": table.version,
            "started": table.started,
            "seats": _encode_seats(table.seats)[0],
            "decisions": table.decisions,
            "invite": table.invite,
            "deadline": table.clock.deadline if table.clock else None,
            "rematch_id": table.rematch_id,
            "changed_at": table.changed_at,
            "expires_at": table.expires_at,
            "game": table.game.snapshot(),
        }
    )
    checksum = zlib.crc32(data)
    return data.decode(), str(checksum), encode_snapshot_extra(table, checksum)


def encode_snapshot_extra(table: Table, checksum: int) -> str:
    """It starts with a checksum over the snapshot and itself, and so fits only that snapshot."""
    extra = {name: value for name in _TABLE_EXTRAS if (value := getattr(table, name))}
    text = encode(extra | _encode_seats(table.seats)[1])
    return f"{zlib.crc32(text.encode(), checksum)} {text}"


def is_intact(snapshot: bytes | None, checksum: bytes | None) -> bool:
    return b"%d" % zlib.crc32(snapshot or b"") == checksum


def extra_fits(extra: bytes | None, checksum: bytes) -> bool:
    """False if it is damaged, or if release 0.1.0 wrote the snapshot."""
    extra_checksum, _, text = (extra or b"").partition(b" ")
    return b"%d" % zlib.crc32(text, int(checksum)) == extra_checksum


def decode_snapshot(origin: Origin, data: bytes, checksum: bytes, extra: bytes | None) -> Table:
    """Without `extra`, the table lacks what only the log can tell, such as counts of timeouts."""
    values = orjson.loads(data)
    try:
        values["game"] = load_game(values["game"])
    except UnsupportedVersion:
        raise too_new() from None
    if not is_intact(data, checksum):
        raise ValueError("The checksum is wrong.")
    more = orjson.loads(extra.partition(b" ")[2]) if extra else {}
    values["seats"] = _decode_seats(values["seats"], more)
    values["decisions"] = tuple(values["decisions"])
    deadline = values.pop("deadline")
    table = Table(origin=origin, **values, **{name: tupled(item) for name, item in more.items()})
    if extra:
        table.clock = table.clock and Clock(*table.clock)
        table.outcome = table.outcome and Outcome(*table.outcome)
        return table
    if origin.turn_seconds:
        seats, whole = range(len(table.seats)), 1000 * origin.turn_seconds
        times = tuple(deadline if seat in table.to_act else whole for seat in seats)
        table.clock = Clock(times, table.to_act)
    table.settle()
    return table
