"""The log: an entry for each version. A table is its origin with the entries applied in order."""

from collections.abc import Iterable

from .entries import Entry
from .origin import Origin
from .table import Table


def replay(origin: Origin, entries: Iterable[Entry]) -> Table:
    table = Table.initial(origin, origin.deal())
    for entry in entries:
        entry.apply(table)
        for version, holder, token in origin.unlogged_tokens:
            if version == table.version:
                table.replace_token(holder, token)
    return table


def advance(table: Table, entry: Entry) -> Table:
    """The table's next version."""
    following = table.copy()
    entry.apply(following)
    return following
