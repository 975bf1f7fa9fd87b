"""A series: a game and all that rematches link to it. They share tokens, names and a bucket."""

from collections.abc import Iterator

from ..model.table import Table
from ..pacing import paced
from ..problems import Problem
from ..store.tables import Tables

# One write may have to change a whole series. Players stop short, and so leave the host some room.
LONGEST_FOR_PLAYERS, LONGEST = 200, 250


def others(tables: Tables, table: Table, later_only: bool = False) -> Iterator[Table]:
    """The rest of the game's series, or only its rematches and theirs. The nearest come first."""
    seen, queue = {table.origin.id, None}, [(table.origin.rematch_of, table.rematch_ids)]
    for earlier, later in paced(queue):
        for game_id in (*later, None if later_only else earlier):
            if game_id in seen or game_id is None:
                continue
            seen.add(game_id)
            try:
                other = tables.load(game_id)
            except Problem as problem:
                if problem.code not in ("game_not_found", "game_damaged"):
                    raise
                queue.append(tables.links_of_removed(game_id))
            else:
                queue.append((other.origin.rematch_of, other.rematch_ids))
                yield other
