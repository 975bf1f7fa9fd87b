"""What the requests of one worker share. None of it is game state that matters."""

from ..games.thinking import Thinkers
from ..settings import Settings
from ..store.watchers import Watchers
from .limits import Limiter
from .metrics import Metrics


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = settings.open_store()
        self.tables = self.store.tables
        self.metrics = Metrics(self.store)
        self.limiter = Limiter(self.store.counters)
        self.watchers = Watchers(self.store.client, settings.max_waiters, self.metrics.waiters.set)
        self.thinkers = Thinkers(1)
