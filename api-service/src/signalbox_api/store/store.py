"""The store's parts, on one client."""

from ..settings import BadSetting, Settings
from .client import Client
from .counters import Counters
from .health import Health
from .migration import Startup
from .outages import Outages
from .queues import Queues
from .tables import Tables


class Store:
    def __init__(self, settings: Settings) -> None:
        if settings.redis is None:
            raise BadSetting("SIGNALBOX_REDIS_URL must be set.")
        self.client = Client(settings.redis)
        self.health = Health(self.client, settings.wait_replicas, settings.durability == "strict")
        self.startup = Startup(self.client, self.health.require_durable)
        self.outages = Outages(self.client, self.health.probe)
        self.tables = Tables(
            self.client, self.outages, settings.game_ttl, settings.wait_replicas, settings.webhooks
        )
        self.queues = Queues(self.client)
        self.counters = Counters(self.client)
