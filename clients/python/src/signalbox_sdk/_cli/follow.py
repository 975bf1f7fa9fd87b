"""Keeps up with one game and tells what happens in it. Players and spectators share this."""

import time
from pathlib import Path

from .._client import Client
from .._transport import POLL_SECONDS
from ..types import Event, Game
from .saved import add_record
from .screen import Screen, scrub
from .tables import Table, table_for

_PAUSE_SECONDS = 0.25


class Follower:
    def __init__(
        self, client: Client, screen: Screen, game_id: str, token: str | None = None
    ) -> None:
        self._client = client
        self._screen = screen
        self._game_id = game_id
        self._token = token
        self.game = scrub(client.get_game(game_id, token=token))
        self._ruleset = scrub(client.get_ruleset(self.game["ruleset"]))
        self._awaited: list[str] = []

    @property
    def table(self) -> Table:
        return table_for(self._ruleset, self.game, self._screen.width)

    def refresh(self) -> None:
        self.advance(self._client.get_game(self._game_id, token=self._token))

    def wait(self) -> list[Event]:
        """Waits for a change, up to the length of one poll, and tells it."""
        version = self.game["version"]
        poll = self._client.get_game
        game = poll(self._game_id, token=self._token, after=version, wait=POLL_SECONDS)
        if game["version"] == version:
            # A service that is shutting down answers at once, and must not be hammered.
            time.sleep(_PAUSE_SECONDS)
        return self.advance(game)

    def advance(self, game: Game) -> list[Event]:
        """Moves on to a later view, and tells the events in between."""
        before, self.game = self.game["version"], scrub(game)
        return self.tell_since(before)

    def tell_since(self, after: int) -> list[Event]:
        events: list[Event] = []
        while after < self.game["version"]:
            page = self._client.list_events(self._game_id, after=after)
            events += [e for e in scrub(page["events"]) if e["version"] <= self.game["version"]]
            after = page["next"] or self.game["version"]
        table = self.table
        for event in events:
            self._screen.show(*table.tell(event))
        return events

    def say_who_is_awaited(self) -> None:
        """Says it once for each change. Bots move too soon to be worth a line."""
        awaited = self.table.awaited()
        if awaited and awaited != self._awaited:
            self._screen.say(f"Waiting for {' and '.join(awaited)}…", "dim")
        self._awaited = awaited

    def show_end(self, save: Path | None, token: str | None = None) -> None:
        self._screen.show("", *self.table.ending())
        if save is not None:
            add_record(save, self._client.get_record(self._game_id, token=token))
            self._screen.say(f"The record is in {save}.")
