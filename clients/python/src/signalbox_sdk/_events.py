"""A game's events, across any number of connections."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from ._errors import SignalboxError, Unreachable
from ._follower import Follower
from ._retry import back_off
from ._stream import MessageParser, Setbacks, check_is_stream, stream_call
from ._transport import Attempts, Transport
from .types import Event


async def follow_events(
    transport: Transport, game_path: str, token: str | None, after: int
) -> AsyncGenerator[Event, None]:
    """Each event after a version, once and in order, until the game has finished."""
    attempts, setbacks = Attempts(transport.wire, transport.retry), Setbacks()
    empty_connections = 0
    while True:
        start, parser = after, MessageParser(lambda event: event["version"])
        call = stream_call(f"{game_path}/events", token, {"after": after})
        opened = heard = False
        try:
            async with transport.open(call) as response:
                if response.status_code == 204:
                    return
                check_is_stream(response)
                opened = True
                async for chunk in transport.wire.chunks(response):
                    heard = True
                    for event in parser.feed(chunk):
                        if event["version"] > after + 1:
                            raise Unreachable(f"The stream left out event {after + 1}.")
                        if event["version"] > after:
                            after = event["version"]
                            yield event
                    attempts.failures = 0
        except SignalboxError as error:
            if setbacks.rule_out_streams(error, opened, heard):
                break
            if after > start:
                attempts.failures = 0
            await attempts.recover(error)
            continue
        # In an outage the service answers 200 and closes at once, so only progress skips the pause.
        empty_connections = 0 if after > start else empty_connections + 1
        if empty_connections:
            asked = min(parser.retry_seconds, transport.retry.max_retry_after)
            await transport.wire.sleep(asked + back_off(transport.retry, empty_connections))

    query = {"legal_actions": False}
    follower = Follower(transport, game_path, lambda: token, after, query, streams=False)
    async with aclosing(follower.updates(past_end=False)) as updates:
        async for update in updates:
            for event in update["events"]:
                yield event
