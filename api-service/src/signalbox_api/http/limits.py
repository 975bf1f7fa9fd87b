"""Rate limits by seat, API key and address, shared by all workers."""

import math
import time
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment

from ..games.access import Caller, recognise
from ..model.table import Table
from ..problems import Problem
from ..settings import Settings
from ..store.counters import Counters
from ..store.tables import Tables

_WINDOW_SECONDS = 60
_MOST_CALLERS = 50_000


@dataclass(slots=True)
class _Tally:
    until: float
    unreported: int = 0
    blocked: bool = False


class Limiter:
    """A worker reports to Redis after each hundredth of the limit, not after each request.

    So a move costs no extra round trip, and a caller gets at most 1% more for each worker.
    """

    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self._tallies: dict[str, _Tally] = {}

    def charge(self, caller: str, limit: int) -> None:
        """Count a request, and raise `rate_limited` if it is one too many. 0 is no limit."""
        if not limit:
            return
        now = time.monotonic()
        tally = self._tallies.get(caller)
        if tally is None or tally.until <= now:
            if len(self._tallies) >= _MOST_CALLERS:
                self._tallies.clear()  # Redis has the totals.
            tally = self._tallies[caller] = _Tally(now + _WINDOW_SECONDS)
        if not tally.blocked:
            tally.unreported += 1
            if tally.unreported >= limit // 100:
                self._report(caller, tally, limit)
        if tally.blocked:
            seconds = max(1, math.ceil(tally.until - time.monotonic()))
            detail = f"The limit is {limit} requests a minute. Try again in {seconds} s."
            raise Problem("rate_limited", detail, retry_after=seconds)

    def _report(self, caller: str, tally: _Tally, limit: int) -> None:
        count, tally.unreported = tally.unreported, 0
        try:
            total, left_ms = self._counters.add_requests(caller, count, 1000 * _WINDOW_SECONDS)
        except Problem:
            return  # Without Redis, what does not need it goes on and the rest fails anyway.
        tally.until = time.monotonic() + left_ms / 1000
        tally.blocked = total > limit


def allowance_of(tables: Tables, game_id: str, caller: Caller) -> str | None:
    """Names the token's seat or host, so that a new token brings no new allowance.

    None if the token is not one of this game's.
    """
    if (cached := tables.cached(game_id)) and (name := _holder(cached, caller)):
        return name
    try:
        return _holder(tables.load(game_id), caller)
    except Problem as problem:
        if problem.code == "store_unavailable":
            raise  # To wait for Redis twice would double the time until the 503.
        return None


def _holder(table: Table, caller: Caller) -> str | None:
    viewer = recognise(table, Caller(caller.token))
    if viewer.seat is not None:
        return f"seat:{table.origin.id}:{viewer.seat}"
    return f"host:{table.origin.id}" if viewer.host else None


def client_address(environ: WSGIEnvironment, settings: Settings) -> str:
    """The nearest address that is not a trusted proxy's. Anything further could be made up."""
    peer: str = environ.get("REMOTE_ADDR", "")
    if not settings.trusted_proxies and ":" not in peer:
        return peer
    client = None
    for hop in [peer, *reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(","))]:
        if (address := _parse(hop)) is None:
            break
        client = address
        if not any(address in network for network in settings.trusted_proxies):
            break
    if isinstance(client, IPv6Address):  # One subscriber has a whole /64.
        return str(IPv6Network((int(client), 64), strict=False))
    return str(client)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
