"""The stored form of a game's origin and snapshot: JSON objects with exactly the fields below.

A change to any of these lists, or to the fields of a log entry, needs a new `FORMAT` and a step in
the migration. `test_stored_format.py` holds the lists of the present number.
"""

import zlib
from functools import lru_cache
from operator import attrgetter
from typing import Any

import orjson

from signalbox_rules import (
    IllegalAction,
    UnknownRuleset,
    UnsupportedVersion,
    get_ruleset,
    load_game,
)

from ..model.clock import Clock
from ..model.origin import Origin
from ..model.outcome import Outcome
from ..model.seat import Seat
from ..model.table import Table
from ..problems import Problem

FORMAT = 3

ORIGIN_FIELDS = (
    *("id", "ruleset", "rules_version", "options", "seed", "seed_given", "setup", "seats"),
    *("settings", "owner", "host", "invite", "receipt_id", "created_at", "actions_given"),
    *("rematch_of", "metadata", "lookup_key", "unlogged_tokens"),
)
SNAPSHOT_FIELDS = (
    *("version", "started", "seats", "decisions", "host", "invite", "clock", "outcome"),
    *("rematch_ids", "former_users", "charges", "erasures", "changed_at", "restored_at"),
    *("outages", "reminded", "game"),
)
SEAT_FIELDS = (  # A seat is a list, in this order.
    *("name", "bot", "token", "external_id", "joined", "ready", "tokens_replaced", "other_tokens"),
    *("left", "forgotten", "forfeited", "out_before", "timeouts", "timeouts_in_a_row"),
    "takebacks",
)

# What decoding raises when the stored bytes are not what was written.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, IllegalAction)

_of_origin, _of_table = attrgetter(*ORIGIN_FIELDS), attrgetter(*SNAPSHOT_FIELDS)
_of_seat = attrgetter(*SEAT_FIELDS)


def encode(value: Any) -> str:
    return orjson.dumps(value, default=tuple).decode()


def tupled(value: Any) -> Any:
    """The model has tuples where JSON has lists."""
    return tuple(map(tupled, value)) if isinstance(value, list) else value


def check_format(stored: Any) -> None:
    if int(stored) > FORMAT:
        raise too_new()
    if int(stored) < FORMAT:
        detail = "This game could not be migrated. `signalbox-api migrate` names the cause."
        raise Problem("game_damaged", detail)


def too_new() -> Problem:
    detail = "A newer release of Signalbox stored this game. Upgrade this instance to open it."
    return Problem("unsupported_format", detail, retry_after=30)


def encode_origin(origin: Origin) -> str:
    values = dict(zip(ORIGIN_FIELDS, _of_origin(origin), strict=True))
    return encode(values | {"seats": _encode_seats(origin.seats)})


@lru_cache(maxsize=1024)
def decode_origin(data: bytes | str) -> Origin:
    stored = orjson.loads(data)
    values = {name: tupled(stored[name]) for name in ORIGIN_FIELDS}
    values["seats"] = _decode_seats(values["seats"])
    origin = Origin(**values)
    require_ruleset(origin)
    return origin


def require_ruleset(origin: Origin) -> None:
    try:
        get_ruleset(origin.ruleset, origin.rules_version)
    except (UnknownRuleset, UnsupportedVersion):
        detail = (
            f"This game needs version {origin.rules_version} of the ruleset {origin.ruleset},"
            " which this instance does not have. Install its package, or a newer release."
        )
        params = {"ruleset": origin.ruleset, "rules_version": origin.rules_version}
        raise Problem("unsupported_format", detail, retry_after=30, params=params) from None


def encode_snapshot(table: Table) -> tuple[str, str]:
    """Its text and its checksum."""
    values = dict(zip(SNAPSHOT_FIELDS, _of_table(table), strict=True))
    values["seats"], values["game"] = _encode_seats(table.seats), table.game.snapshot()
    data = orjson.dumps(values, default=tuple)
    return data.decode(), str(zlib.crc32(data))


def is_intact(snapshot: bytes | None, checksum: bytes | None) -> bool:
    return b"%d" % zlib.crc32(snapshot or b"") == checksum


def decode_snapshot(origin: Origin, data: bytes, checksum: bytes) -> Table:
    stored = orjson.loads(data)
    try:
        game = load_game(stored["game"])
    except UnsupportedVersion:
        raise too_new() from None
    if not is_intact(data, checksum):
        raise ValueError("The checksum is wrong.")
    values = {name: tupled(stored[name]) for name in SNAPSHOT_FIELDS}
    values["game"], values["seats"] = game, _decode_seats(values["seats"])
    values["clock"] = values["clock"] and Clock(*values["clock"])
    values["outcome"] = decode_outcome(stored["outcome"])
    return Table(origin=origin, **values)


def decode_outcome(stored: list[Any] | None) -> Outcome | None:
    return Outcome(stored[0], tupled(stored[1]), stored[2]) if stored else None


@lru_cache(maxsize=1024)  # Seats change far less often than the game does.
def _encode_seats(seats: tuple[Seat, ...]) -> orjson.Fragment:
    return orjson.Fragment(encode([_of_seat(seat) for seat in seats]))


def _decode_seats(seats: tuple[Any, ...]) -> tuple[Seat, ...]:
    return tuple([Seat(**dict(zip(SEAT_FIELDS, seat, strict=True))) for seat in seats])
