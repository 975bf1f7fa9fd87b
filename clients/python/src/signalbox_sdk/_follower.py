"""Follows one game: by its stream, or by long polls where streams do not get through."""

from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from typing import Any, NamedTuple

from ._calls import Call
from ._errors import SignalboxError, Unavailable, Unreachable
from ._retry import back_off
from ._stream import MessageParser, Setbacks, check_is_stream, stream_call
from ._transport import POLL_SECONDS, Attempts, Transport
from .types import Event, Game, GameUpdate


class Message(NamedTuple):
    game: Game
    events: list[Event]
    fresh: bool
    """Asked for just now. A stream's later messages may have lain unread for any time."""
    behind: bool
    """One of the messages with which a resumed stream catches up. Its game is of the past."""


class Follower:
    def __init__(
        self,
        transport: Transport,
        path: str,
        token: Callable[[], str | None],
        after: int | None,
        query: Mapping[str, Any],
        streams: bool = True,
    ) -> None:
        self.after = after
        """The version from which the next request goes on."""
        self._transport = transport
        self._path = path
        self._token = token
        self._query = dict(query)
        self._streams = streams
        self._current = False

    async def updates(
        self, past_end: bool, outdated: Callable[[Game], bool] = lambda game: False
    ) -> AsyncGenerator[GameUpdate, None]:
        """Updates with every event once and in order. An `outdated` one is merged into the next."""
        told = self.after
        events: list[Event] = []
        async with aclosing(self.messages()) as messages:
            async for game, sent, fresh, behind in messages:
                if told is not None:
                    events += await self._events_between(told, game["version"], sent)
                told = game["version"]
                if not behind and (fresh or not outdated(game)):
                    yield {"game": game, "events": events}
                    if game["status"] == "finished" and not past_end:
                        return
                    events = []

    async def messages(self) -> AsyncGenerator[Message, None]:
        """The game at once, after each change and after each reconnection, without end."""
        if self._streams:
            async with aclosing(self._stream()) as messages:
                async for message in messages:
                    yield message
        while True:
            yield await self._poll()

    async def _stream(self) -> AsyncGenerator[Message, None]:
        """Ends with the game, or where streams do not get through."""
        transport, wire = self._transport, self._transport.wire
        attempts, setbacks = Attempts(wire, transport.retry), Setbacks()
        idle = 0
        while True:
            start, parser = self.after, MessageParser(lambda update: update["game"]["version"])
            opened = heard = self._current = False
            headers = {"Last-Event-ID": None if start is None else str(start)}
            call = stream_call(self._path, self._token(), self._query, headers)
            try:
                async with transport.open(call) as response:
                    if response.status_code == 204:
                        return
                    check_is_stream(response)
                    opened = True
                    async for chunk in wire.chunks(response):
                        for update in parser.feed(chunk):
                            attempts.failures, heard = 0, True
                            game, behind = update["game"], update.get("behind", False)
                            await self._complete(game)
                            yield self._received(game, update["events"], not self._current, behind)
                            if game["status"] == "finished" and not behind:
                                return
                if parser.mid_message:
                    raise Unreachable("The stream was cut.")
                if not heard:
                    # In an outage the service answers 200 and closes at once.
                    detail = "The service cannot show the game."
                    raise Unavailable(detail, retry_after=parser.retry_seconds)
            except SignalboxError as error:
                if setbacks.rule_out_streams(error, opened, heard):
                    self._current = False
                    return
                await attempts.recover(error)
                continue
            idle = idle + 1 if self.after == start else 0
            if idle:
                await wire.sleep(back_off(transport.retry, idle))

    async def _complete(self, game: Game) -> None:
        """Fetches the legal actions for which a message had no room."""
        if (you := game["you"]) and you.pop("more_legal_actions", False):
            call = Call("GET", self._path, self._token(), {"version": game["version"]})
            you["legal_actions"] = (await self._transport.json(call, "you"))["you"]["legal_actions"]

    async def _poll(self) -> Message:
        transport = self._transport
        attempts = Attempts(transport.wire, transport.retry)
        while True:
            wait = POLL_SECONDS if self._current else 0
            query = self._query | ({"after": self.after, "wait": wait} if wait else {})
            call = Call("GET", self._path, self._token(), query)
            try:
                game = await transport.json_once(call, "version")
            except SignalboxError as error:
                # The first answer after an outage must not wait for a change.
                self._current = False
                await attempts.recover(error)
                continue
            if not wait or game["version"] != self.after:
                return self._received(game, [], fresh=True)
            # A service that is shutting down answers at once, and must not be hammered.
            await transport.wire.sleep(transport.retry.first_delay)

    def _received(
        self, game: Game, events: list[Event], fresh: bool, behind: bool = False
    ) -> Message:
        self.after, self._current = game["version"], not behind
        return Message(game, events, fresh, behind)

    async def _events_between(self, after: int, version: int, sent: list[Event]) -> list[Event]:
        """The message's own events if they are all there, and otherwise the log's."""
        events = [event for event in sent if after < event["version"] <= version]
        if len(events) >= version - after:
            return events
        events = []
        while after < version:
            call = Call("GET", f"{self._path}/events", self._token(), {"after": after})
            page = await self._transport.json(call, "events")
            events += [event for event in page["events"] if event["version"] <= version]
            after = page["next"] or version
        return events
