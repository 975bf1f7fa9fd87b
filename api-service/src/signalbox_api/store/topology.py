"""Finds the Redis server that holds a key: the only one, Sentinel's master or a cluster's."""

import time
from abc import ABC, abstractmethod
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode, RedisCluster
from redis.retry import Retry
from redis.sentinel import MasterNotFoundError

from ..redis_url import RedisAddress
from .pool import Pool

Host = tuple[str, int]

_MASTER_CHECK_SECONDS = 1
# One silent sentinel or node must leave time to ask the next.
_LOOKUP_TIMEOUTS: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}


class Topology(ABC):
    def __init__(self, address: RedisAddress) -> None:
        self._address = address
        # redis-py would retry, and so could run a script twice. Callers set the time limit.
        self._options: dict[str, Any] = {
            **{name: v for name, v in address.options.items() if name != "sentinel_password"},
            "retry": Retry(NoBackoff(), 0),
            "protocol": 2,
        }
        self._pools: dict[Host | None, Pool] = {}

    @abstractmethod
    def pool_for(self, key: str) -> Pool: ...

    @abstractmethod
    def forget(self) -> None:
        """Look the servers up again, because one has failed or its keys have moved."""

    def pool_at(self, host: Host | None) -> Pool:
        if host not in self._pools:
            kind: Any = redis.UnixDomainSocketConnection
            options = self._options
            if host is not None:
                kind = redis.SSLConnection if self._address.tls else redis.Connection
                options = options | {"host": host[0], "port": host[1]}
            self._pools[host] = Pool(kind, options | {"socket_timeout": None})
        return self._pools[host]


class _Single(Topology):
    def pool_for(self, key: str) -> Pool:
        return self.pool_at(self._address.hosts[0] if self._address.hosts else None)

    def forget(self) -> None:
        """There is nothing to look up."""


class _Sentinel(Topology):
    def __init__(self, address: RedisAddress) -> None:
        super().__init__(address)
        options = {name: value for name, value in self._options.items() if name.startswith("ssl_")}
        options |= {"ssl": address.tls, "protocol": 2, **_LOOKUP_TIMEOUTS}
        options["password"] = address.options.get("sentinel_password")
        self._sentinels = redis.Sentinel(address.hosts, sentinel_kwargs=options)
        self._master: Host | None = None
        self._ask_again_at = 0.0

    def pool_for(self, key: str) -> Pool:
        # A master that has been replaced goes on taking writes for a while, and they are lost.
        if self._master is None or time.monotonic() >= self._ask_again_at:
            self._ask_again_at = time.monotonic() + _MASTER_CHECK_SECONDS
            try:
                self._master = self._sentinels.discover_master(self._address.master)
            except MasterNotFoundError:
                if self._master is None:  # Otherwise the last one may well still serve.
                    # redis-py buries a wrong password or certificate in a long message.
                    self._sentinels.sentinels[0].ping()
                    raise
        return self.pool_at(self._master)

    def forget(self) -> None:
        self._ask_again_at = 0.0


class _Cluster(Topology):
    def __init__(self, address: RedisAddress) -> None:
        super().__init__(address)
        self._options.pop("db", None)
        self._map: RedisCluster | None = None
        self._outdated = False

    def pool_for(self, key: str) -> Pool:
        if self._map is None:
            self._map = RedisCluster(
                startup_nodes=[ClusterNode(*host) for host in self._address.hosts],
                ssl=self._address.tls,
                dynamic_startup_nodes=False,
                **self._options | _LOOKUP_TIMEOUTS,
            )
        elif self._outdated:
            self._outdated = False
            self._map.nodes_manager.initialize()
        node = self._map.nodes_manager.get_node_from_slot(self._map.keyslot(key))
        return self.pool_at((node.host, node.port))

    def forget(self) -> None:
        self._outdated = True


def find_topology(address: RedisAddress) -> Topology:
    kinds: dict[str, type[Topology]] = {
        "single": _Single,
        "sentinel": _Sentinel,
        "cluster": _Cluster,
    }
    return kinds[address.kind](address)
