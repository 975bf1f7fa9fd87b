"""A player's side of one game: waiting for its turns and answering them."""

import math
import time
from collections.abc import AsyncGenerator, Mapping
from typing import Any, cast

from ._api import Api, game_path
from ._errors import NotAllowed, WaitTimeout
from ._transport import POLL_SECONDS, Call, Transport
from .types import Game, Hint, SeatGame


class AsyncSeat:
    """One seat of one game, from `AsyncClient.seat`.

    It remembers the last view that it returned, and `act` answers that view and no later one.
    """

    def __init__(self, transport: Transport, game_id: str, token: str | None) -> None:
        if not token:
            raise ValueError("A seat needs a token. Bots and open seats have none.")
        self._transport = transport
        self._api = Api(transport)
        self._game_id = game_id
        self._token = token
        self._seen: SeatGame | None = None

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

    async def wait_for_turn(self, timeout: float | None = None) -> SeatGame:
        """The game once this seat is to act or the game has finished.

        Raises WaitTimeout after `timeout` seconds.
        """
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        game = self._seen
        if game is None or _needs_no_wait(game) or timeout is not None:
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
        game = await self.wait_for_turn()
        while game["status"] != "finished":
            yield game
            reply = self._seen
            if reply is not None and reply is not game and _needs_no_wait(reply):
                game = reply
            else:
                game = await self.wait_for_turn()

    async def act(
        self,
        action: Mapping[str, Any],
        *,
        decision: int | None = None,
        idempotency_key: str | None = None,
    ) -> SeatGame:
        """Makes a move, exactly once. Raises StaleDecision if the seat has acted since its view."""
        if decision is None:
            decision = (self._seen or await self.view())["you"]["decision"]
        game = await self._api.act(
            self._game_id,
            action,
            token=self._token,
            decision=decision,
            idempotency_key=idempotency_key,
        )
        return self._remember(game)

    async def hint(self, bot: str | None = None) -> list[Hint]:
        """This seat's actions as a bot ranks them, best first."""
        return await self._api.hint(self._game_id, token=self._token, bot=bot)

    async def leave(self) -> Game:
        """Gives up the seat for good. Its token stops working."""
        return await self._api.leave(self._game_id, await self._number(), token=self._token)

    async def replace_token(self) -> str:
        """Gets a new token, which this seat uses from now on. The old one stops working."""
        number = await self._number()
        self._token = await self._api.replace_token(self._game_id, number, token=self._token)
        return self._token

    async def rematch(self) -> Game:
        """Asks to play again. Sit down with `client.seat(rematch["id"], seat.token)`."""
        return await self._api.rematch(self._game_id, token=self._token)

    async def _number(self) -> int:
        return (self._seen or await self._read())["you"]["seat"]

    async def _read(
        self, after: int | None = None, wait: float | None = None, deadline: float = math.inf
    ) -> SeatGame:
        path, query = game_path(self._game_id), {"after": after, "wait": wait}
        call = Call("GET", path, self._token, query, wait=wait or 0, deadline=deadline)
        game = await self._transport.json(call, "version")
        if game.get("you") is None:
            detail = "This token holds no seat in the game. Is it the host's?"
            raise NotAllowed(detail, problem={"code": "forbidden"})
        return cast(SeatGame, game)

    def _remember(self, game: SeatGame) -> SeatGame:
        # The repeat of a move shows no seat if the token was revoked in between.
        if game.get("you") is not None:
            self._seen = game
        return game


def _needs_no_wait(game: SeatGame) -> bool:
    return game["status"] == "finished" or game["you"]["seat"] in game["to_act"]
