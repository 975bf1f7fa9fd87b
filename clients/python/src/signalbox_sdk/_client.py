"""The blocking client: the coroutines of the async one, each run to its end in one go."""

import functools
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from ._api import Api
from ._retry import Retry
from ._seat import AsyncSeat
from ._transport import DEFAULT_TIMEOUT, Transport
from ._wire import BlockingWire, finish

P = ParamSpec("P")
T = TypeVar("T")


def _call(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Any, P], T]:
    @functools.wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return finish(method(self._inner, *args, **kwargs))

    return call


def _iterate(
    method: Callable[Concatenate[Any, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate[Any, P], Generator[T, None, None]]:
    @functools.wraps(method)
    def iterate(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Generator[T, None, None]:
        items = method(self._inner, *args, **kwargs)
        try:
            while True:
                yield finish(items.asend(None))
        except StopAsyncIteration:
            return
        finally:
            finish(items.aclose())

    return iterate


class Seat:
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

    view = _call(AsyncSeat.view)
    follow = _iterate(AsyncSeat.follow)
    wait_for_turn = _call(AsyncSeat.wait_for_turn)
    turns = _iterate(AsyncSeat.turns)
    act = _call(AsyncSeat.act)
    submit = _call(AsyncSeat.submit)
    hint = _call(AsyncSeat.hint)
    ready = _call(AsyncSeat.ready)
    rename = _call(AsyncSeat.rename)
    resign = _call(AsyncSeat.resign)
    forget = _call(AsyncSeat.forget)
    add_device = _call(AsyncSeat.add_device)
    leave = _call(AsyncSeat.leave)
    replace_token = _call(AsyncSeat.replace_token)
    rematch = _call(AsyncSeat.rematch)


class Client:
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

    def seat(self, game_id: str, token: str | None) -> Seat:
        """The seat that a token holds. Makes no request."""
        return Seat(AsyncSeat(self._transport, game_id, token))

    def close(self) -> None:
        """Closes the connections, unless they belong to an `http` client that was passed in."""
        finish(self._transport.wire.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    list_rulesets = _call(Api.list_rulesets)
    get_ruleset = _call(Api.get_ruleset)
    create_game = _call(Api.create_game)
    list_games = _call(Api.list_games)
    games = _iterate(Api.games)
    get_game = _call(Api.get_game)
    follow = _iterate(Api.follow)
    act = _call(Api.act)
    submit = _call(Api.submit)
    list_events = _call(Api.list_events)
    events = _iterate(Api.events)
    join = _call(Api.join)
    replace_invite = _call(Api.replace_invite)
    leave = _call(Api.leave)
    ready_seat = _call(Api.ready_seat)
    seat_bot = _call(Api.seat_bot)
    rename = _call(Api.rename)
    resign = _call(Api.resign)
    forget = _call(Api.forget)
    forget_user = _call(Api.forget_user)
    abort = _call(Api.abort)
    pause = _call(Api.pause)
    resume = _call(Api.resume)
    add_time = _call(Api.add_time)
    time_out = _call(Api.time_out)
    add_device = _call(Api.add_device)
    replace_token = _call(Api.replace_token)
    rematch = _call(Api.rematch)
    hint = _call(Api.hint)
    board_svg = _call(Api.board_svg)
    get_record = _call(Api.get_record)
    replay = _call(Api.replay)
    delete_game = _call(Api.delete_game)
    get_problem_type = _call(Api.get_problem_type)
    health = _call(Api.health)
    ready = _call(Api.ready)
    metrics = _call(Api.metrics)
    openapi = _call(Api.openapi)
