"""Takes people's names and external ids out of a game's past."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .entries import Entry, SeatJoined, SeatRenamed, TokenAdded, TokenReplaced
from .origin import Origin


@dataclass
class _Sitter:
    """Someone who has had a seat, with all that the game has known of them."""

    seat: int
    external_id: str | None
    is_bot: bool = False
    names: set[str | None] = field(default_factory=set)
    tokens: set[str] = field(default_factory=set)


class Erased(NamedTuple):
    origin: Origin
    log: list[Entry]
    tokens: frozenset[str]  # all that the erased people have held, by which a rematch knows them
    names: frozenset[str | None]


@dataclass(frozen=True, slots=True)
class Erasure:
    """Of one user in any seat, or of those who have had one seat."""

    seat: int | None = None
    external_id: str | None = None
    # In a rematch a stranger may have taken the seat, so these two say who is meant.
    tokens: frozenset[str] | None = None
    names: frozenset[str | None] | None = None

    def from_past(self, origin: Origin, log: Sequence[Entry]) -> Erased:
        first, of_entries = _sitters(origin, log)
        seats = tuple(
            seat._replace(name=None, external_id=None) if self._covers(sitter) else seat
            for seat, sitter in zip(origin.seats, first, strict=True)
        )
        entries, erased = list(log), [sitter for sitter in first if self._covers(sitter)]
        for place, sitter in of_entries.items():
            if self._covers(sitter) and isinstance(entry := log[place], SeatJoined):
                entries[place] = replace(entry, name=None, external_id=None)
                erased.append(sitter)
            elif self._covers(sitter) and isinstance(entry, SeatRenamed):
                entries[place] = replace(entry, name=None)
        tokens = frozenset(token for sitter in erased for token in sitter.tokens)
        names = frozenset(name for sitter in erased for name in sitter.names)
        return Erased(replace(origin, seats=seats), entries, tokens, names)

    def from_webhook(self, body: dict[str, Any]) -> dict[str, Any]:
        data = self._from_facts(body["data"].get("seat"), body["data"])
        if "seats" in data:
            data["seats"] = [self._from_facts(n, seat) for n, seat in enumerate(data["seats"])]
        return body | {"data": data}

    def _covers(self, sitter: _Sitter) -> bool:
        if self.external_id is not None:
            return sitter.external_id == self.external_id
        meant = self.tokens is None or sitter.is_bot or not self.tokens.isdisjoint(sitter.tokens)
        return sitter.seat == self.seat and meant

    def _from_facts(self, seat: int | None, facts: dict[str, Any]) -> dict[str, Any]:
        if self.external_id is not None:
            covered = facts.get("external_id") == self.external_id
        else:
            named = self.names is None or facts.get("name") in {*self.names, None}
            covered = seat == self.seat and named
        erased = ("name", "external_id") if covered else ()
        return {name: None if name in erased else value for name, value in facts.items()}


def _sitters(origin: Origin, log: Sequence[Entry]) -> tuple[list[_Sitter], dict[int, _Sitter]]:
    """Who had each seat at first, and whom each entry with a name is about, by its place."""
    first = [
        _Sitter(number, seat.external_id, seat.bot is not None, {seat.name}, set(seat.tokens))
        for number, seat in enumerate(origin.seats)
    ]
    present, of_entries = list(first), {}
    for place, entry in enumerate(log):
        if isinstance(entry, SeatJoined):
            present[entry.seat] = _Sitter(entry.seat, entry.external_id)
        if isinstance(entry, SeatJoined | TokenReplaced | TokenAdded):
            present[entry.seat].tokens.add(entry.token)
        if isinstance(entry, SeatJoined | SeatRenamed):
            present[entry.seat].names.add(entry.name)
            of_entries[place] = present[entry.seat]
    for _, holder, token in origin.unlogged_tokens:
        if isinstance(holder, int):
            present[holder].tokens.add(token)
    return first, of_entries
