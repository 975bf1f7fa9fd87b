"""An API key's list of games: newest first or, for catching up, in the order of their changes."""

from dataclasses import dataclass, replace

from ..model.table import Table
from ..pacing import paced
from ..problems import Problem
from ..store import listing
from ..store.listing import Listing, Page, Place
from ..store.tables import Tables

_MOST_PASSED_OVER = 1000  # for one page, of games that a filter without an index rules out


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    status: str | None
    ruleset: str | None
    external_id: str | None
    lookup_key: str | None
    to_act: bool | None
    include_left: bool | None
    updated_after: int | None

    def admits(self, table: Table) -> bool:
        acting = (table.seats[number] for number in table.to_act)
        return (
            self.status in (None, table.status)
            and self.ruleset in (None, table.origin.ruleset)
            and (
                not self.to_act
                or any(s.external_id == self.external_id and not s.bot for s in acting)
            )
        )


def is_cursor(text: str, catching_up: bool) -> bool:
    return bool((listing.FEED_CURSOR if catching_up else listing.CURSOR).fullmatch(text))


def find_games(
    tables: Tables, owner: str, wanted: Filter, cursor: str | None, limit: int
) -> tuple[list[Table], str | None]:
    """A page, and the cursor of the next one."""
    indexes = tables.listing(owner)
    found: list[Table] = []
    last, looked_at = Place.from_cursor(cursor) if cursor else None, 0
    while looked_at < limit + _MOST_PASSED_OVER:
        places, more = _read(indexes, wanted, last, max(limit, looked_at))
        for last in paced(places):
            table = _load(tables, last, wanted)
            if table and wanted.admits(table):
                found.append(table)
                if len(found) == limit:
                    return found, last.cursor if more or last != places[-1] else None
        if not more:
            return found, None
        looked_at += len(places)
    return found, last.cursor if last else None


def _read(indexes: Listing, wanted: Filter, after: Place | None, size: int) -> Page:
    user = wanted.external_id
    if wanted.updated_after is not None:
        return indexes.changed(user, after or Place(max(0, wanted.updated_after + 1), ""), size)
    if wanted.lookup_key:
        subsets = [listing.of_lookup(wanted.lookup_key)]
    elif wanted.to_act:
        subsets = [listing.TO_ACT]
    elif wanted.ruleset and user is None and wanted.status is None:
        subsets = [listing.of_ruleset(wanted.ruleset)]
    else:
        subsets = [wanted.status or listing.ALL, *([listing.LEFT] if wanted.include_left else ())]
    return indexes.newest(user, subsets, after, size)


def _load(tables: Tables, place: Place, wanted: Filter) -> Table | None:
    """A game that has just gone, or cannot be read here, does not spoil the rest."""
    try:
        table = tables.load(place.game_id)
    except Problem as problem:
        # The list that erases a user must not seem complete without such a game.
        no_ruleset = "ruleset" in problem.params and not wanted.include_left
        if problem.code in ("game_not_found", "game_damaged") or no_ruleset:
            return None
        raise
    if 0 < place.changed_at < table.changed_at:
        # It has just changed again, and will come again. A caller who went on from its new time
        # would miss the games in between.
        return replace(table, changed_at=place.changed_at)
    return table
