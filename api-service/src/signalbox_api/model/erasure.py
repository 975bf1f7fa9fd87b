"""Takes people's names and external ids out of a game's past."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from .entries import Entry, SeatJoined, SeatRenamed
from .origin import Origin


@dataclass(frozen=True, slots=True)
class Erasure:
    """Of everyone who has had one seat, or of one user in any seat."""

    seat: int | None = None
    external_id: str | None = None

    def covers(self, seat: int | None, external_id: str | None) -> bool:
        return seat == self.seat if self.external_id is None else external_id == self.external_id

    def from_past(self, origin: Origin, log: Iterable[Entry]) -> tuple[Origin, list[Entry]]:
        covered = [self.covers(n, seat.external_id) for n, seat in enumerate(origin.seats)]
        seats = tuple(
            seat._replace(name=None, external_id=None) if erase else seat
            for seat, erase in zip(origin.seats, covered, strict=True)
        )
        entries = []
        for entry in log:
            if isinstance(entry, SeatJoined):
                covered[entry.seat] = self.covers(entry.seat, entry.external_id)
                if covered[entry.seat]:
                    entry = replace(entry, name=None, external_id=None)
            elif isinstance(entry, SeatRenamed) and covered[entry.seat]:
                entry = replace(entry, name=None)
            entries.append(entry)
        return replace(origin, seats=seats), entries

    def from_webhook(self, body: dict[str, Any]) -> dict[str, Any]:
        data = self._from_facts(body["data"].get("seat"), body["data"])
        if "seats" in data:
            data["seats"] = [self._from_facts(n, seat) for n, seat in enumerate(data["seats"])]
        return body | {"data": data}

    def _from_facts(self, seat: int | None, facts: dict[str, Any]) -> dict[str, Any]:
        erased = ("name", "external_id") if self.covers(seat, facts.get("external_id")) else ()
        return {name: None if name in erased else value for name, value in facts.items()}
