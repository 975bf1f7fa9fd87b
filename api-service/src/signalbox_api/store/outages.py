"""When players could not be served, so that their clocks can be put right.

While any game's clock may run, each web worker writes a heartbeat to Redis. A gap between beats is
an outage, whatever caused it: no worker ran, or a Redis server did not answer or took no writes.
"""

import math
import time

import gevent

from .. import clock
from ..problems import Problem
from .client import Client, Script
from .queues import Queues

_HEARTBEAT = Script("heartbeat")
_KEY = "signalbox:outages"
_BEAT_SECONDS = 0.5
_READ_SECONDS = 0.1
_GAP_MS = 1000
_STALL_MS = 1500  # the gap that a worker which was already running may leave

Span = tuple[int, int]


class Outages:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._beating = False
        self._failing = False
        self._checked_at = -math.inf
        self._spans: list[Span] = []
        self._ongoing = False
        self._before_start: list[Span] = []

    def start_heartbeat(self) -> None:
        self._beating = True
        gevent.spawn(self._keep_beating)

    def since(self, moment: int) -> list[Span]:
        """The start and end of each outage, oldest first, as far as it lies after the moment."""
        self._refresh()
        spans = self._spans
        if self._failing and self._checked_at > -math.inf:  # Redis may be full, and still be read.
            now = clock.now()
            spans = [*spans, (now - int(1000 * (time.monotonic() - self._checked_at)), now)]
        # An outage that starts at 0 began before any beat. If little is left, it was none.
        return [
            (max(start, moment), end)
            for start, end in spans
            if end - moment > (0 if start else _GAP_MS)
        ]

    def ongoing(self) -> bool:
        """Whether no worker serves now. The last outage then ends at the present."""
        self._refresh()
        return self._ongoing

    def _refresh(self) -> None:
        age = time.monotonic() - self._checked_at
        if not self._beating and age > _READ_SECONDS:
            self._read()
        elif self._beating and not self._failing and 1000 * age > _GAP_MS:
            self._try_to_beat()

    def _keep_beating(self) -> None:
        while True:
            self._try_to_beat()
            gevent.sleep(_BEAT_SECONDS)

    def _try_to_beat(self) -> None:
        try:
            self._beat()
            self._failing = False
        except Problem:
            self._failing = True

    def _beat(self) -> None:
        if Queues(self._client).clocks_may_run():
            age = 1000 * (time.monotonic() - self._checked_at)
            self._run(*((_GAP_MS, "") if age == math.inf else (_STALL_MS, int(age))))
        else:
            self._client.call(_KEY, "DEL", _KEY)
            self._spans, self._checked_at = [], time.monotonic()

    def _read(self) -> None:
        first = self._checked_at == -math.inf
        now, beat = self._run()
        if first and beat is None:  # Deadlines that 0.1.0 set may have passed during the upgrade.
            self._before_start = [(0, now)]
        self._ongoing = beat is not None and now - beat > _GAP_MS
        if not self._spans or self._spans[0][0]:
            self._spans = self._before_start + self._spans
        if beat and self._ongoing:
            self._spans.append((beat, now))

    def _run(self, *beat: int | str) -> tuple[int, int | None]:
        """Redis's time, and that of the last beat."""
        now, stored = self._client.run(_HEARTBEAT, [_KEY], beat)
        ends = dict(zip(stored[::2], map(int, stored[1::2]), strict=True))
        last_beat = ends.pop(b"beat", None)
        self._spans = sorted((int(start), end) for start, end in ends.items())
        self._checked_at = time.monotonic()
        return now, last_beat
