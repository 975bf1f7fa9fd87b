"""What the requests of one worker share. None of it is game state that matters."""

from collections.abc import Callable

import gevent

from ..bots.thinkers import Thinkers
from ..notice import read_notice
from ..problems import Problem
from ..settings import Settings
from ..store.client import StoreUnavailable
from ..store.health import NotDurable
from ..store.store import Store
from ..store.tables import Tables
from ..store.watchers import Watchers
from .limits import Limiter
from .metrics import Metrics
from .replies import Tagged
from .uploads import Uploads


class Service:
    def __init__(
        self,
        settings: Settings,
        document: Callable[[str | None], Tagged],
        refuse_start: Callable[[str], None],
    ) -> None:
        self.settings = settings
        self.document = document  # OpenAPI. It describes the routes, so they cannot import it.
        self.store = Store(settings)
        self.metrics = Metrics(self.store)
        self.limiter = Limiter(self.store.counters)
        self.uploads = Uploads(settings)
        self.watchers = Watchers(
            self.store.client, self.store.tables, settings.max_waiters, self.metrics.waiters.set
        )
        self.thinkers = Thinkers(1)
        self._starting = gevent.spawn(self._start, refuse_start)

    @property
    def tables(self) -> Tables:
        """Raises `store_unavailable` while the stored games are being migrated."""
        self.store.startup.require()
        return self.store.tables

    def _start(self, refuse: Callable[[str], None]) -> None:
        try:
            self.store.startup.run()
        except NotDurable as risk:
            return refuse(str(risk))
        self.store.outages.start_heartbeat()  # Only now, so that no clock is charged meanwhile.

    def stop(self) -> None:
        """The worker takes no more requests, though it finishes those that it has."""
        self._starting.kill()
        self.watchers.close()
        self.store.outages.stop_heartbeat()

    def readiness(self) -> list[str]:
        """Warnings. Raises `store_unavailable` if games cannot be played."""
        notice = read_notice()
        try:
            warnings = self.store.health.check()
        except StoreUnavailable as outage:
            detail = " ".join([outage.named or outage.detail, *notice])
            raise Problem(outage.code, detail) from None
        self.store.startup.require()
        return [*warnings, *notice]
