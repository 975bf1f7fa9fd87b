"""The client's methods that are more than one plain request. `_commands` has the others."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack, cast

from ._calls import ActionLike, Call, game_path, new_key, segment
from ._commands import Commands
from ._errors import NotFound, unexpected
from ._events import follow_events
from ._follower import Follower
from ._transport import Attempts, Transport
from .types import (
    CreatedGame,
    Event,
    GameFilter,
    GameSettings,
    GameSummary,
    GameUpdate,
    NewSeat,
    Replay,
    SeatGame,
)


class Api(Commands):
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def create_game(
        self,
        ruleset: str,
        seats: Sequence[NewSeat],
        *,
        idempotency_key: str | None = None,
        **settings: Unpack[GameSettings],
    ) -> CreatedGame:
        """A new game and its tokens. `create_game(**record)` starts from a record's position."""
        body = {"ruleset": ruleset, "seats": list(seats), **settings}
        call = Call("POST", "/v1/games", body=body, idempotency_key=idempotency_key or new_key())
        return cast(CreatedGame, await self._transport.json(call, "tokens"))

    async def games(self, **filters: Unpack[GameFilter]) -> AsyncGenerator[GameSummary, None]:
        """All of the API key's games, fetched `limit` at a time."""
        cursor = None
        while True:
            page = await self.list_games(cursor=cursor, **filters)
            for game in page["games"]:
                yield game
            if (cursor := page["next"]) is None:
                return

    def follow(
        self,
        game_id: str,
        *,
        token: str | None = None,
        after: int | None = None,
        legal_actions: bool | None = None,
        progress: bool | None = None,
        past_end: bool = False,
    ) -> AsyncGenerator[GameUpdate, None]:
        """The game at once, after each change and after each reconnection, until it has finished.

        The first update has the events since the version `after`. With `past_end` it goes on
        after the game, to hear of a rematch.
        """
        query = {"legal_actions": legal_actions, "progress": progress}
        follower = Follower(self._transport, game_path(game_id), lambda: token, after, query)
        return follower.updates(past_end)

    async def act(
        self,
        game_id: str,
        action: ActionLike,
        *,
        token: str,
        decision: int | None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> SeatGame:
        """Makes a move. `decision` comes from the view that it answers; a seat keeps it for you."""
        call = _move(game_id, action, token, decision, idempotency_key)
        call = replace(call, query={"progress": progress})
        return cast(SeatGame, await self._transport.json(call, "version"))

    async def submit(
        self,
        game_id: str,
        action: ActionLike,
        *,
        token: str,
        decision: int | None,
        idempotency_key: str | None = None,
    ) -> None:
        """As `act`, with no game in the reply, for a caller that follows the game."""
        call = _move(game_id, action, token, decision, idempotency_key)
        response = await self._transport.send(replace(call, headers={"Prefer": "return=minimal"}))
        if response.status_code != 204:
            raise unexpected(response)

    def events(
        self, game_id: str, *, after: int = 0, token: str | None = None
    ) -> AsyncGenerator[Event, None]:
        """Every event after a version, live, until the game ends. Reconnects by itself."""
        return follow_events(self._transport, game_path(game_id), token, after)

    async def forget_user(self, external_id: str) -> list[str]:
        """Erases a user from all of the API key's games, and gives those games' ids.

        It reaches rematches, and games that the user left or declined. It spares whoever sits
        there now, and resigns where the user is still playing. After a failure, call it again.
        """
        if not external_id:
            raise ValueError("forget_user needs an external_id.")
        done: dict[str, None] = {}
        # A rematch made meanwhile may have copied the user, so it looks until nothing is new.
        while True:
            listed = self.games(external_id=external_id, include_left=True)
            if not (found := [game["id"] async for game in listed if game["id"] not in done]):
                return list(done)
            for game_id in found:
                try:
                    await self.forget_user_in(game_id, external_id)
                except NotFound as error:
                    if error.code != "game_not_found":
                        raise
                done[game_id] = None

    async def add_device(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> str:
        """A further token for a seat, for another device. A seat can have five."""
        return await self.replace_token(
            game_id, seat, token=token, keep_others=True, idempotency_key=idempotency_key
        )

    async def replay(self, record: Mapping[str, Any]) -> Replay:
        """Judges a record and stores nothing. A refusal has `action_index`."""
        call = Call("POST", "/v1/replays", body=record)
        return cast(Replay, await self._transport.json(call, "to_act"))

    async def delete_game(self, game_id: str, *, token: str | None = None) -> None:
        """Deletes a game for good, as its host."""
        attempts = Attempts(self._transport.wire, self._transport.retry)
        call = Call("DELETE", game_path(game_id), token)
        try:
            response = await self._transport.send(call, attempts)
        except NotFound:
            # After a failed attempt, "not found" means that only its reply was lost.
            if attempts.failures > 1:
                return
            raise
        if response.status_code != 204:
            raise unexpected(response)

    async def openapi(self, ruleset: str | None = None) -> dict[str, Any]:
        """The service's OpenAPI document or, with a ruleset, the one for client generators."""
        root = "" if ruleset is None else f"/v1/rulesets/{segment(ruleset)}"
        call = Call("GET", f"{root}/openapi.json")
        return cast(dict[str, Any], await self._transport.json(call, "paths"))


def _move(
    game_id: str, action: ActionLike, token: str, decision: int | None, key: str | None
) -> Call:
    body = {"action": action, "decision": decision}
    path = game_path(game_id, "actions")
    return Call("POST", path, token, body=body, idempotency_key=key or new_key())
