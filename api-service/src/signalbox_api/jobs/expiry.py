"""Deletes the games whose lifetime is over.

Redis gives no key of a game a lifetime. Each bucket has one queue of all its games, by age, and
today's GAME_TTL_DAYS decides which are due. So a changed setting reaches every game at once.
"""

from contextlib import suppress

import gevent

from .. import clock
from ..problems import Problem
from ..store import keys
from ..store.store import Store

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
        table = store.tables.load(game_id)
        if (expires_at := table.expires_at or clock.now() + ttl) <= clock.now():
            store.tables.remove(game_id, table, expired=True)
            return
    except Problem as problem:
        if problem.code == "store_unavailable":
            raise
        if problem.code == "game_not_found":
            store.tables.remove(game_id, None)
            return
        expires_at = clock.now() + ttl  # A game that cannot be read is left as it is.
    queue = keys.expiry(keys.bucket_of(game_id))
    store.client.call(queue, "ZADD", queue, "XX", expires_at - ttl, game_id)
