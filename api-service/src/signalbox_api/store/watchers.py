"""Wakes a worker's waiting clients when their game changes, on whichever worker."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import gevent
from gevent.event import AsyncResult, Event

from ..problems import Problem
from . import keys
from .client import Client
from .subscriber import Subscriber

T = TypeVar("T")


class _Channel:
    __slots__ = ("live", "name", "reads", "watches")

    def __init__(self, name: str) -> None:
        self.name = name
        self.live = False
        self.watches: set[Watch] = set()
        self.reads: dict[Hashable, AsyncResult[Any]] = {}  # those begun since the last change


class Watch:
    """One client's interest in one game."""

    __slots__ = ("_woken", "channel", "ended")

    def __init__(self, channel: _Channel) -> None:
        self.channel = channel
        self.ended = False
        self._woken = Event()

    def wake(self) -> None:
        self._woken.set()

    def end(self) -> None:
        self.ended = True
        self._woken.set()

    def wait(self, seconds: float) -> bool:
        """Whether the game may have changed since the watch began or last waited."""
        woken = self.ended or self._woken.wait(seconds)
        self._woken.clear()
        return woken

    def share(self, what: Hashable, read: Callable[[], T]) -> T:
        """Read once for all the clients that one change has woken."""
        reads = self.channel.reads
        result = reads.get(what)
        if result is None:
            result = reads[what] = AsyncResult()

            def read_for_all() -> None:
                try:
                    reads[what].set(read())
                except Exception as error:
                    reads[what].set_exception(error)
                finally:
                    del reads[what]

            # A greenlet keeps the memory of its deepest call, and a waiting one lives long.
            gevent.spawn(read_for_all)
        return cast(T, result.get())


class Watchers:
    def __init__(self, client: Client, most: int, counted: Callable[[int], None]) -> None:
        self._subscriber = Subscriber(client, self._heard)
        self._channels: dict[str, _Channel] = {}
        self._most = most
        self._count = 0
        self._counted = counted
        self._closing = False

    def add(self, game_id: str) -> Watch:
        """The watch is woken once it is sure to hear of changes, to cover the gap until then."""
        if self._count >= self._most:
            raise Problem("busy", "Too many clients are waiting. Try again shortly.", retry_after=2)
        name = keys.game(game_id)
        if (channel := self._channels.get(name)) is None:
            channel = self._channels[name] = _Channel(name)
            self._subscriber.subscribe(name)
        watch = Watch(channel)
        channel.watches.add(watch)
        self._recount(+1)
        if self._closing:
            watch.end()
        elif channel.live:
            watch.wake()
        return watch

    def remove(self, watch: Watch) -> None:
        channel = watch.channel
        channel.watches.remove(watch)
        self._recount(-1)
        if not channel.watches:
            del self._channels[channel.name]
            self._subscriber.unsubscribe(channel.name)

    def close(self) -> None:
        """End every wait, so that the worker can stop."""
        self._closing = True
        for channel in self._channels.values():
            for watch in channel.watches:
                watch.end()

    def _recount(self, step: int) -> None:
        self._count += step
        self._counted(self._count)

    def _heard(self, name: str, message: bytes | None) -> None:
        if channel := self._channels.get(name):
            channel.live = True
            channel.reads = {}
            for watch in channel.watches:
                watch.wake()
