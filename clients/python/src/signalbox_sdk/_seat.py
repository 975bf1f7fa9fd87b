"""A player's side of one game: waiting for its turns and answering them."""

import math
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import cast

from ._api import Api
from ._calls import ActionLike, Call, game_path
from ._commands import SeatCommands
from ._errors import NotAllowed, WaitTimeout
from ._follower import Follower
from ._transport import POLL_SECONDS, Transport
from .types import Game, Hint, SeatGame, SeatUpdate

# After a longer pause between two turns, what the stream holds may be out of date.
_FRESH_SECONDS = 1


class AsyncSeat(SeatCommands):
    """One seat of one game, from `AsyncClient.seat`.

    It remembers the last view that it returned, and `act` answers that view and no later one.
    """

    def __init__(
        self, transport: Transport, game_id: str, token: str | None, progress: bool
    ) -> None:
        if not token:
            raise ValueError("A seat needs a token. Bots and open seats have none.")
        self._transport = transport
        self._api: Api = Api(transport)
        self._game_id = game_id
        self._token = token
        self._progress = progress or None
        self._seen: SeatGame | None = None
        self._submitted: int | None = None
        """The decision that `submit` has answered, until the next view."""
        self._moved_at = -math.inf

    @property
    def game_id(self) -> str:
        return self._game_id

    @property
    def token(self) -> str:
        """The seat's current token, which `replace_token` changes."""
        return self._token

    async def view(self) -> SeatGame:
        """The game as this seat sees it now."""
        return self._remember(await self._read())

    async def follow(
        self, *, after: int | None = None, past_end: bool = False
    ) -> AsyncGenerator[SeatUpdate, None]:
        """As the client's `follow`, but no update is older than this seat's own last move."""
        async with aclosing(self._follower(after).updates(past_end, self._outdated)) as updates:
            async for update in updates:
                yield {"game": self._remember(_seated(update["game"])), "events": update["events"]}

    async def wait_for_turn(self, timeout: float | None = None) -> SeatGame:
        """The game once this seat is to act or the game has finished.

        Raises WaitTimeout after `timeout` seconds.
        """
        if timeout is None:
            async with aclosing(self._turns_and_end()) as turns:
                return await anext(turns)
        # A blocking read of a stream cannot be ended at a set moment, and a long poll can.
        deadline = time.monotonic() + timeout
        game = await self._read(deadline=deadline)
        while not _needs_no_wait(game):
            if (left := deadline - time.monotonic()) <= 0:
                raise WaitTimeout(f"The turn did not come within {timeout} seconds.")
            version = game["version"]
            game = await self._read(version, round(min(left, POLL_SECONDS), 3), deadline)
            if game["version"] == version and time.monotonic() < deadline:
                # A service that is shutting down answers at once, and must not be hammered.
                await self._transport.wire.sleep(self._transport.retry.first_delay)
        return self._remember(game)

    async def turns(self) -> AsyncGenerator[SeatGame, None]:
        """The game each time this seat is to act, until it has finished. Answer each with `act`."""
        async with aclosing(self._turns_and_end()) as turns:
            async for game in turns:
                if game["status"] == "finished":
                    return
                yield game

    async def act(
        self,
        action: ActionLike,
        *,
        decision: int | None = None,
        idempotency_key: str | None = None,
    ) -> SeatGame:
        """Makes a move, exactly once. Raises StaleDecision if the seat has acted since its view."""
        decision = await self._decision(decision)
        game = await self._api.act(
            self._game_id,
            action,
            token=self._token,
            decision=decision,
            progress=self._progress,
            idempotency_key=idempotency_key,
        )
        self._moved_at = time.monotonic()
        return self._remember(game)

    async def submit(
        self,
        action: ActionLike,
        *,
        decision: int | None = None,
        idempotency_key: str | None = None,
    ) -> None:
        """As `act`, with no game in the reply. For use inside `turns` or `follow`."""
        decision = await self._decision(decision)
        await self._api.submit(
            self._game_id,
            action,
            token=self._token,
            decision=decision,
            idempotency_key=idempotency_key,
        )
        self._moved_at = time.monotonic()
        if self._seen is None or self._seen["you"]["decision"] <= decision:
            self._submitted = decision

    async def take_back(self, *, idempotency_key: str | None = None) -> SeatGame:
        """Undoes this seat's last action, and what bots did after it. `act` answers the result."""
        game = await self._api.take_back(
            self._game_id,
            await self._number(),
            token=self._token,
            progress=self._progress,
            idempotency_key=idempotency_key,
        )
        self._moved_at = time.monotonic()
        return self._remember(cast(SeatGame, game))

    async def hint(self, bot: str | None = None, *, version: int | None = None) -> list[Hint]:
        """This seat's actions as a bot ranks them, best first. After the game, at any `version`."""
        return await self._api.hint(self._game_id, token=self._token, bot=bot, version=version)

    async def replace_token(self) -> str:
        """Gets a new token, which this seat uses from now on. The old one stops working."""
        number = await self._number()
        self._token = await self._api.replace_token(self._game_id, number, token=self._token)
        return self._token

    async def add_device(self) -> str:
        """A further token for this seat, for another device."""
        return await self._api.add_device(self._game_id, await self._number(), token=self._token)

    async def _turns_and_end(self) -> AsyncGenerator[SeatGame, None]:
        """Each view that needs no wait, over one stream."""
        follower = self._follower()
        async with aclosing(follower.messages()) as messages:
            async for message in messages:
                if message.behind or (not message.fresh and self._outdated(message.game)):
                    continue
                game = _seated(message.game)
                while _needs_no_wait(game):
                    offered_at = time.monotonic()
                    yield self._remember(game)
                    just_moved = self._moved_at >= max(
                        offered_at, time.monotonic() - _FRESH_SECONDS
                    )
                    if just_moved and self._submitted is not None:
                        break
                    reply = self._seen if just_moved and self._seen is not game else None
                    game = reply or await self.view()
                    follower.after = game["version"]

    def _follower(self, after: int | None = None) -> Follower:
        query = {"progress": self._progress}
        return Follower(
            self._transport, game_path(self._game_id), lambda: self._token, after, query
        )

    def _outdated(self, game: Game) -> bool:
        if self._seen is not None and game["version"] < self._seen["version"]:
            return True
        if self._submitted is None or game["status"] == "finished":
            return False
        return _seated(game)["you"]["decision"] <= self._submitted

    async def _decision(self, given: int | None) -> int:
        return (self._seen or await self.view())["you"]["decision"] if given is None else given

    async def _number(self) -> int:
        return (self._seen or await self._read())["you"]["seat"]

    async def _read(
        self, after: int | None = None, wait: float | None = None, deadline: float = math.inf
    ) -> SeatGame:
        query = {"after": after, "wait": wait, "progress": self._progress}
        call = Call("GET", game_path(self._game_id), self._token, query, deadline=deadline)
        return _seated(await self._transport.json(call, "version"))

    def _remember(self, game: SeatGame) -> SeatGame:
        # The repeat of a move shows no seat if the token was revoked in between.
        if game.get("you") is not None:
            self._seen, self._submitted = game, None
        return game


def _seated(game: Game) -> SeatGame:
    if game.get("you") is None:
        detail = "This token holds no seat in the game. Is it the host's?"
        raise NotAllowed(detail, problem={"code": "forbidden"})
    return cast(SeatGame, game)


def _needs_no_wait(game: SeatGame) -> bool:
    return game["status"] == "finished" or game["you"]["seat"] in game["to_act"]
