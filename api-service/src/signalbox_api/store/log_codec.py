"""The stored form of a log: a list with one text for each entry."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence

import orjson

from ..model import entries
from ..model.entries import Entry, Move
from ..model.origin import Origin
from .codec import encode, tupled

# Format 2 can pack a log. The first text of each block then holds the whole block, compressed, and
# the others are empty, so that the list still has a place for each version.
BLOCK = 128
_PACKED = b"z"

_OF_FORMAT_1 = (
    Move,
    entries.SeatJoined,
    entries.SeatLeft,
    entries.SeatReady,
    entries.TokenReplaced,
    entries.InviteReplaced,
    entries.RematchOffered,
)
_OF_FORMAT_2 = (
    entries.BotSeated,
    entries.SeatRenamed,
    entries.SeatForgotten,
    entries.SeatForfeited,
    entries.GameAborted,
    entries.ClockPaused,
    entries.ClockResumed,
    entries.TimeAdded,
    entries.TokenAdded,
)
_BY_TYPE: dict[str, type[Entry]] = {kind.type: kind for kind in (*_OF_FORMAT_1, *_OF_FORMAT_2)}


def needs_format_2(entry: Entry) -> bool:
    return not isinstance(entry, _OF_FORMAT_1)


def encode_entry(origin: Origin, entry: Entry) -> str:
    """Release 0.1.0 skips the `outages` where they are put here."""
    if isinstance(entry, Move):
        # Moves are most of a game's memory, so they are lists, timed from the game's creation.
        elapsed = entry.at - origin.created_at
        move: list[object] = [elapsed, entry.seat, entry.by, entry.action, entry.effects]
        if entry.outages:
            move += entry.public_action, entry.outages
        elif entry.public_action != entry.action:
            move.append(entry.public_action)
        return encode(move)
    secret = dict(vars(entry))
    if not entry.outages:
        del secret["outages"]
    head = {name: secret.pop(name) for name in ("at", "seat", "effects")}
    public = {name: secret.pop(name) for name in entry.public}
    return encode({"type": entry.type, **head, "public": public, "secret": secret})


def decode_entry(origin: Origin, data: bytes) -> Entry:
    stored = orjson.loads(data)
    if isinstance(stored, dict):
        facts = {name: tupled(fact) for name, fact in (stored["public"] | stored["secret"]).items()}
        kind = _BY_TYPE[stored["type"]]
        return kind(at=stored["at"], seat=stored["seat"], effects=stored["effects"], **facts)
    elapsed, seat, by, action, effects, *more = stored
    return Move(
        at=origin.created_at + elapsed,
        seat=seat,
        by=by,
        action=action,
        public_action=more[0] if more else action,
        effects=effects,
        outages=tupled(more[1]) if len(more) > 1 else (),
    )


def decode_log(origin: Origin, stored: Sequence[bytes]) -> list[Entry]:
    return [decode_entry(origin, text) for text in unpack(stored)]


def pack(texts: Sequence[str]) -> list[str]:
    packed = [""] * len(texts)
    for start in range(0, len(texts), BLOCK):
        block = zlib.compress("\n".join(texts[start : start + BLOCK]).encode())
        packed[start] = (_PACKED + b64encode(block)).decode()  # Plans and backups are JSON.
    return packed


def unpack(stored: Sequence[bytes]) -> list[bytes]:
    """The texts of a run of the list. If it starts inside a packed block, the first is empty."""
    texts = list(stored)
    for place, text in enumerate(stored):
        if text.startswith(_PACKED):
            try:
                block = zlib.decompress(b64decode(text[1:])).split(b"\n")
            except zlib.error as error:
                raise ValueError(error) from None
            texts[place : place + len(block)] = block
    return texts[: len(stored)]
