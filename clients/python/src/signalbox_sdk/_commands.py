"""The plain commands. `make openapi` writes this from clients/generate: do not edit."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import cast

from . import types
from ._blocking import blocking
from ._calls import ActionLike, Call, new_key, segment
from ._transport import Transport


class Commands:
    """A method with an optional `token` uses the client's API key when it is given none."""

    _transport: Transport

    async def list_rulesets(self) -> list[types.RulesetSummary]:
        """List the rulesets."""
        call = Call("GET", "/v1/rulesets")
        return cast(
            list[types.RulesetSummary], (await self._transport.json(call, "rulesets"))["rulesets"]
        )

    async def get_ruleset(self, ruleset: str, *, rules_version: int | None = None) -> types.Ruleset:
        """Get a ruleset.

        With its `board`: all that is needed to draw it.
        """
        call = Call(
            "GET", f"/v1/rulesets/{segment(ruleset)}", query={"rules_version": rules_version}
        )
        return cast(types.Ruleset, (await self._transport.json(call, "id")))

    async def list_games(
        self,
        *,
        status: types.Status | None = None,
        ruleset: str | None = None,
        updated_after: str | None = None,
        external_id: str | None = None,
        lookup_key: str | None = None,
        to_act: bool | None = None,
        include_left: bool | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.GamePage:
        """List an API key's games.

        Newest first or, with `updated_after`, in the order of their last changes. With
        `external_id` and `to_act=true`: where it is that user's turn.
        """
        call = Call(
            "GET",
            "/v1/games",
            query={
                "status": status,
                "ruleset": ruleset,
                "updated_after": updated_after,
                "external_id": external_id,
                "lookup_key": lookup_key,
                "to_act": to_act,
                "include_left": include_left,
                "limit": limit,
                "cursor": cursor,
            },
        )
        return cast(types.GamePage, (await self._transport.json(call, "games")))

    async def take_back(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Take back a move.

        In a game with `takebacks`, it undoes the seat's last action and what bots did after it.
        With other people at the table, only until something hidden is shown or one of them acts
        on it. It gives no time back. It needs the rights of `leave`.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/take_back",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def preview(
        self, game_id: str, actions: Sequence[ActionLike], *, token: str
    ) -> list[types.PreviewAnswer]:
        """Preview moves.

        What each action would be worth or, under `refused`, why it is illegal. A seat that is
        not to act is judged as if its turn had come. It stores nothing, and tells no secret.
        """
        call = Call(
            "POST", f"/v1/games/{segment(game_id)}/preview", token, body={"actions": actions}
        )
        return cast(
            list[types.PreviewAnswer], (await self._transport.json(call, "previews"))["previews"]
        )

    async def hint(
        self, game_id: str, *, token: str, bot: str | None = None, version: int | None = None
    ) -> list[types.Hint]:
        """Ask a bot for a hint.

        Every legal action, best first, judged from the seat's view alone. With `version`, once
        the game is over: the seat's choices at that moment, even if hints are off.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}/hint",
            token,
            query={"bot": bot, "version": version},
        )
        return cast(list[types.Hint], (await self._transport.json(call, "actions"))["actions"])

    async def get_game(
        self,
        game_id: str,
        *,
        token: str | None = None,
        after: int | None = None,
        wait: float | None = None,
        version: int | None = None,
        legal_actions: bool | None = None,
        progress: bool | None = None,
    ) -> types.Game:
        """Get or follow a game.

        As the token's seat sees it or, without one, as everyone does. With `after` and `wait`
        it answers at the next change, or unchanged when the time is up. With `Accept:
        text/event-stream` it sends one GameMessage at once and one after each change, with the
        version as its `id`. That stream ends if its token is revoked, and otherwise behaves as
        the stream of events does.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}",
            token,
            query={
                "after": after,
                "wait": wait,
                "version": version,
                "legal_actions": legal_actions,
                "progress": progress,
            },
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def list_events(
        self,
        game_id: str,
        *,
        token: str | None = None,
        after: int | None = None,
        limit: int | None = None,
    ) -> types.EventPage:
        """Get or follow a game's events.

        With `Accept: text/event-stream` it is a live stream of unnamed messages, each one Event
        with its version as `id`. `Last-Event-ID` overrides `after`. A finished game with
        nothing newer gets 204. In an outage the stream answers 200 with `retry:` and closes.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}/events",
            token,
            query={"after": after, "limit": limit},
        )
        return cast(types.EventPage, (await self._transport.json(call, "events")))

    async def board_svg(
        self, game_id: str, *, token: str | None = None, seat: int | None = None
    ) -> str:
        """Get a picture of a game.

        It shows the public view. Where each seat has a sheet, the default is your own, or seat
        0's.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}/board.svg",
            token,
            query={"seat": seat},
            headers={"Accept": "image/svg+xml"},
        )
        return (await self._transport.send(call)).text

    async def join(
        self,
        game_id: str,
        invite: str,
        name: str,
        *,
        external_id: str | None = None,
        idempotency_key: str | None = None,
    ) -> types.JoinedGame:
        """Take the first open seat.

        The game starts when its last seat is taken and ready. A managed game needs its API key
        too.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/join",
            body={"invite": invite, "name": name, "external_id": external_id},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.JoinedGame, (await self._transport.json(call, "game")))

    async def replace_invite(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> str:
        """Replace the invite.

        For the host. The old one stops working, in the game's rematches too.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/invite",
            token,
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(str, (await self._transport.json(call, "invite"))["invite"])

    async def replace_host_token(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> str:
        """Replace the host's token.

        For the host. The old one stops working, in every game that rematches link to this one.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/host/token",
            token,
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(str, (await self._transport.json(call, "token"))["token"])

    async def ready_seat(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Accept an invitation.

        For a seat that is not ready; `leave` declines. A seat that joined needs its own token
        or the API key.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/ready",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def seat_bot(
        self,
        game_id: str,
        seat: int,
        bot: str,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Fill a seat with a bot.

        Before the start, for a seat that is open or not ready. For the host and, in a rematch
        that is not managed, for any seat that is ready.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/bot",
            token,
            query={"progress": progress},
            body={"bot": bot},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def rename(
        self,
        game_id: str,
        seat: int,
        name: str,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Rename a seat.

        With the rights of `leave`. Earlier versions and events keep the old name.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/rename",
            token,
            query={"progress": progress},
            body={"name": name},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def replace_token(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        keep_others: bool | None = None,
        idempotency_key: str | None = None,
    ) -> str:
        """Replace a seat's token, or add one.

        Unless `keep_others` is true the old ones stop working. It holds in every game that
        rematches link to this one, and everyone sees the event. For a seat that joined, the
        host may only replace the token, and only before the start.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/token",
            token,
            body={"keep_others": keep_others},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(str, (await self._transport.json(call, "token"))["token"])

    async def rematch(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> types.Game:
        """Ask for a rematch.

        Every caller gets the same new game, with the same settings, seats and tokens. It starts
        when every human seat has asked. The host asks for the seats whose tokens it was given.
        In a timed game, an offer that is not answered is called off.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/rematch",
            token,
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "game"))["game"])

    async def leave(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Give up a seat.

        Its tokens stop working. Before the start the seat opens again, and after it the stand-
        in bot takes over, and the seat ranks below all that stayed. In a managed game, under
        `clock` or `forfeit_after_timeouts`, or if no person is left, it also resigns. In play,
        the host has no say over a seat that joined; the game's API key has.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/leave",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def resign(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Resign.

        With the rights of `leave`. The seat ranks last, and its token still reads the game. The
        game ends if at most one seat is left in it, or only bots. Otherwise the stand-in bot
        plays the seat.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/resign",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def abort(
        self,
        game_id: str,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Call a game off.

        For the host. It ends without ranks, and keeps its history.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/abort",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def forget(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Erase everyone who has had a seat.

        With the rights of `leave`, at any time; the host may also erase a guest who has left.
        Their names and external ids leave this game, its past, its queued webhooks and every
        rematch that has copied them. The seat's tokens stop working, and in play it resigns.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/forget",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def forget_user_in(
        self,
        game_id: str,
        external_id: str,
        *,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Erase one user from a game.

        As erasing a seat, wherever the user sits or sat, but others who have had that seat are
        spared. The list with `include_left=true` has all of a user's games.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/forget",
            query={"progress": progress},
            body={"external_id": external_id},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def pause(
        self,
        game_id: str,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Stop the clocks.

        For the host. Moves are still taken.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/pause",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def resume(
        self,
        game_id: str,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Start the clocks again.

        For the host.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/resume",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def add_time(
        self,
        game_id: str,
        seat: int,
        seconds: int,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Give a seat more time.

        For the host. It goes to the seat's bank or, under `turn_seconds`, to its present or
        next turn.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/time",
            token,
            query={"progress": progress},
            body={"add_seconds": seconds},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def time_out(
        self,
        game_id: str,
        seat: int,
        *,
        token: str | None = None,
        progress: bool | None = None,
        idempotency_key: str | None = None,
    ) -> types.Game:
        """Make a seat's time run out now.

        For the game's API key, in an untimed game too. The seat must be to act. The reply
        already shows the stand-in's moves, or the forfeit.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/seats/{segment(seat)}/timeout",
            token,
            query={"progress": progress},
            idempotency_key=idempotency_key or new_key(),
        )
        return cast(types.Game, (await self._transport.json(call, "version")))

    async def get_record(self, game_id: str, *, token: str | None = None) -> types.GameRecord:
        """Export a finished game.

        A body for creating a game or judging a record. If the host chose the seed, only the
        host gets it.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/record", token)
        return cast(types.GameRecord, (await self._transport.json(call, "format")))

    async def health(self) -> types.Health:
        """Check that the service is alive."""
        call = Call("GET", "/healthz")
        return cast(types.Health, (await self._transport.json(call, "version")))

    async def ready(self) -> types.Readiness:
        """Check that Redis can take a move.

        A 503 names the cause, such as a full disk or a missing right. `warnings` names anything
        that could lose games.
        """
        call = Call("GET", "/readyz")
        return cast(types.Readiness, (await self._transport.json(call, "status")))

    async def metrics(self) -> str:
        """Get Prometheus metrics, over all workers of this instance."""
        call = Call("GET", "/metrics", headers={"Accept": "text/plain"})
        return (await self._transport.send(call)).text

    async def get_problem_type(self, code: str) -> types.ProblemType:
        """Explain an error code.

        A problem's `type` points here.
        """
        call = Call("GET", f"/problems/{segment(code)}")
        return cast(types.ProblemType, (await self._transport.json(call, "code")))


class SeatCommands(ABC):
    _api: Commands
    _game_id: str
    _token: str

    @abstractmethod
    async def _number(self) -> int: ...

    async def preview(self, actions: Sequence[ActionLike]) -> list[types.PreviewAnswer]:
        """Preview moves.

        What each action would be worth or, under `refused`, why it is illegal. A seat that is
        not to act is judged as if its turn had come. It stores nothing, and tells no secret.
        """
        return await self._api.preview(game_id=self._game_id, actions=actions, token=self._token)

    async def ready(
        self, *, progress: bool | None = None, idempotency_key: str | None = None
    ) -> types.Game:
        """Accept an invitation.

        For a seat that is not ready; `leave` declines. A seat that joined needs its own token
        or the API key.
        """
        return await self._api.ready_seat(
            game_id=self._game_id,
            seat=await self._number(),
            progress=progress,
            token=self._token,
            idempotency_key=idempotency_key,
        )

    async def rename(
        self, name: str, *, progress: bool | None = None, idempotency_key: str | None = None
    ) -> types.Game:
        """Rename a seat.

        With the rights of `leave`. Earlier versions and events keep the old name.
        """
        return await self._api.rename(
            game_id=self._game_id,
            seat=await self._number(),
            progress=progress,
            name=name,
            token=self._token,
            idempotency_key=idempotency_key,
        )

    async def rematch(self, *, idempotency_key: str | None = None) -> types.Game:
        """Ask for a rematch.

        Every caller gets the same new game, with the same settings, seats and tokens. It starts
        when every human seat has asked. The host asks for the seats whose tokens it was given.
        In a timed game, an offer that is not answered is called off.
        """
        return await self._api.rematch(
            game_id=self._game_id, token=self._token, idempotency_key=idempotency_key
        )

    async def leave(
        self, *, progress: bool | None = None, idempotency_key: str | None = None
    ) -> types.Game:
        """Give up a seat.

        Its tokens stop working. Before the start the seat opens again, and after it the stand-
        in bot takes over, and the seat ranks below all that stayed. In a managed game, under
        `clock` or `forfeit_after_timeouts`, or if no person is left, it also resigns. In play,
        the host has no say over a seat that joined; the game's API key has.
        """
        return await self._api.leave(
            game_id=self._game_id,
            seat=await self._number(),
            progress=progress,
            token=self._token,
            idempotency_key=idempotency_key,
        )

    async def resign(
        self, *, progress: bool | None = None, idempotency_key: str | None = None
    ) -> types.Game:
        """Resign.

        With the rights of `leave`. The seat ranks last, and its token still reads the game. The
        game ends if at most one seat is left in it, or only bots. Otherwise the stand-in bot
        plays the seat.
        """
        return await self._api.resign(
            game_id=self._game_id,
            seat=await self._number(),
            progress=progress,
            token=self._token,
            idempotency_key=idempotency_key,
        )

    async def forget(
        self, *, progress: bool | None = None, idempotency_key: str | None = None
    ) -> types.Game:
        """Erase everyone who has had a seat.

        With the rights of `leave`, at any time; the host may also erase a guest who has left.
        Their names and external ids leave this game, its past, its queued webhooks and every
        rematch that has copied them. The seat's tokens stop working, and in play it resigns.
        """
        return await self._api.forget(
            game_id=self._game_id,
            seat=await self._number(),
            progress=progress,
            token=self._token,
            idempotency_key=idempotency_key,
        )


class BlockingCommands:
    list_rulesets = blocking(Commands.list_rulesets)
    get_ruleset = blocking(Commands.get_ruleset)
    list_games = blocking(Commands.list_games)
    take_back = blocking(Commands.take_back)
    preview = blocking(Commands.preview)
    hint = blocking(Commands.hint)
    get_game = blocking(Commands.get_game)
    list_events = blocking(Commands.list_events)
    board_svg = blocking(Commands.board_svg)
    join = blocking(Commands.join)
    replace_invite = blocking(Commands.replace_invite)
    replace_host_token = blocking(Commands.replace_host_token)
    ready_seat = blocking(Commands.ready_seat)
    seat_bot = blocking(Commands.seat_bot)
    rename = blocking(Commands.rename)
    replace_token = blocking(Commands.replace_token)
    rematch = blocking(Commands.rematch)
    leave = blocking(Commands.leave)
    resign = blocking(Commands.resign)
    abort = blocking(Commands.abort)
    forget = blocking(Commands.forget)
    forget_user_in = blocking(Commands.forget_user_in)
    pause = blocking(Commands.pause)
    resume = blocking(Commands.resume)
    add_time = blocking(Commands.add_time)
    time_out = blocking(Commands.time_out)
    get_record = blocking(Commands.get_record)
    health = blocking(Commands.health)
    ready = blocking(Commands.ready)
    metrics = blocking(Commands.metrics)
    get_problem_type = blocking(Commands.get_problem_type)


class BlockingSeatCommands:
    forget = blocking(SeatCommands.forget)
    leave = blocking(SeatCommands.leave)
    preview = blocking(SeatCommands.preview)
    ready = blocking(SeatCommands.ready)
    rematch = blocking(SeatCommands.rematch)
    rename = blocking(SeatCommands.rename)
    resign = blocking(SeatCommands.resign)
