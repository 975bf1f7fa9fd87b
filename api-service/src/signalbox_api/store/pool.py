"""The connections to one Redis server.

redis-py's pools lock, send events and keep metrics for each command, which cost a move 6%.
"""

import select
from typing import Any

from gevent import monkey
from gevent.lock import Semaphore
from redis import RedisError
from redis.connection import AbstractConnection

_SIZE = 32
_poll = monkey.get_original("select", "poll")  # gevent's would go round its whole loop.


class Pool:
    def __init__(self, kind: type[AbstractConnection], options: dict[str, Any]) -> None:
        self._kind = kind
        self._options = options
        self._idle: list[AbstractConnection] = []
        self._places = Semaphore(_SIZE)

    def new_connection(self) -> AbstractConnection:
        """One that is not the pool's. Like any, it connects when it is first used."""
        return self._kind(**self._options)

    def get_connection(self) -> AbstractConnection:
        """Waits while all are in use."""
        self._places.acquire()
        try:
            connection = self._idle.pop() if self._idle else self.new_connection()
            if _was_closed(connection):
                connection.disconnect()
        except BaseException:
            self._places.release()
            raise
        return connection

    def release(self, connection: AbstractConnection) -> None:
        self._idle.append(connection)
        self._places.release()


def _was_closed(connection: AbstractConnection) -> bool:
    """An idle connection has nothing to read, unless its server has hung up."""
    if connection._sock is None:
        return False
    poller = _poll()
    poller.register(connection._sock, select.POLLIN)
    try:
        return bool(poller.poll(0)) and connection.can_read()
    except (RedisError, OSError):
        return True
