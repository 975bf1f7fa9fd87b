"""The only code that differs between the two clients: how bytes move and how time passes."""

import asyncio
import time
from collections.abc import AsyncIterator

import httpx

# Each waiting seat holds a connection, so a cap would make moves queue behind waits.
_LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20)
_CHUNKS_AHEAD = 16


class AsyncWire:
    def __init__(self, http: httpx.AsyncClient | None) -> None:
        self.http = http or httpx.AsyncClient(limits=_LIMITS)
        self._borrowed = http is not None
        self._readers: dict[httpx.Response, asyncio.Task[None]] = {}

    async def open(self, request: httpx.Request) -> httpx.Response:
        return await self.http.send(request, stream=True, follow_redirects=False)

    async def read(self, response: httpx.Response) -> None:
        await response.aread()

    async def chunks(self, response: httpx.Response) -> AsyncIterator[bytes]:
        """A task of its own reads the stream, so that releasing it needs no wait.

        A loop that ends closes all open generators at once, and nested ones that wait collide.
        """
        queue: asyncio.Queue[bytes | Exception | None] = asyncio.Queue(_CHUNKS_AHEAD)

        async def read() -> None:
            try:
                async for chunk in response.aiter_bytes():
                    await queue.put(chunk)
                await queue.put(None)
            except Exception as error:
                await queue.put(error)
            finally:
                await response.aclose()

        self._readers[response] = asyncio.create_task(read())
        while (item := await queue.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield item

    async def release(self, response: httpx.Response) -> None:
        if reader := self._readers.pop(response, None):
            reader.cancel()
        else:
            await response.aclose()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        if not self._borrowed:
            await self.http.aclose()


class BlockingWire:
    def __init__(self, http: httpx.Client | None) -> None:
        self.http = http or httpx.Client(limits=_LIMITS)
        self._borrowed = http is not None

    async def open(self, request: httpx.Request) -> httpx.Response:
        return self.http.send(request, stream=True, follow_redirects=False)

    async def read(self, response: httpx.Response) -> None:
        response.read()

    async def chunks(self, response: httpx.Response) -> AsyncIterator[bytes]:
        for chunk in response.iter_bytes():
            yield chunk

    async def release(self, response: httpx.Response) -> None:
        response.close()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    async def close(self) -> None:
        if not self._borrowed:
            self.http.close()


Wire = AsyncWire | BlockingWire
