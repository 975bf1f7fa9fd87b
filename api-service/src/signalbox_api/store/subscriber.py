"""One pub/sub connection, kept alive, for all of a process's channels."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.queue import Empty, Queue

from .. import logs
from ..time_limit import TimeLimit
from . import keys
from .client import FAILURES, Client

_PING_SECONDS = 2
_SILENCE_SECONDS = 5


class Subscriber:
    """Calls `heard(channel, message)`. The message is None when some may have been missed."""

    def __init__(self, client: Client, heard: Callable[[str, bytes | None], None]) -> None:
        self._topology = client.topology
        self._heard = heard
        self._channels: set[str] = set()
        self._requests: Queue[tuple[str, str]] | None = None  # while connected
        self._listener: gevent.Greenlet[..., None] | None = None

    def subscribe(self, channel: str) -> None:
        self._channels.add(channel)
        self._request("SUBSCRIBE", channel)
        if self._listener is None:
            self._listener = gevent.spawn(self._keep_listening)

    def unsubscribe(self, channel: str) -> None:
        self._channels.discard(channel)
        self._request("UNSUBSCRIBE", channel)

    def _request(self, command: str, channel: str) -> None:
        if self._requests is not None:
            self._requests.put((command, channel))

    def _keep_listening(self) -> None:
        while True:
            try:
                self._listen()
            except FAILURES:
                self._topology.forget()
            except Exception as error:
                logs.failure("The pub/sub connection failed", error)
            gevent.sleep(0.2)

    def _listen(self) -> None:
        with TimeLimit(_SILENCE_SECONDS):
            # In a cluster, every node hears every message.
            pool = self._topology.pool_for(keys.COUNTERS)
            connection = pool.new_connection()
            connection.connect()
        self._requests = Queue(items=[("SUBSCRIBE", channel) for channel in self._channels])
        sender = gevent.spawn(_send, connection, self._requests)
        try:
            while True:
                with TimeLimit(_SILENCE_SECONDS):
                    reply = connection.read_response()
                if reply[0] == b"message":
                    self._heard(reply[1].decode(), reply[2])
                elif reply[0] == b"subscribe":
                    self._heard(reply[1].decode(), None)
        finally:
            self._requests = None
            sender.kill()
            connection.disconnect()


def _send(connection: Any, requests: "Queue[tuple[str, str]]") -> None:
    with suppress(*FAILURES):  # The listener meets the same failure, and reconnects.
        while True:
            try:
                connection.send_command(*requests.get(timeout=_PING_SECONDS))
            except Empty:
                connection.send_command("PING")
