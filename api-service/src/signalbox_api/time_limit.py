"""A limit on how long a block may wait."""

import gevent


class TimeLimit:
    """Raises TimeoutError from the block.

    Inside the block it is gevent's BaseException. redis-py and the socket module would take a
    TimeoutError for one failed attempt, and make the next with no limit at all.
    """

    __slots__ = ("_timeout",)

    def __init__(self, seconds: float) -> None:
        self._timeout = gevent.Timeout(seconds)

    def __enter__(self) -> None:
        self._timeout.start()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._timeout.close()
        if error is self._timeout:
            raise TimeoutError("No answer in time") from None
