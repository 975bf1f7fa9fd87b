"""The log: an entry for each version. A table is its origin with the entries applied in order."""

from collections.abc import Iterable
from typing import Any, cast

from ..clock import rfc3339
from ..shapes.events import Event
from .entries import Entry, Move
from .origin import Origin
from .seat import FORGOTTEN_NAME
from .table import Table


def replay(origin: Origin, entries: Iterable[Entry]) -> Table:
    table = Table.initial(origin, origin.deal())
    for entry in entries:
        entry.apply(table)
    return table


def advance(table: Table, entry: Entry) -> Table:
    """The table's next version."""
    following = table.copy()
    entry.apply(following)
    return following


def to_event(entry: Entry, version: int) -> Event:
    """What everyone may know of an entry."""
    event: dict[str, Any] = {
        "version": version,
        "at": rfc3339(entry.at),
        "type": entry.type,
        "seat": entry.seat,
    }
    if isinstance(entry, Move):
        event["action"], event["by"] = entry.public_action, entry.by
    for name in entry.public:
        event[name] = getattr(entry, name)
    if "name" in event:
        event["name"] = event["name"] or FORGOTTEN_NAME
    event["effects"] = entry.effects
    return cast(Event, event)
