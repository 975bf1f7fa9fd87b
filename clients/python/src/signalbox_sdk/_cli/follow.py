"""Keeps up with one game and tells what happens in it. Players and spectators share this."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from .._client import Client
from .._errors import Conflict, RateLimited, Unavailable
from ..types import Action, Event, Game
from .reader import Reader
from .saved import add_record
from .screen import Screen, scrub
from .server import ruleset_of
from .tables import Table, table_for
from .tables.narration import Data

_PATIENCE_SECONDS = 2


class Follower:
    def __init__(self, client: Client, screen: Screen, game_id: str, token: str | None) -> None:
        self._client = client
        self._screen = screen
        self._token = token
        self._id = game_id
        self.game = game = scrub(self._read())
        self._ruleset = ruleset_of(client, game)
        self._awaited: list[str] = []
        self._reader: Reader | None = None
        if game["status"] != "finished":
            self._connect()

    @property
    def table(self) -> Table:
        return table_for(self._ruleset, self.game, self._screen.width, self._preview)

    def table_at(self, version: int) -> Table:
        game = self._client.get_game(self._id, token=self._token, version=version)
        return table_for(self._ruleset, scrub(game), self._screen.width)

    def close(self) -> None:
        if self._reader is not None:
            self._reader.wanted = False

    def wait(self, interrupted: Callable[[], bool] = lambda: False) -> list[Event]:
        """Waits for the next update, unless interrupted, and tells it."""
        assert self._reader is not None
        if (update := self._reader.take(interrupted)) is None:
            return []
        self.game = scrub(update["game"])
        return self._tell(update["events"])

    def catch_up(self, game: Game | None = None) -> None:
        """Tells all that has happened up to now, or up to this reply with its `progress`."""
        game = game or self._read()
        while self.game["version"] < game["version"] and self.game["status"] != "finished":
            before = self.game["version"]
            # While the player was thinking, the stream may have died, loudly or not.
            with suppress(Unavailable, RateLimited):
                self.wait(partial(_has_passed, time.monotonic() + _PATIENCE_SECONDS))
            if self.game["version"] == before:
                self._connect()
                self.wait()
            if self.game["version"] < before:
                return  # The store was restored, and may never reach that version.
        if self.game["version"] == game["version"]:
            self.game = scrub(game)  # Its clocks were read later.

    def history(self) -> list[Event]:
        events: list[Event] = []
        after: int | None = 0
        while after is not None and after < self.game["version"]:
            page = self._client.list_events(self._id, after=after, token=self._token)
            events += [e for e in page["events"] if e["version"] <= self.game["version"]]
            after = page["next"]
        return scrub(events)

    def tell_history(self) -> None:
        self._tell(self.history())

    def say_who_is_awaited(self, note: str = "") -> None:
        """Says it once for each change. Bots move too soon to be worth a line."""
        awaited = self.table.awaited()
        if awaited and awaited != self._awaited:
            self._screen.say(f"Waiting for {' and '.join(awaited)}…{note}", "dim")
        self._awaited = awaited

    def show_end(self, save: Path | None, token: str | None) -> None:
        self._screen.show("", *self.table.ending())
        if save is not None:
            add_record(save, self._client.get_record(self._id, token=token))
            self._screen.say(f"The record is in {save}.")

    def _read(self) -> Game:
        return self._client.get_game(self._id, token=self._token, progress=self._token is not None)

    def _preview(self, actions: Sequence[Action]) -> list[Data]:
        if not actions:
            return []
        try:
            return list(scrub(self._client.preview(self._id, actions, token=self._token or "")))
        except Conflict as error:
            return [{"refused": scrub(error.problem)}] * len(actions)

    def _connect(self) -> None:
        self.close()
        game = self.game
        self._reader = Reader(self._client, game["id"], self._token, game["version"])

    def _tell(self, events: list[Event]) -> list[Event]:
        table, events = self.table, scrub(events)
        # A seat that is left before the start opens again, for somebody else.
        reopened = {
            e["seat"]: e["version"] for e in events if e["type"] == "seat_left" and not e.get("bot")
        }
        for event in events:
            self._screen.show(*table.tell(event, event["version"] < reopened.get(event["seat"], 0)))
        return events


def _has_passed(moment: float) -> bool:
    return time.monotonic() > moment
