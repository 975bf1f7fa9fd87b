"""One method for each route of the service. Both clients are made from these."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack, cast
from urllib.parse import quote

from ._errors import NotFound, unexpected
from ._follower import Follower
from ._stream import follow_events
from ._transport import LONGEST_WAIT, Attempts, Call, Transport, new_key, read_object, without_nones
from .types import (
    CreatedGame,
    Event,
    EventPage,
    Game,
    GameFilter,
    GamePage,
    GameRecord,
    GameSettings,
    GameSummary,
    GameUpdate,
    Health,
    Hint,
    JoinedGame,
    NewSeat,
    ProblemType,
    Readiness,
    Replay,
    Ruleset,
    RulesetSummary,
    SeatGame,
)


class Api:
    """A method with an optional `token` uses the client's API key when it is given none."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def list_rulesets(self) -> list[RulesetSummary]:
        """The games that this service referees."""
        reply = await self._transport.json(Call("GET", "/v1/rulesets"), "rulesets")
        return cast(list[RulesetSummary], reply["rulesets"])

    async def get_ruleset(self, ruleset: str, *, rules_version: int | None = None) -> Ruleset:
        """One ruleset with its board and its refusal codes, by default in its newest version."""
        call = Call(
            "GET", f"/v1/rulesets/{_segment(ruleset)}", query={"rules_version": rules_version}
        )
        return cast(Ruleset, await self._transport.json(call, "board"))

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
        call = _change("/v1/games", None, idempotency_key, body)
        return cast(CreatedGame, await self._transport.json(call, "tokens"))

    async def list_games(
        self, *, cursor: str | None = None, **filters: Unpack[GameFilter]
    ) -> GamePage:
        """One page of the API key's games."""
        call = Call("GET", "/v1/games", query={**filters, "cursor": cursor})
        return cast(GamePage, await self._transport.json(call, "games"))

    async def games(self, **filters: Unpack[GameFilter]) -> AsyncGenerator[GameSummary, None]:
        """All of the API key's games, fetched `limit` at a time."""
        cursor = None
        while True:
            page = await self.list_games(cursor=cursor, **filters)
            for game in page["games"]:
                yield game
            if (cursor := page["next"]) is None:
                return

    async def get_game(
        self,
        game_id: str,
        *,
        token: str | None = None,
        version: int | None = None,
        after: int | None = None,
        wait: float | None = None,
        legal_actions: bool | None = None,
    ) -> Game:
        """The game now, or at a past `version`, as the token's seat or the public sees it.

        With `after` and `wait`, answers once the version is above `after`, or in `wait` seconds.
        """
        query = {"version": version, "after": after, "wait": wait, "legal_actions": legal_actions}
        silence = min(wait or 0, LONGEST_WAIT)
        call = Call("GET", game_path(game_id), token, query, wait=silence)
        return cast(Game, await self._transport.json(call, "version"))

    def follow(
        self,
        game_id: str,
        *,
        token: str | None = None,
        after: int | None = None,
        legal_actions: bool | None = None,
        past_end: bool = False,
    ) -> AsyncGenerator[GameUpdate, None]:
        """The game at once, after each change and after each reconnection, until it has finished.

        The first update has the events since the version `after`. With `past_end` it goes on
        after the game, to hear of a rematch.
        """
        follower = Follower(
            self._transport, game_path(game_id), lambda: token, after, legal_actions
        )
        return follower.updates(past_end)

    async def act(
        self,
        game_id: str,
        action: Mapping[str, Any],
        *,
        token: str,
        decision: int | None,
        idempotency_key: str | None = None,
    ) -> SeatGame:
        """Makes a move. `decision` comes from the view that it answers; a seat keeps it for you."""
        body = {"action": dict(action), "decision": decision}
        call = _change(game_path(game_id, "actions"), token, idempotency_key, body)
        return cast(SeatGame, await self._transport.json(call, "version"))

    async def submit(
        self,
        game_id: str,
        action: Mapping[str, Any],
        *,
        token: str,
        decision: int | None,
        idempotency_key: str | None = None,
    ) -> None:
        """As `act`, with no game in the reply, for a caller that follows the game."""
        body = {"action": dict(action), "decision": decision}
        call = _change(game_path(game_id, "actions"), token, idempotency_key, body)
        response = await self._transport.send(replace(call, headers={"Prefer": "return=minimal"}))
        if response.status_code != 204:
            read_object(response, "version")  # A 0.1.0 service answers with the game all the same.

    async def list_events(
        self, game_id: str, *, after: int = 0, limit: int | None = None, token: str | None = None
    ) -> EventPage:
        """One page of the events so far."""
        call = Call("GET", game_path(game_id, "events"), token, {"after": after, "limit": limit})
        return cast(EventPage, await self._transport.json(call, "events"))

    def events(
        self, game_id: str, *, after: int = 0, token: str | None = None
    ) -> AsyncGenerator[Event, None]:
        """Every event after a version, live, until the game ends. Reconnects by itself."""
        return follow_events(self._transport, game_path(game_id, "events"), token, after)

    async def join(
        self,
        game_id: str,
        invite: str,
        name: str,
        *,
        external_id: str | None = None,
        idempotency_key: str | None = None,
    ) -> JoinedGame:
        """Takes an open seat. `external_id` needs the game's API key."""
        body = {"invite": invite, "name": name, "external_id": external_id}
        call = _change(game_path(game_id, "join"), None, idempotency_key, body)
        return cast(JoinedGame, await self._transport.json(call, "token"))

    async def replace_invite(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> str:
        """A new invite, for the host. The old one stops working."""
        call = _change(game_path(game_id, "invite"), token, idempotency_key)
        return cast(str, (await self._transport.json(call, "invite"))["invite"])

    async def leave(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Gives up a seat. Before the start it opens again; after it a bot takes over."""
        return await self._change_game(
            game_path(game_id, "seats", seat, "leave"), token, idempotency_key
        )

    async def ready_seat(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Accepts an invitation. `leave` declines it."""
        return await self._change_game(
            game_path(game_id, "seats", seat, "ready"), token, idempotency_key
        )

    async def seat_bot(
        self,
        game_id: str,
        seat: int,
        bot: str,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Gives a bot a seat that is open or not ready, before the start."""
        return await self._change_game(
            game_path(game_id, "seats", seat, "bot"), token, idempotency_key, {"bot": bot}
        )

    async def rename(
        self,
        game_id: str,
        seat: int,
        name: str,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Changes the name that a seat is shown by."""
        return await self._change_game(
            game_path(game_id, "seats", seat, "rename"), token, idempotency_key, {"name": name}
        )

    async def resign(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Forfeits a seat. Its token still reads the game."""
        return await self._change_game(
            game_path(game_id, "seats", seat, "resign"), token, idempotency_key
        )

    async def forget(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Erases a seat's name and `external_id` from the game. In play it also resigns."""
        return await self._change_game(
            game_path(game_id, "seats", seat, "forget"), token, idempotency_key
        )

    async def forget_user(self, external_id: str) -> list[str]:
        """Erases a user from all of the API key's games, and gives those games' ids.

        It reaches games that the user left or declined, spares whoever sits there now, and
        resigns where the user is still playing. It is safe to call again after a failure.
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
                body = {"external_id": external_id}
                try:
                    await self._change_game(game_path(game_id, "forget"), None, None, body)
                except NotFound as error:
                    if error.code != "game_not_found":
                        raise
                done[game_id] = None

    async def abort(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> Game:
        """Ends a game without ranks, as its host."""
        return await self._change_game(game_path(game_id, "abort"), token, idempotency_key)

    async def pause(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> Game:
        """Stops the clocks, as the host. Moves are still taken."""
        return await self._change_game(game_path(game_id, "pause"), token, idempotency_key)

    async def resume(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> Game:
        """Starts the clocks again, as the host."""
        return await self._change_game(game_path(game_id, "resume"), token, idempotency_key)

    async def add_time(
        self,
        game_id: str,
        seat: int,
        seconds: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Gives a seat more time, as the host."""
        return await self._change_game(
            game_path(game_id, "seats", seat, "time"),
            token,
            idempotency_key,
            {"add_seconds": seconds},
        )

    async def time_out(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> Game:
        """Makes a seat's time run out now. Needs the game's API key."""
        return await self._change_game(
            game_path(game_id, "seats", seat, "timeout"), token, idempotency_key
        )

    async def replace_token(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> str:
        """A new token for a seat. The old one stops working."""
        call = _change(game_path(game_id, "seats", seat, "token"), token, idempotency_key)
        return cast(str, (await self._transport.json(call, "token"))["token"])

    async def add_device(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> str:
        """A further token for a seat, for another device. A seat can have five."""
        path = game_path(game_id, "seats", seat, "token")
        call = _change(path, token, idempotency_key, {"keep_others": True})
        return cast(str, (await self._transport.json(call, "token"))["token"])

    async def rematch(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> Game:
        """Asks to play a finished game again. The same tokens work in the new game."""
        call = _change(game_path(game_id, "rematch"), token, idempotency_key)
        return cast(Game, (await self._transport.json(call, "game"))["game"])

    async def hint(
        self, game_id: str, *, token: str, bot: str | None = None, version: int | None = None
    ) -> list[Hint]:
        """The seat's actions as a bot ranks them, best first. After the game, at any `version`."""
        call = Call("GET", game_path(game_id, "hint"), token, {"bot": bot, "version": version})
        return cast(list[Hint], (await self._transport.json(call, "actions"))["actions"])

    async def board_svg(
        self, game_id: str, *, seat: int | None = None, token: str | None = None
    ) -> str:
        """A picture of the game. `seat` picks a London sheet."""
        path = game_path(game_id, "board.svg")
        call = Call("GET", path, token, {"seat": seat}, headers={"Accept": "image/svg+xml"})
        return (await self._transport.send(call)).text

    async def get_record(self, game_id: str, *, token: str | None = None) -> GameRecord:
        """The record of a finished game. If its seed was given, only the host may have it."""
        call = Call("GET", game_path(game_id, "record"), token)
        return cast(GameRecord, await self._transport.json(call, "ruleset"))

    async def replay(self, record: Mapping[str, Any]) -> Replay:
        """Judges a record and stores nothing. A refusal has `action_index`."""
        call = Call("POST", "/v1/replays", body=dict(record))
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

    async def get_problem_type(self, code: str) -> ProblemType:
        """What an error's code means."""
        call = Call("GET", f"/problems/{_segment(code)}")
        return cast(ProblemType, await self._transport.json(call, "title"))

    async def health(self) -> Health:
        """Returns if the service is alive, and raises if not."""
        return cast(Health, await self._transport.json(Call("GET", "/healthz"), "status"))

    async def ready(self) -> Readiness:
        """Returns if the service and its store answer, and raises if not."""
        return cast(Readiness, await self._transport.json(Call("GET", "/readyz"), "status"))

    async def metrics(self) -> str:
        """The service's metrics, in Prometheus's text format."""
        return (
            await self._transport.send(Call("GET", "/metrics", headers={"Accept": "text/plain"}))
        ).text

    async def openapi(self, ruleset: str | None = None) -> dict[str, Any]:
        """The service's OpenAPI document or, with a ruleset, the one for client generators."""
        root = "" if ruleset is None else f"/v1/rulesets/{_segment(ruleset)}"
        call = Call("GET", f"{root}/openapi.json")
        return cast(dict[str, Any], await self._transport.json(call, "paths"))

    async def _change_game(
        self, path: str, token: str | None, key: str | None, body: Mapping[str, Any] | None = None
    ) -> Game:
        return cast(Game, await self._transport.json(_change(path, token, key, body), "version"))


def _change(
    path: str, token: str | None, key: str | None, body: Mapping[str, Any] | None = None
) -> Call:
    body = None if body is None else without_nones(body)
    return Call("POST", path, token, body=body, idempotency_key=key or new_key())


def game_path(game_id: str, *rest: str | int) -> str:
    return "/v1/games/" + "/".join(map(_segment, (game_id, *rest)))


def _segment(value: str | int) -> str:
    # No escape keeps these from being read as another path.
    if value in ("", ".", ".."):
        raise ValueError(f"{value!r} is not an id.")
    return quote(str(value), safe="")
