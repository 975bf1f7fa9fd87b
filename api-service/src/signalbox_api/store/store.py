"""The store's parts, on one client."""

from collections.abc import Container

from .address import RedisAddress
from .client import Client
from .counters import Counters
from .queues import Queues
from .tables import Tables


class Store:
    def __init__(
        self, address: RedisAddress, ttl: int | None, replicas: int, webhook_owners: Container[str]
    ) -> None:
        self.client = Client(address)
        self.tables = Tables(self.client, ttl, replicas, webhook_owners)
        self.queues = Queues(self.client)
        self.counters = Counters(self.client)
