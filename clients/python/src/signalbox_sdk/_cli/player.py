"""One seat's game, from the lobby to the final score."""

import shlex
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import cast

from rich.table import Table as Grid
from rich.text import Text

from .._client import Client
from .._errors import Conflict, IllegalAction, InvalidRequest, NotAllowed, NotFound, RateLimited
from ..types import Action, Game, You
from .follow import Follower
from .menu import Choice, Menu, choose
from .saved import SavedSeat
from .screen import Quit, Screen, scrub, warn
from .server import Link

_HINTS_SHOWN = 3
_HELP = {
    "a number": "picks that choice; Enter goes back",
    "h, hint": "shows what a bot would do (`hint expert` asks that one)",
    "q, quit": "stops for now; `signalbox play --resume` brings you back",
    "resign": "gives your seat to a bot for good",
}


class Player:
    def __init__(self, client: Client, screen: Screen, seat: SavedSeat, save: Path | None) -> None:
        self._client = client
        self._screen = screen
        self._seat = seat
        self._save = save
        self._seated = True
        self._saved = False

    def play(self) -> SavedSeat | None:
        """Plays to the end, and gives the seat in the rematch if the player wants one."""
        try:
            self._sit_down()
            while self._follower.game["status"] != "finished":
                if self._you["legal_actions"]:
                    self._take_turn()
                else:
                    self._follower.say_who_is_awaited()
                    self._follower.wait()
            self._follower.show_end(self._save, self._seat.host_token)
            self._stand_up()
        except (NotFound, NotAllowed) as error:
            # Only these prove that the seat is gone, and only if its own server says so.
            if error.code in ("game_not_found", "invalid_token"):
                self._stand_up(forget=self._client.url == self._seat.url)
            raise
        finally:
            if self._seated:
                warn(f"to go on with this game: {self._resume_command()}")
        return self._rematch()

    @property
    def _you(self) -> You:
        if (you := self._follower.game["you"]) is None:
            self._stand_up()
            raise NotAllowed("This token holds no seat in the game.", problem={"code": "forbidden"})
        return you

    def _sit_down(self) -> None:
        if (
            self._seat.ruleset
        ):  # A seat that was just taken must outlive a failure of the next call.
            self._keep()
        self._follower = Follower(self._client, self._screen, self._seat.game_id, self._seat.token)
        game, table = self._follower.game, self._follower.table
        if not self._seat.ruleset:
            name = table.name(self._you["seat"])
            self._seat = replace(self._seat, ruleset=game["ruleset"], name=name)
            self._keep()
        link = Link(self._client.url, game["id"])
        self._screen.show(table.title())
        self._screen.say(f"To watch: {link}", "dim")
        if self._seat.invite and any(seat["open"] for seat in game["seats"]):
            invite = replace(link, invite=self._seat.invite)
            self._screen.say(f"To join:  {invite}", "bold")
            self._screen.say("Friends open that link in a browser, or run: signalbox play 'LINK'")

    def _keep(self) -> None:
        try:
            self._seat.save()
            self._saved = True
        except OSError as error:
            warn(f"warning: the seat cannot be saved ({error})")

    def _stand_up(self, forget: bool = True) -> None:
        self._seated = False
        if forget:
            self._seat.forget()

    def _resume_command(self) -> str:
        if self._saved:
            return f"signalbox play --resume {self._seat.game_id[:8]}"
        link = Link(self._client.url, self._seat.game_id)
        return shlex.join(["signalbox", "play", str(link), f"--token={self._seat.token}"])

    def _take_turn(self) -> None:
        game, table = self._follower.game, self._follower.table
        self._screen.show("", *table.position())
        if game["deadline"]:
            left = datetime.fromisoformat(game["deadline"]) - datetime.now(UTC)
            self._screen.say(f"{max(left.total_seconds(), 0):.0f} s left for this turn.", "yellow")
        menu = table.menu(self._you["legal_actions"])
        footer = f"{'h hint, ' if game['hints'] else ''}? help, q quit"
        while not self._act(choose(self._screen, menu, lambda t: self._command(menu, t), footer)):
            pass

    def _act(self, action: Action) -> bool:
        """Whether the position has changed."""
        try:
            game = self._client.act(
                self._seat.game_id, action, token=self._seat.token, decision=self._you["decision"]
            )
        except (IllegalAction, InvalidRequest) as error:
            self._screen.say(error.detail, "yellow")
            return False
        except Conflict:
            self._screen.say("Too late: the game has moved on. That move was not made.", "yellow")
            self._follower.refresh()
        else:
            self._follower.advance(cast(Game, game))
        return True

    def _command(self, menu: Menu, typed: list[str]) -> Menu | Action | None:
        table = self._follower.table
        if typed[0] in ("h", "hint"):
            return self._hints(" ".join(typed[1:]) or None) or menu
        if typed == ["resign"]:
            self._client.leave(self._seat.game_id, self._you["seat"], token=self._seat.token)
            self._stand_up()
            self._screen.say("A bot has taken your seat.")
            raise Quit
        if typed in (["?"], ["help"]):
            grid = Grid.grid(padding=(0, 2))
            for words, meaning in (table.help | _HELP).items():
                grid.add_row(Text(words, "bold"), meaning)
            self._screen.show(grid)
            return menu
        if blocks := table.look(typed):
            self._screen.show(*blocks)
            return menu
        return table.attempt(typed)

    def _hints(self, bot: str | None) -> Menu | None:
        try:
            hints = self._client.hint(self._seat.game_id, token=self._seat.token, bot=bot)
        except (NotAllowed, InvalidRequest, Conflict, RateLimited) as error:
            self._screen.say(error.detail, "yellow")
            return None
        # Keyed by label, as two face-up cards of one colour are one hint.
        distinct: dict[str, Choice] = {}
        table = self._follower.table
        for hint in scrub(hints):
            label = table.describe(hint["action"])
            distinct.setdefault(label.plain, Choice(label, hint["action"]))
        choices = list(distinct.values())[:_HINTS_SHOWN]
        return Menu("The bot suggests, best first", choices) if choices else None

    def _rematch(self) -> SavedSeat | None:
        if self._screen.ask("Play again? [y/N] ").lower() not in ("y", "yes"):
            return None
        game = self._client.rematch(self._seat.game_id, token=self._seat.token)
        return replace(self._seat, game_id=game["id"], invite=None)
