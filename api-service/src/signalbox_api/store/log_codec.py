"""The stored form of a log: a JSON text for each entry.

An entry is an object with its `type` and the fields that its class declares. Moves are most of a
game's memory, so they are lists, in the order of `MOVE_FIELDS`, without defaults at the end.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence

import orjson

from ..model.entries import KINDS, Entry, Move
from ..model.origin import Origin
from .codec import decode_outcome, encode, tupled

MOVE_FIELDS = ("at", "seat", "by", "action", "effects", "public_action", "outages", "outcome")
_IF_SET = ("outages", "charged_to", "outcome")

# In a packed log the first text of each block holds the whole block, compressed. The others are
# empty, so that the list still has a place for each version.
BLOCK = 128
_PACKED = b"z"


def encode_entry(origin: Origin, entry: Entry) -> str:
    if not isinstance(entry, Move):
        fields = {name: v for name, v in vars(entry).items() if v or name not in _IF_SET}
        return encode({"type": entry.type, **fields})
    move = [entry.at - origin.created_at, entry.seat, entry.by, entry.action, entry.effects]
    rare = 3 if entry.outcome else 2 if entry.outages else entry.public_action != entry.action
    return encode(move + [entry.public_action, entry.outages, entry.outcome][:rare])


def decode_entry(origin: Origin, data: bytes) -> Entry:
    stored = orjson.loads(data)
    if isinstance(stored, dict):
        kind, effects = KINDS[stored.pop("type")], stored.pop("effects")
        outcome = decode_outcome(stored.pop("outcome", None))
        fields = {name: tupled(value) for name, value in stored.items()}
        return kind(effects=effects, outcome=outcome, **fields)
    elapsed, seat, by, action, effects, *rare = stored
    return Move(
        at=origin.created_at + elapsed,
        seat=seat,
        by=by,
        action=action,
        effects=effects,
        public_action=rare[0] if rare else action,
        outages=tupled(rare[1]) if len(rare) > 1 else (),
        outcome=decode_outcome(rare[2]) if len(rare) > 2 else None,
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
