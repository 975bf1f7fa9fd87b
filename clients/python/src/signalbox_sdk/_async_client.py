"""The client for asyncio."""

from typing import Self

import httpx

from ._api import Api
from ._retry import Retry
from ._seat import AsyncSeat
from ._transport import DEFAULT_TIMEOUT, Transport
from ._wire import AsyncWire


class AsyncClient(Api):
    """`Client` for asyncio: the same arguments and methods, with `await` and `async for`."""

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        retry: Retry | None = None,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        super().__init__(Transport(AsyncWire(http), url, api_key, timeout, retry))

    @property
    def url(self) -> str:
        return self._transport.url

    def seat(self, game_id: str, token: str | None, *, progress: bool = False) -> AsyncSeat:
        """The seat that a token holds. Makes no request. `progress` adds that to its views."""
        return AsyncSeat(self._transport, game_id, token, progress)

    async def aclose(self) -> None:
        """Closes the connections, unless they belong to an `http` client that was passed in."""
        await self._transport.wire.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
