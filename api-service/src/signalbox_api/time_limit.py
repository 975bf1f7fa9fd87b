"""A limit on how long a block may wait."""

import gevent
from greenlet import greenlet

_TICKS = 20


class TimeLimit:
    """Raises TimeoutError from the block.

    It counts ticks of the event loop. A stall of this process is then one late tick, and is not
    blamed on a server whose answer lay unread.

    Inside the block it is gevent's BaseException. redis-py and the socket module would take a
    TimeoutError for one failed attempt, and make the next with no limit at all.
    """

    __slots__ = ("_expiry", "_ticks_left", "_timer")

    def __init__(self, seconds: float) -> None:
        self._timer = gevent.get_hub().loop.timer(seconds / _TICKS, seconds / _TICKS)
        self._ticks_left = _TICKS
        self._expiry: gevent.Timeout | None = None

    def __enter__(self) -> None:
        self._timer.start(self._tick, gevent.getcurrent())

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._timer.close()
        if error is not None and error is self._expiry:
            raise TimeoutError("No answer in time") from None

    def _tick(self, waiter: greenlet) -> None:
        self._ticks_left -= 1
        if not self._ticks_left:
            self._expiry = gevent.Timeout()
            waiter.throw(self._expiry)
