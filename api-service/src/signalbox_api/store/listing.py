"""The indexes that list an API key's games without a scan.

Each has the same member for a game: its creation time and its id. Most are ordered by that. The
feed is ordered by the time of each game's last change. A user's own feed has the same scores.

A change can be stored after a later one has been read from the feed. So a reader first notes in
the feed how far it is going to read, and a write that comes later is put after that.
"""

import re
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import orjson

from .. import clock
from ..model.table import Table
from . import codec, keys
from .client import Client
from .plan import Plan

CURSOR = re.compile("[0-9]{13}" + keys.GAME_ID.pattern)
FEED_CURSOR = re.compile("[0-9]{13}" + CURSOR.pattern)

# The subsets, beside one for each status, ruleset and lookup key.
ALL, TO_ACT, LEFT, _FEED = "all", "to_act", "left", "changes"
_READ = "read"  # the feed's member whose score is minus the time up to which it has been read


class Place(NamedTuple):
    """Where a game stands in a list. Places compare as the games are ordered."""

    changed_at: int  # 0 outside the feed
    member: str

    @classmethod
    def from_cursor(cls, cursor: str) -> "Place":
        in_feed = FEED_CURSOR.fullmatch(cursor)
        return cls(int(cursor[:13]), cursor[13:]) if in_feed else cls(0, cursor)

    @property
    def cursor(self) -> str:
        return f"{self.changed_at:013}{self.member}" if self.changed_at else self.member

    @property
    def game_id(self) -> str:
        return self.member[13:]


class Page(NamedTuple):
    places: list[Place]
    more: bool


def of_ruleset(ruleset: str) -> str:
    return f"ruleset:{ruleset}"


def of_lookup(lookup_key: str) -> str:
    return f"lookup:{sha256(lookup_key.encode()).hexdigest()[:32]}"


def lookup_index(owner: str, lookup_key: str) -> str:
    """A game with a lookup key is created in that key's bucket, so one script can check this."""
    return keys.index(keys.bucket_for(lookup_key), owner, None, of_lookup(lookup_key))


def _subsets(table: Table) -> set[tuple[str | None, str]]:
    """Those that hold the game, each with the user that it is for, if any."""
    status, to_act = table.status, table.to_act
    subsets: list[tuple[str | None, str]] = [(user, LEFT) for user in table.former_users]
    subsets += (None, ALL), (None, status), (None, of_ruleset(table.origin.ruleset))
    if table.origin.lookup_key:
        subsets.append((None, of_lookup(table.origin.lookup_key)))
    for number, seat in enumerate(table.seats):
        if seat.external_id is not None:
            subsets += [(seat.external_id, subset) for subset in (ALL, status, _FEED)]
            if number in to_act and not seat.bot:
                subsets.append((seat.external_id, TO_ACT))
    return set(subsets)


def plan_update(plan: Plan, before: Table | None, table: Table) -> None:
    origin = table.origin
    if origin.owner is None:
        return
    bucket, member = keys.bucket_of(origin.id), f"{origin.created_at:013}{origin.id}"
    index = partial(keys.index, bucket, origin.owner)
    old, new = _subsets(before) if before else set(), _subsets(table)
    # A game that is only indexed again keeps its place, or every reader would get it once more.
    plan.write("FEED", index(None, _FEED), str(table.changed_at), member, "" if before else "keep")
    user_feeds = {subset for subset in new if subset[1] == _FEED}
    for subset in user_feeds:
        plan.write("FED", index(*subset), member)
    if old == new:
        return
    for subset in old - new:
        plan.write("ZREM", index(*subset), member)
    for subset in new - old - user_feeds:
        plan.write("ZADD", index(*subset), "0", member)
    indexes = [index(None, _FEED), *(index(*subset) for subset in new)]
    plan.write("HSET", keys.listed(bucket), origin.id, codec.encode([member, indexes]))


def plan_removal(client: Client, plan: Plan, game_id: str) -> None:
    listed = keys.listed(keys.bucket_of(game_id))
    if entries := client.call(listed, "HGET", listed, game_id):
        member, indexes = orjson.loads(entries)
        for index in indexes:
            plan.write("ZREM", index, member)
        plan.write("HDEL", listed, game_id)


class Listing:
    """One API key's indexes."""

    def __init__(self, client: Client, owner: str) -> None:
        self._client = client
        self._owner = owner

    def newest(self, user: str | None, subsets: list[str], after: Place | None, size: int) -> Page:
        """The games that are in any of these subsets, newest first."""
        span = (f"({after.member}" if after else "+", "-", "LIMIT", 0, size + 1)
        indexes = [index for subset in subsets for index in self._each_bucket(user, subset)]
        found = self._client.call_each([("ZREVRANGEBYLEX", index, *span) for index in indexes])
        members = sorted({member.decode() for part in found for member in part}, reverse=True)
        return Page([Place(0, member) for member in members[:size]], len(members) > size)

    def look_up(self, lookup_key: str) -> str | None:
        """The id of the game that has this key."""
        index = lookup_index(self._owner, lookup_key)
        found = self._client.call(index, "ZRANGE", index, 0, 0)
        return Place(0, found[0].decode()).game_id if found else None

    def changed(self, user: str | None, after: Place, size: int) -> Page:
        """The games that changed after this place, oldest first. None will be put before them."""
        first = self._read_feed(user, after, clock.now(), size)
        if not first:
            return Page([], False)
        until = first[:size][-1].changed_at
        feeds = self._each_bucket(None, _FEED)
        self._client.call_each([("ZADD", feed, "LT", -until, _READ) for feed in feeds])
        places = self._read_feed(user, after, until, size)
        return Page(places[:size], len(first) > size or len(places) > size)

    def _read_feed(self, user: str | None, after: Place, until: int, size: int) -> list[Place]:
        feeds, since = self._each_bucket(user, _FEED), after.changed_at
        spans = ((since, since), (f"({since}", until, "LIMIT", 0, size + 1))
        found = self._client.call_each(
            [("ZRANGEBYSCORE", feed, *span, "WITHSCORES") for feed in feeds for span in spans]
        )
        places = (
            Place(int(float(score)), member.decode())
            for part in found
            for member, score in zip(part[::2], part[1::2], strict=True)
        )
        return sorted(place for place in places if after < place and place.changed_at <= until)

    def _each_bucket(self, user: str | None, subset: str) -> list[str]:
        return [keys.index(bucket, self._owner, user, subset) for bucket in keys.BUCKETS]
