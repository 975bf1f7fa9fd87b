"""Works through one kind of queue. Each kind has a lane, so that none can hold up another."""

from collections.abc import Callable

import gevent
from gevent.event import Event
from gevent.pool import Pool

from .. import clock, logs
from ..problems import Problem
from ..store.plan import SWEEP_MS
from ..store.queues import Queues


class Lane:
    def __init__(
        self,
        store: Queues,
        queues: tuple[str, ...],
        work: Callable[[str, str], None],
        width: int,
        lease_ms: int,
    ) -> None:
        self._store = store
        self._queues = queues
        self._work = work
        self._pool = Pool(width)
        self._lease_ms = lease_ms
        self._due: dict[str, int] = {}  # by queue; never later than the truth, but may be earlier
        self._sweep_at = 0
        self._nudged = Event()

    def expect(self, queue: str, due: int) -> None:
        if queue in self._queues and due < self._due.get(queue, due + 1):
            self._due[queue] = due
            self._nudged.set()

    def sweep_soon(self) -> None:
        self._sweep_at = 0
        self._nudged.set()

    def run(self) -> None:
        while True:
            self._nudged.clear()
            try:
                self._start_due_jobs()
            except Problem:  # Redis is away, which the client has logged.
                self._sweep_at = 0
                gevent.sleep(0.25)
            wake_at = min([self._sweep_at, *self._due.values()])
            self._nudged.wait(max(0, wake_at - clock.now()) / 1000)

    def finish(self, seconds: float) -> None:
        """Let running jobs end. The lease of any that does not will bring it back."""
        self._pool.join(seconds)

    def _start_due_jobs(self) -> None:
        if clock.now() >= self._sweep_at:
            self._sweep_at = clock.now() + SWEEP_MS
            for queue, due in self._store.next_due(self._queues).items():
                self.expect(queue, due)
        for queue in sorted(self._due, key=self._due.__getitem__):
            if self._due[queue] > clock.now():
                break
            self._pool.wait_available()
            del self._due[queue]
            jobs, following = self._store.claim(queue, self._pool.free_count(), self._lease_ms)
            if following is not None:
                self.expect(queue, following)
            for job in jobs:
                self._pool.spawn(self._run_job, queue, job)

    def _run_job(self, queue: str, job: str) -> None:
        """A job that fails comes back when its lease ends."""
        try:
            self._work(queue, job)
        except Problem as problem:
            logs.write("warning", "A job will be tried again", queue=queue, code=problem.code)
        except Exception as error:
            logs.failure("A job failed and will be tried again", error, queue=queue)
