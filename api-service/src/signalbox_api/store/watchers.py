"""Tells a worker's waiting clients of the changes to their games, made on whichever worker."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar, cast

import gevent
from gevent.event import AsyncResult, Event

from ..model.entries import Entry
from ..model.table import Table
from ..problems import Problem
from . import keys
from .client import Client
from .subscriber import Subscriber
from .tables import Tables

T = TypeVar("T")
Steps = Sequence[tuple[Entry, Table]]  # each entry with the table that it led to

_MOST_STEPS = 50  # A client that is further behind reads the log instead.


class _Channel:
    __slots__ = ("game_id", "known_at", "live", "reads", "table", "tables", "watches")

    def __init__(self, tables: Tables, game_id: str) -> None:
        self.tables = tables
        self.game_id = game_id
        self.live = False
        self.watches: set[Watch] = set()
        self.reads: dict[Hashable, AsyncResult[Any]] = {}  # those begun since the last change
        self.table: Table | None = None  # as of the last announcement, if that is known
        self.known_at = 0.0

    def hear(self, message: bytes | None) -> None:
        """An announcement that holds its change saves reading the game."""
        known, self.table = self.table, None
        self.live, self.reads = True, {}
        steps = self.tables.follow(known, message) if known and message else None
        if steps:
            self.table, self.known_at = steps[-1][1], time.monotonic()
        for watch in self.watches:
            watch.wake(steps or ())

    def read(self) -> Table:
        reads = self.reads
        table = self.tables.load(self.game_id)
        if self.live and reads is self.reads:  # Nothing was announced in the meantime.
            self.table, self.known_at = table, time.monotonic()
        return table


class Watch:
    """One client's interest in one game."""

    __slots__ = ("_steps", "_time_is_up", "_timer", "_woken", "callers", "channel", "ended")

    def __init__(self, channel: _Channel, callers: tuple[str, ...], seconds: float) -> None:
        self.channel = channel
        self.callers = callers
        self.ended = False
        self._time_is_up = False
        self._steps: Steps = ()
        self._woken = Event()
        # One timer that repeats: a time limit on each wait would cost a move 4% more.
        self._timer = gevent.get_hub().loop.timer(seconds, seconds)
        self._timer.start(self._ring, update=True)

    def wake(self, steps: Steps = ()) -> None:
        self._steps = (*self._steps, *steps)[-_MOST_STEPS:] if steps else ()
        self._woken.set()

    def end(self) -> None:
        self.ended = True
        self._timer.close()
        self._woken.set()

    def wait(self) -> bool:
        """Until the game may have changed or the watch has ended. False if its time is up."""
        if not self.ended:
            self._woken.wait()
        self._woken.clear()
        time_was_up, self._time_is_up = self._time_is_up, False
        return not time_was_up

    def _ring(self) -> None:
        self._time_is_up = True
        self._woken.set()

    def table(self, max_age: float) -> Table:
        """The game as it was announced or read within so many seconds, or else as it is now."""
        channel = self.channel
        if channel.table and time.monotonic() - channel.known_at < max_age:
            return channel.table
        return self.share("table", channel.read)

    def steps_between(self, after: int, until: int) -> Steps:
        """Hands over what was announced, if that is all that lies between two versions."""
        steps, self._steps = [step for step in self._steps if after < step[1].version <= until], ()
        return steps if len(steps) == until - after else ()

    def share(self, what: Hashable, read: Callable[..., T], *arguments: Any) -> T:
        """Read once for all the clients that one change has woken."""
        reads = self.channel.reads
        result = reads.get(what)
        if result is None:
            result = reads[what] = AsyncResult()

            def read_for_all() -> None:
                try:
                    reads[what].set(read(*arguments))
                except Exception as error:
                    reads[what].set_exception(error)
                finally:
                    del reads[what]

            # A greenlet keeps the memory of its deepest call, and a waiting one lives long.
            gevent.spawn(read_for_all)
        return cast(T, result.get())


class Watchers:
    def __init__(
        self, client: Client, tables: Tables, most: int, counted: Callable[[int], None]
    ) -> None:
        self._subscriber = Subscriber(client, self._heard)
        self._tables = tables
        self._channels: dict[str, _Channel] = {}
        self._most = most
        self._count = 0
        self._held: Counter[str] = Counter()  # by caller
        self._counted = counted
        self._closing = False

    def add(self, game_id: str, caps: Mapping[str, int], seconds: float) -> Watch:
        """The watch is woken once it is sure to hear of changes, to cover the gap until then.

        It counts against each caller in `caps`, which says how many that caller may hold. Its time
        is up every so many seconds.
        """
        if self._count >= self._most:
            raise Problem("busy", "Too many clients are waiting. Try again shortly.", retry_after=2)
        for caller, cap in caps.items():
            if self._held[caller] >= cap:
                detail = f"You may have {cap} streams and long polls open at once. Close some."
                raise Problem("rate_limited", detail, retry_after=2)
        name = keys.game(game_id)
        if (channel := self._channels.get(name)) is None:
            channel = self._channels[name] = _Channel(self._tables, game_id)
            self._subscriber.subscribe(name)
        watch = Watch(channel, tuple(caps), seconds)
        channel.watches.add(watch)
        self._recount(watch, +1)
        if self._closing:
            watch.end()
        elif channel.live:
            watch.wake()
        return watch

    def remove(self, watch: Watch) -> None:
        watch.end()
        channel = watch.channel
        channel.watches.remove(watch)
        self._recount(watch, -1)
        if not channel.watches:
            name = keys.game(channel.game_id)
            del self._channels[name]
            self._subscriber.unsubscribe(name)

    def close(self) -> None:
        """End every wait, so that the worker can stop."""
        self._closing = True
        for channel in self._channels.values():
            for watch in channel.watches:
                watch.end()

    def _recount(self, watch: Watch, step: int) -> None:
        for caller in watch.callers:
            self._held[caller] += step
            if not self._held[caller]:
                del self._held[caller]
        self._count += step
        self._counted(self._count)

    def _heard(self, name: str, message: bytes | None) -> None:
        if channel := self._channels.get(name):
            channel.hear(message)
