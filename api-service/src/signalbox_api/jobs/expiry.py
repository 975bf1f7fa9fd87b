"""Deletes the games whose lifetime is over.

Redis gives no key of a game a lifetime. Each bucket has one queue of all its games, by age, and
today's GAME_TTL_DAYS decides which are due. So a changed setting reaches every game at once.
"""

from contextlib import suppress

import gevent

from .. import clock, logs
from ..problems import Problem
from ..store import keys
from ..store.store import Store
from ..store.tables import Tables

_LONGEST_PAUSE_MS = 60_000
_BATCH = 100


def keep_expiring(store: Store, ttl: int) -> None:
    """Several processes may do this at once, as each removal checks that its game is unchanged."""
    while True:
        with suppress(Problem):  # Redis is away, which the client has logged.
            while due := _due(store, ttl):
                for game_id in due:
                    _expire(store, game_id, ttl)
        gevent.sleep(min(max(ttl // 10, 100), _LONGEST_PAUSE_MS) / 1000)


def _due(store: Store, ttl: int) -> list[str]:
    span = ("-inf", clock.now() - ttl, "LIMIT", 0, _BATCH)
    found = store.client.call_each([("ZRANGEBYSCORE", keys.expiry(b), *span) for b in keys.BUCKETS])
    return [game_id.decode() for part in found for game_id in part]


def _expire(store: Store, game_id: str, ttl: int) -> None:
    try:
        look_again_at = _remove_if_over(store.tables, game_id)
    except Exception as error:  # A game that cannot be read stays, and holds up no other.
        logs.failure("A game that may have expired is left for now", error, game_id=game_id)
        look_again_at = clock.now() + min(ttl, clock.DAY)
    if look_again_at:
        queue = keys.expiry(keys.bucket_of(game_id))
        store.client.call(queue, "ZADD", queue, "XX", look_again_at - ttl, game_id)


def _remove_if_over(tables: Tables, game_id: str) -> int | None:
    """When it expires, if that is still to come."""
    try:
        table = tables.load(game_id)
    except Problem as problem:
        if problem.code != "game_not_found":
            raise
        table = None
    if table and (table.expires_at or 0) > clock.now():
        return table.expires_at
    tables.remove(game_id, table, expired=True)
    return None
