"""When no move could be acknowledged, so that players get that time back.

The web workers keep a heartbeat in Redis, and beat only while a move would get through. A gap
between beats is an outage, whatever caused it: no worker served, or a Redis server did not answer,
took no writes or lacked its replicas.

Twice a second each worker looks at the beat, and beats if nobody else has. So one of them does the
writing, and another takes over within a second.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress

import gevent
from gevent.event import Event

from .. import clock
from ..problems import Problem
from .client import Client, Script

_HEARTBEAT = Script("heartbeat")
_KEY = "signalbox:outages"
_LOOK_SECONDS = 0.5
_READ_SECONDS = 0.1  # how long a process that does not beat trusts what it has read
_LATE_MS = 700  # A beat is overdue. That is an outage if a worker has just started or had failed.
_STALE_MS = 1000
_STALL_MS = 1500  # the gap that is left by a busy worker, or by one that takes over from another

Span = tuple[int, int]


class Outages:
    """`probe` raises a Problem unless every Redis server would acknowledge a write."""

    def __init__(self, client: Client, probe: Callable[[], None]) -> None:
        self._client = client
        self._probe = probe
        self._heart: gevent.Greenlet[..., None] | None = None
        self._looked = Event()
        self._failing = False
        self._checked_at = -math.inf
        self._spans: list[Span] = []
        self._latest = -1  # the stored `latest` that goes with those
        self._beat = 0  # 0 if there has never been one
        self._read_at = 0  # by Redis's clock, as the beat is
        self._stopping = False

    def start_heartbeat(self) -> None:
        self._heart = gevent.spawn(self._keep_beating)

    def stop_heartbeat(self) -> None:
        """This worker takes no more requests. Deadlines wait until another has shown itself."""
        if heart := self._heart:
            heart.kill()
            self._heart, self._checked_at = None, -math.inf
            with suppress(Problem):
                self._client.call(_KEY, "HSET", _KEY, "stopping", 1)

    def since(self, moment: int) -> list[Span]:
        """The start and end of each outage, oldest first, as far as it lies after the moment."""
        so_far = self._outage_until()
        spans = [*self._spans, (self._beat, so_far)] if so_far else self._spans
        if not spans or spans[-1][1] <= moment:
            return []
        # An outage that starts at 0 began before any beat. If little is left, it was none.
        return [
            (max(start, moment), end)
            for start, end in spans
            if end - moment > (0 if start else _STALE_MS)
        ]

    def ongoing(self) -> bool:
        """Whether an outage may have begun. No seat must run out of time until that is known."""
        self._read()
        return self._stopping or self._read_at - self._beat > _LATE_MS

    def _outage_until(self) -> int | None:
        """The present, if it lies in an outage that no beat has ended yet."""
        if self._heart is None:
            self._read()
            return self._read_at if self._read_at - self._beat > _STALE_MS else None
        if not self._failing:
            if not self._stale:
                return None
            # Either Redis is slow to answer, or this worker has stalled and will know in a moment.
            self._looked.clear()
            if self._looked.wait(_LOOK_SECONDS) and not self._failing:
                return None
        return max(self._beat, clock.now()) if self._latest >= 0 else None

    @property
    def _stale(self) -> bool:
        return 1000 * (time.monotonic() - self._checked_at) > _STALE_MS

    def _keep_beating(self) -> None:
        while True:
            try:
                self._look()
                self._failing = False
            except Problem:
                self._failing = True
            self._looked.set()
            gevent.sleep(_LOOK_SECONDS)

    def _look(self) -> None:
        was_away = self._failing or self._latest < 0
        if was_away:
            self._run()  # Redis may take no writes, and still tell when the outage began.
        elif not self._stale:
            stored = self._client.call(_KEY, "HMGET", _KEY, "beat", "latest")
            beat, latest = (int(value or 0) for value in stored)
            if beat != self._beat and latest == self._latest:
                self._beat, self._checked_at = beat, time.monotonic()
                return
        self._probe()
        self._run(_LATE_MS if was_away else _STALL_MS)
        self._checked_at = time.monotonic()

    def _read(self) -> None:
        if time.monotonic() - self._checked_at > _READ_SECONDS:
            self._run()
            self._checked_at = time.monotonic()

    def _run(self, *longest_gap: int) -> None:
        reply = self._client.run(_HEARTBEAT, [_KEY], [self._latest, *longest_gap])
        self._read_at, self._beat, self._latest, stopping, stored = reply
        self._stopping = stopping is not None
        if stored is not None:
            fields = zip(stored[::2], stored[1::2], strict=True)
            self._spans = sorted((int(start), int(end)) for start, end in fields if start.isdigit())
