"""A client's wait for a game, which ends early if the client hangs up."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
from flask import Response, current_app

from ..games.access import recognise
from ..games.following import wait_for_change
from ..model.table import Table
from .call import Call
from .limits import client_address

_READABLE = 1
_MOST_FOR_A_SEAT = 50


class Waiting:
    __slots__ = ("_hang_up", "_watchers", "watch")

    def __init__(self, call: Call, game_id: str, caps: dict[str, int], seconds: float) -> None:
        self._watchers = call.service.watchers
        self.watch = self._watchers.add(game_id, caps, seconds)
        # A waiting client sends nothing, so a readable socket means that it has gone.
        loop: Any = gevent.get_hub().loop
        self._hang_up = loop.io(call.environ["gunicorn.socket"].fileno(), _READABLE)
        self._hang_up.start(self._end)

    def _end(self) -> None:
        self._hang_up.stop()
        self.watch.end()

    def close(self) -> None:
        self._hang_up.close()
        self._watchers.remove(self.watch)


def caps_on(call: Call, table: Table) -> dict[str, int]:
    """The callers that a wait counts against, and how many of the worker's waits each may hold."""
    settings, caller = call.service.settings, call.caller
    most = settings.max_waiters
    address = f"address:{client_address(call.environ, settings)}"
    viewer = recognise(table, caller)
    # Whoever creates games can make any number of tokens, so those count together too.
    if caller.token:
        party = f"key:{table.origin.owner}" if table.origin.owner else address
        caps = {f"{table.origin.id}:{viewer.seat}": min(_MOST_FOR_A_SEAT, most // 10)}
    elif caller.key_name:
        party, caps = call.key_credential, {}
    else:
        party, caps = address, {f"anonymous:{address}": most // 10}
    caps[party] = most * 9 // 10
    return {name: settings.max_waiters_per_caller or max(2, cap) for name, cap in caps.items()}


class LongPoll(Response):
    """A reply that waits once Flask has let go of the request, which saves memory."""

    def __init__(
        self,
        call: Call,
        table: Table,
        after: int,
        seconds: float,
        show: Callable[[Table], Response],
    ) -> None:
        super().__init__()
        app = current_app._get_current_object()  # type: ignore[attr-defined]
        game_id, caps = table.origin.id, caps_on(call, table)

        def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterator[bytes]:
            try:
                with closing(Waiting(call, game_id, caps, seconds)) as waiting:
                    latest = wait_for_change(waiting.watch, after)
                with app.request_context(environ):
                    response = show(latest)
            except Exception as error:
                with app.request_context(environ):
                    response = app.handle_user_exception(error)
            yield from response(environ, start_response)

        self._answer = answer

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterator[bytes]:
        return self._answer(environ, start_response)
