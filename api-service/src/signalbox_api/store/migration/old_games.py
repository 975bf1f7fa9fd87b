"""Reads a game of format 1 or 2. No I/O.

Release 0.1.0 stored `origin` and `snapshot`. Release 0.2.0 put what it added beside them, in
`origin_extra` and `snapshot_extra`. The second starts with a checksum over the snapshot and itself,
and so does not fit if 0.1.0 wrote the game last.

The snapshot says how a game stands, and its log may be damaged. So the log is replayed only for
what the snapshot lacks, and an entry that cannot be read is left as it is.
"""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

import orjson

from signalbox_rules import UnsupportedVersion, load_game

from ...model.clock import Clock, Outage
from ...model.entries import KINDS, Entry, Move, RematchOffered, SeatForfeited, SeatLeft
from ...model.log import replay
from ...model.origin import Origin
from ...model.outcome import Outcome
from ...model.seat import Seat
from ...model.table import Table
from ...pacing import paced
from .. import codec, log_codec
from ..codec import DAMAGE, tupled

Fields = Mapping[bytes, bytes]

OLD_FIELDS = ("origin_extra", "snapshot_extra")

# The settings that were fields of the origin, and what a game that lacks one was played by.
_SETTINGS = {
    "managed": False,
    "turn_seconds": None,
    "forfeit_after_timeouts": None,
    "clock": None,
    "remind_seconds": None,
    "hints": False,
    "takebacks": False,
    "spectators": True,
    "rematch": True,
}


def open_game(fields: Fields, stored_log: Sequence[bytes]) -> tuple[Table, list[bytes]]:
    """A game of any format: its table, and its log as today's format stores it.

    Raises one of `codec.DAMAGE`, or the Problem `unsupported_format`.
    """
    if int(fields[b"format"]) < codec.FORMAT:
        return _convert(fields, stored_log)
    codec.check_format(fields[b"format"])
    origin = codec.decode_origin(fields[b"origin"])
    try:
        table = codec.decode_snapshot(origin, fields[b"snapshot"], fields[b"checksum"])
    except DAMAGE:
        table = replay(origin, paced(log_codec.decode_log(origin, stored_log)))
    return table, list(stored_log)


def _convert(fields: Fields, stored_log: Sequence[bytes]) -> tuple[Table, list[bytes]]:
    log = _Log(_origin(fields), stored_log)
    if b"origin_extra" not in fields:
        with suppress(*DAMAGE):
            log.origin = replace(log.origin, actions_given=_actions_given(log))
    try:
        table = _from_snapshot(fields, log)
    except DAMAGE:
        table = replay(log.origin, paced(log.entries()))
        table.outcome = table.outcome and _outcome(table, table.outcome.reason, log)
    if table.outcome:
        log.record_end(table.outcome)
    _check_reads_back(table)
    return table, log.stored()


def _check_reads_back(table: Table) -> None:
    snapshot, checksum = codec.encode_snapshot(table)
    origin = codec.decode_origin(codec.encode_origin(table.origin))
    if codec.decode_snapshot(origin, snapshot.encode(), checksum.encode()) != table:
        raise ValueError("The new form reads back as another game.")


def _origin(fields: Fields) -> Origin:
    values, extra = orjson.loads(fields[b"origin"]), orjson.loads(fields.get(b"origin_extra", "{}"))
    values["seats"] = _seats(values["seats"], extra.pop("seats", ()))
    values["receipt_id"] = values.pop("mark")
    values |= extra
    if bank := values.pop("bank", None):
        values["clock"] = {"initial_seconds": bank[0], "increment_seconds": bank[1]}
    values["settings"] = {name: values.pop(name, absent) for name, absent in _SETTINGS.items()}
    origin = Origin(**values)
    codec.require_ruleset(origin)
    return origin


def _seats(seats: list[dict[str, Any]], extras: Sequence[dict[str, Any]]) -> tuple[Seat, ...]:
    for seat, extra in zip(seats, extras, strict=False):
        seat |= {name: tupled(value) for name, value in extra.items()}
        seat["out_before"] = seat.pop("forfeits_before", 0)
    return tuple(Seat(**seat) for seat in seats)


def _actions_given(log: "_Log") -> int:
    """No other move is made in the lobby, or by a person in the millisecond of the creation."""
    origin = log.origin
    moves = (log.entry(place) for place in takewhile(log.is_move, range(len(log.texts))))
    if not all(seat.ready and not seat.open for seat in origin.seats):
        return len(list(moves))
    instant = list(takewhile(lambda move: move.at == origin.created_at, moves))
    return len(instant) if any(isinstance(m, Move) and m.by == "player" for m in instant) else 0


def _from_snapshot(fields: Fields, log: "_Log") -> Table:
    origin, values, extra = log.origin, orjson.loads(fields[b"snapshot"]), _extra(fields)
    try:
        game = load_game(values["game"])
    except UnsupportedVersion:
        raise codec.too_new() from None
    more = extra or {}
    offers = [e.rematch_id for e in log.others.values() if isinstance(e, RematchOffered)]
    table = Table(
        origin=origin,
        game=game,
        seats=_seats(values["seats"], more.get("seats", ())),
        host=origin.host,
        decisions=tuple(values["decisions"]),
        rematch_ids=tuple(filter(None, dict.fromkeys([*offers, values["rematch_id"]]))),
        **{name: values[name] for name in ("version", "started", "invite", "changed_at")},
        **{n: tupled(more[n]) for n in ("former_users", "erasures") if n in more},
        outages=_with_grace(origin, more.get("outages", ())),
    )
    if "outcome" in more:
        reason, ranks = tupled(more["outcome"])
        table.outcome = Outcome(reason, ranks, game.standings()["scores"])
    elif table.started and not game.to_act:
        table.outcome = _outcome(table, "completed", log)
    if "clock" in more:
        table.clock = Clock(*tupled(more["clock"]))
    elif whole := table.starting_time:
        times = (values["deadline"] if n in table.to_act else whole for n in range(game.seats))
        table.clock = Clock(tuple(times), table.to_act)
    # Only the log tells in what order seats left. 0.1.0 counted no timeouts either.
    if any(isinstance(entry, SeatLeft) for entry in log.others.values()) or (
        extra is None and any(b'"timeout"' in text for text in log.texts)
    ):
        with suppress(*DAMAGE):
            if (replayed := replay(origin, paced(log.entries()))).version == table.version:
                table.seats, table.former_users = replayed.seats, replayed.former_users
    return table


def _extra(fields: Fields) -> dict[str, Any] | None:
    """None if 0.1.0 wrote the snapshot. It raises if either is damaged."""
    if not codec.is_intact(fields[b"snapshot"], fields[b"checksum"]):
        raise ValueError("The checksum is wrong.")
    checksum, _, text = fields.get(b"snapshot_extra", b"").partition(b" ")
    if b"%d" % zlib.crc32(text, int(fields[b"checksum"])) == checksum:
        return dict(orjson.loads(text))
    if fields[b"format"] != b"1":
        raise ValueError("The checksum is wrong.")
    return None


def _outcome(table: Table, reason: Any, log: "_Log") -> Outcome:
    """As those releases ranked: a seat that left kept its place, and only forfeits came last."""
    standings = table.game.standings()
    places = [(0, rank) for rank in standings["ranks"]]
    groups = [e.together for e in log.others.values() if isinstance(e, SeatForfeited)]
    for order, together in enumerate(groups):
        for seat in together:
            places[seat] = (1, -order)
    ranks = tuple(1 + sum(other < place for other in places) for place in places)
    return Outcome(reason, None if reason == "aborted" else ranks, standings["scores"])


def _with_grace(origin: Origin, outages: Sequence[Sequence[int]]) -> tuple[Outage, ...]:
    """After an outage a turn had 30 seconds at most. Its past versions must go on saying so."""
    seconds = origin.settings["turn_seconds"]
    grace = (1000 * min(seconds, 30),) if seconds else ()
    return tuple((start, end, *grace) for start, end in outages)


class _Log:
    """A move was stored as it is today. Other entries had their facts in `public` and `secret`."""

    def __init__(self, origin: Origin, stored: Sequence[bytes]) -> None:
        self.origin = origin
        self._stored = self.texts = list(stored)
        with suppress(*DAMAGE):
            self.texts = log_codec.unpack(stored)
        self.others: dict[int, Entry] = {}  # those that are stored anew, by place
        for place, text in enumerate(self.texts):
            if text.startswith(b"{") or text.endswith(b"]]]"):  # A move's outages come last.
                with suppress(*DAMAGE):
                    entry = self._read(text)
                    entry.outages = _with_grace(origin, entry.outages)
                    self.others[place] = entry

    def _read(self, text: bytes) -> Entry:
        if text.startswith(b"["):
            return log_codec.decode_entry(self.origin, text)
        old = orjson.loads(text)
        facts = {name: tupled(fact) for name, fact in (old["public"] | old["secret"]).items()}
        return KINDS[old["type"]](at=old["at"], seat=old["seat"], effects=old["effects"], **facts)

    def is_move(self, place: int) -> bool:
        return self.texts[place].startswith(b"[")

    def entry(self, place: int) -> Entry:
        return self.others.get(place) or log_codec.decode_entry(self.origin, self.texts[place])

    def entries(self) -> list[Entry]:
        return [self.entry(place) for place in range(len(self.texts))]

    def record_end(self, outcome: Outcome) -> None:
        """Put the outcome in the entry that ended the game, so that a replay keeps its ranks."""
        for place in reversed(range(len(self.texts))):
            with suppress(*DAMAGE):
                entry = self.entry(place)
                if any(effect["type"] == "game_over" for effect in entry.effects):
                    entry.record_end(outcome)
                    self.others[place] = entry
                    return

    def stored(self) -> list[bytes]:
        texts = list(self.texts)
        for place, entry in self.others.items():
            texts[place] = log_codec.encode_entry(self.origin, entry).encode()
            if log_codec.decode_entry(self.origin, texts[place]) != entry:
                raise ValueError("An entry reads back as another.")
        if self.texts == self._stored:
            return texts
        stored = list(self._stored)  # It is packed. Pack again only the blocks that have changed.
        for start in {place - place % log_codec.BLOCK for place in self.others}:
            block = [text.decode() for text in texts[start : start + log_codec.BLOCK]]
            stored[start] = log_codec.pack(block)[0].encode()
        return stored
