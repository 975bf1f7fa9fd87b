"""The blocking client: the coroutines of the async one, each run to its end in one go."""

from typing import Self

import httpx

from ._api import Api
from ._blocking import blocking, finish, iterated
from ._commands import BlockingCommands, BlockingSeatCommands
from ._retry import Retry
from ._seat import AsyncSeat
from ._transport import DEFAULT_TIMEOUT, Transport
from ._wire import BlockingWire


class Seat(BlockingSeatCommands):
    """One seat of one game, from `Client.seat`.

    It remembers the last view that it returned, and `act` answers that view and no later one.
    """

    def __init__(self, inner: AsyncSeat) -> None:
        self._inner = inner

    @property
    def game_id(self) -> str:
        return self._inner.game_id

    @property
    def token(self) -> str:
        """The seat's current token, which `replace_token` changes."""
        return self._inner.token

    view = blocking(AsyncSeat.view)
    follow = iterated(AsyncSeat.follow)
    wait_for_turn = blocking(AsyncSeat.wait_for_turn)
    turns = iterated(AsyncSeat.turns)
    act = blocking(AsyncSeat.act)
    submit = blocking(AsyncSeat.submit)
    take_back = blocking(AsyncSeat.take_back)
    hint = blocking(AsyncSeat.hint)
    add_device = blocking(AsyncSeat.add_device)
    replace_token = blocking(AsyncSeat.replace_token)


class Client(BlockingCommands):
    """A connection to one Signalbox service. Threads may share it.

    `url` defaults to $SIGNALBOX_URL, then to the local service, and `api_key` to
    $SIGNALBOX_API_KEY. `timeout` is in seconds, for each attempt. Pass `http` to set proxies,
    certificates or hooks.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        retry: Retry | None = None,
        http: httpx.Client | None = None,
    ) -> None:
        self._transport = Transport(BlockingWire(http), url, api_key, timeout, retry)
        self._inner = Api(self._transport)

    @property
    def url(self) -> str:
        return self._transport.url

    def seat(self, game_id: str, token: str | None, *, progress: bool = False) -> Seat:
        """The seat that a token holds. Makes no request. `progress` adds that to its views."""
        return Seat(AsyncSeat(self._transport, game_id, token, progress))

    def close(self) -> None:
        """Closes the connections, unless they belong to an `http` client that was passed in."""
        finish(self._transport.wire.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    create_game = blocking(Api.create_game)
    games = iterated(Api.games)
    follow = iterated(Api.follow)
    act = blocking(Api.act)
    submit = blocking(Api.submit)
    events = iterated(Api.events)
    forget_user = blocking(Api.forget_user)
    add_device = blocking(Api.add_device)
    replay = blocking(Api.replay)
    delete_game = blocking(Api.delete_game)
    openapi = blocking(Api.openapi)
