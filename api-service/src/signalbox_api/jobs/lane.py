"""Works through the queues of one kind. Each kind has a lane, so that none holds up another."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from gevent.event import Event
from gevent.pool import Group

from .. import clock, logs
from ..problems import Problem
from ..store.queues import Queue, Queues

_POLL_MS = 100
_AFTER_FAILURE_MS = 250


class _Next(NamedTuple):
    """What is known of a queue's next job. It may be earlier than the truth, but never later."""

    ready_at: int
    score: int


class _Running(NamedTuple):
    queue: Queue
    job: str
    started: float


class Lane:
    """Claims a job only when it can start it, so the others keep their places in Redis.

    A free place goes to the owner who has the fewest, and then to the one served longest ago.
    `width` limits all jobs together, and `share(owner)` those of one owner just now.
    """

    def __init__(
        self,
        queues: Queues,
        work: Callable[[Queue, str], None],
        width: int,
        share: Callable[[str], int] | None = None,
    ) -> None:
        self._queues = queues
        self._work = work
        self._width = width
        self._share = share or (lambda owner: width)
        self._next: defaultdict[str, dict[Queue, _Next]] = defaultdict(dict)  # by owner
        self._served_at: defaultdict[str, float] = defaultdict(float)
        self._running: list[_Running] = []
        self._greenlets = Group()
        self._nudged = Event()

    def expect(self, queue: Queue, score: int) -> None:
        timed = queue.kind.timed
        self._note(queue, _Next(score, score) if timed else _Next(0, min(score, clock.now())))

    def run(self) -> None:
        while True:
            self._nudged.clear()
            try:
                wait_ms = self._start_next()
            except Problem:  # Redis is away, which the client has logged.
                wait_ms = _AFTER_FAILURE_MS
            if wait_ms > 0:
                self._nudged.wait(None if wait_ms == math.inf else wait_ms / 1000)

    def renew_leases(self, older_than: float) -> None:
        jobs = defaultdict(list)
        for running in self._running:
            if time.monotonic() - running.started > older_than:
                jobs[running.queue.bucket].append(running.job)
        for bucket, names in jobs.items():
            self._queues.renew(bucket, names)

    def finish(self, seconds: float) -> None:
        """Let running jobs end. The lease of any that does not will bring it back."""
        self._greenlets.join(seconds)

    def _note(self, queue: Queue, following: _Next) -> None:
        known = self._next[queue.owner]
        known[queue] = min(following, known.get(queue, following))
        self._nudged.set()

    def _start_next(self) -> float:
        """Returns the milliseconds until there may be more to start."""
        wait_ms, free = math.inf, self._width - len(self._running)
        places = Counter(running.queue.owner for running in self._running)
        for owner in sorted(self._next, key=lambda o: (places[o], self._served_at[o])):
            known = self._next[owner]
            if not (free and known):
                continue
            queue = min(known, key=known.__getitem__)
            if (early_ms := known[queue].ready_at - clock.now()) > 0:
                wait_ms = min(wait_ms, early_ms)
            elif (room := self._share(owner) - places[owner]) <= 0:
                wait_ms = min(wait_ms, _POLL_MS)
            else:
                self._claim(queue, min(free, room))
                return 0
        return wait_ms

    def _claim(self, queue: Queue, most: int) -> None:
        del self._next[queue.owner][queue]
        self._served_at[queue.owner] = time.monotonic()
        try:
            jobs, following, held_ms = self._queues.claim(queue, most)
        except Problem:  # The other queues may be on servers that answer.
            jobs, following, held_ms = [], None, _AFTER_FAILURE_MS
        if following is not None:
            self.expect(queue, following)
        if held_ms is not None:
            self._note(queue, _Next(clock.now() + held_ms, 0))
        for job in jobs:
            self._running.append(running := _Running(queue, job, time.monotonic()))
            self._greenlets.spawn(self._run_job, running)

    def _run_job(self, running: _Running) -> None:
        """A job that fails comes back when its lease ends."""
        queue = running.queue
        try:
            self._work(queue, running.job)
        except Problem as problem:
            logs.write("warning", "A job will be tried again", queue=queue.key, code=problem.code)
        except Exception as error:
            logs.failure("A job failed and will be tried again", error, queue=queue.key)
        finally:
            self._running.remove(running)
            self._nudged.set()
