"""One seat's game, from the lobby to the final score."""

from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import cast

from rich.table import Table as Grid
from rich.text import Text

from .._client import Client
from .._errors import Conflict, IllegalAction, InvalidRequest, NotAllowed, NotFound, RateLimited
from ..types import Action, Game, You
from .exits import UsageError, explain
from .follow import Follower
from .menu import Choice, Menu, choose, words
from .orders import Orders, Then, is_order, orders_for, play_command
from .review import review
from .saved import SavedSeat
from .screen import Quit, Screen, scrub, warn
from .server import Link

_HINTS_SHOWN = 3
_HELP = {
    "a number": "picks that choice; Enter goes back",
    "h, hint": "shows what a bot would do (`hint expert` asks that one)",
    "q, quit": "stops for now; `signalbox play --resume` brings you back",
}
_REFUSALS = (NotAllowed, NotFound, InvalidRequest, Conflict, RateLimited)


class Player:
    def __init__(self, client: Client, screen: Screen, seat: SavedSeat, save: Path | None) -> None:
        self._client = client
        self._screen = screen
        self._seat = seat
        self._save = save
        self._seated = True
        self._saved = False
        self._hinted: list[Action] = []
        """What hints have offered for the move in hand."""
        self._followed: set[int] = set()
        """The versions that moves from hints have made."""

    def play(self, order: str | None = None) -> SavedSeat | None:
        """Plays to the end, and gives the seat in the rematch if the player wants one.

        With an `order`, it only carries that out.
        """
        try:
            with closing(self._sit_down()):
                if order is not None:
                    self._follow_up(self._orders.carry_out(order))
                    self._stand_up(forget=False)
                    return None
                self._greet()
                while self._follower.game["status"] != "finished":
                    self._step()
            self._follower.show_end(self._save, self._seat.host_token or self._seat.token)
            self._stand_up()
        except (NotFound, NotAllowed) as error:
            # Only these prove that the seat is gone, and only if its own server says so.
            if error.code in ("game_not_found", "invalid_token"):
                self._stand_up(forget=self._client.url == self._seat.url)
            raise
        finally:
            if self._seated:
                warn(f"to go on with this game: {self._resume_command()}")
        return self._after_the_game()

    @property
    def _you(self) -> You:
        if (you := self._follower.game["you"]) is None:
            self._stand_up()
            raise NotAllowed("This token holds no seat in the game.", problem={"code": "forbidden"})
        return you

    def _sit_down(self) -> Follower:
        # A seat that was just taken must outlive a failure of the next call.
        if self._seat.ruleset:
            self._keep()
        client, screen, seat = self._client, self._screen, self._seat
        self._follower = Follower(client, screen, seat.game_id, seat.token)
        number = self._you["seat"]
        if not self._seat.ruleset:
            name = self._follower.table.name(number)
            self._seat = replace(seat, ruleset=self._follower.game["ruleset"], name=name)
            self._keep()
        self._orders = Orders(client, screen, self._seat, number, self._follower)
        return self._follower

    def _greet(self) -> None:
        game = self._follower.game
        link = Link(self._client.url, game["id"])
        self._screen.show(self._follower.table.title())
        if game["spectators"]:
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
        return play_command(self._client.url, self._seat.game_id, self._seat.token)

    def _step(self) -> None:
        game = self._follower.game
        own = self._you["seat"]
        missing = [n for n, seat in enumerate(game["seats"]) if seat["open"] or not seat["ready"]]
        # A host who is to start the game is asked once the others are ready.
        asked = missing == [own] if self._seat.host_token else own in missing
        if self._you["legal_actions"]:
            self._take_turn()
        elif game["status"] == "waiting" and asked:
            self._answer_invitation()
        else:
            self._wait()

    def _wait(self) -> None:
        """On a terminal, orders are taken meanwhile. What is typed while bots move is kept."""
        listening = self._screen.interactive and bool(self._follower.table.awaited())
        self._follower.say_who_is_awaited("  (? lists what you can do)" if listening else "")
        self._follower.wait(lambda: listening and self._screen.has_line())
        if listening and not self._you["legal_actions"] and self._screen.has_line():
            line = self._screen.read_line()
            if words(line) in (["q"], ["quit"], ["exit"]):
                raise Quit
            if is_order(line):
                self._obey(line)
            elif line:
                self._show_help({"q, quit": _HELP["q, quit"]})

    def _answer_invitation(self) -> None:
        host = self._seat.host_token is not None
        yes, no = ("Start", "Call the game off") if host else ("Accept", "Decline")
        choices = [
            Choice(Text(yes), "ready", [yes, "yes", "y"]),
            Choice(Text(no), "abort" if host else "leave", [no, "no", "n"]),
        ]
        menu = Menu("The game waits for you", choices)
        self._obey(choose(self._screen, menu, is_order=is_order))

    def _take_turn(self) -> None:
        game, table = self._follower.game, self._follower.table
        self._screen.show("", *table.position(), *table.clocks())
        menu, self._hinted = table.menu(self._you["legal_actions"]), []
        offers = ["h hint"] * game["hints"] + ["undo"] * game["takebacks"]
        footer = ", ".join([*offers, "? help", "q quit"])
        while self._follower.game["version"] == game["version"]:
            picked = choose(self._screen, menu, lambda t: self._command(menu, t), footer, is_order)
            if isinstance(picked, str):
                self._obey(picked)
            elif self._act(picked):
                return

    def _act(self, action: Action) -> bool:
        """Whether the position has changed."""
        try:
            game = self._client.act(
                self._seat.game_id,
                action,
                token=self._seat.token,
                decision=self._you["decision"],
                progress=True,
            )
        except (IllegalAction, InvalidRequest) as error:
            self._screen.say(error.detail, "yellow")
            return False
        except Conflict as error:
            cause = (
                "your time ran out" if error.params.get("timed_out") else "the game has moved on"
            )
            self._screen.say(f"Too late: {cause}. That move was not made.", "yellow")
            self._follower.catch_up()
        else:
            if action in self._hinted:
                self._followed.add(game["version"])
            self._follower.catch_up(cast(Game, game))
        return True

    def _obey(self, line: str) -> None:
        try:
            self._follow_up(self._orders.carry_out(line))
        except UsageError as error:
            self._screen.say(str(error), "yellow")
        except _REFUSALS as error:
            self._screen.say(explain(error), "yellow")
            self._follower.catch_up()  # Raises if the seat or the game is gone.

    def _follow_up(self, then: Then) -> None:
        if then is Then.STAND_UP:
            self._stand_up()
        if then is not Then.GO_ON:
            raise Quit

    def _command(self, menu: Menu, typed: list[str]) -> Menu | Text | None:
        table = self._follower.table
        if typed[0] in ("h", "hint"):
            return self._hints(" ".join(typed[1:]) or None) or menu
        if typed in (["?"], ["help"]):
            hints = self._follower.game["hints"]
            general = {key: text for key, text in _HELP.items() if hints or key != "h, hint"}
            self._show_help(table.help() | general)
            return menu
        if blocks := table.look(typed):
            self._screen.show(*blocks)
            return menu
        if not (meant := table.meant(typed)):
            return None
        if reasons := table.reasons(meant):
            return Text("\n".join(reasons), "yellow")
        # It was typed in another menu, whose power or payment it would go without.
        return Menu("Did you mean", list(map(Choice, table.priced(meant), meant)))

    def _show_help(self, first: dict[str, str]) -> None:
        grid = Grid.grid(padding=(0, 2))
        orders = orders_for(self._follower.game, host=self._seat.host_token is not None)
        for typed, meaning in (first | orders).items():
            grid.add_row(Text(typed, "bold"), meaning)
        self._screen.show(grid)

    def _hints(self, bot: str | None) -> Menu | None:
        try:
            hints = self._client.hint(self._seat.game_id, token=self._seat.token, bot=bot)
        except (NotAllowed, InvalidRequest, Conflict, RateLimited) as error:
            self._screen.say(error.detail, "yellow")
            return None
        # Keyed by label, as two face-up cards of one colour are one hint.
        distinct: dict[str, Action] = {}
        table = self._follower.table
        for hint in scrub(hints):
            distinct.setdefault(table.describe(hint["action"]).plain, hint["action"])
        actions = list(distinct.values())[:_HINTS_SHOWN]
        self._hinted += actions
        choices = list(map(Choice, table.priced(actions), actions))
        return Menu("The bot suggests, best first", choices) if choices else None

    def _after_the_game(self) -> SavedSeat | None:
        game, client, seat = self._follower.game, self._client, self._seat
        again = game["rematch"]
        if game["hints"] or not game["managed"]:
            self._screen.say("`review` compares your moves with a bot's.", "dim")
        if not game["managed"]:
            self._screen.say("`forget` erases your name.", "dim")
        while True:
            typed = words(self._screen.ask("Play again? [y/N] " if again else "Enter ends. "))
            if typed[:1] != ["review"]:
                break
            try:
                bot = " ".join(typed[1:]) or None
                review(client, self._screen, seat, self._follower, bot, self._followed)
            except _REFUSALS as error:
                self._screen.say(explain(error), "yellow")
        if typed in (["y"], ["yes"]) and again:
            rematch = client.rematch(seat.game_id, token=seat.token)
            return replace(seat, game_id=rematch["id"], invite=None)
        if typed in (["n"], ["no"]):
            self._decline_rematch()
        if typed == ["forget"]:
            self._orders.forget()
        return None

    def _decline_rematch(self) -> None:
        """So that those who have asked for one do not wait for this seat."""
        client, token, number = self._client, self._seat.token, self._you["seat"]
        with suppress(*_REFUSALS):
            offer = client.get_game(self._seat.game_id, token=token)["rematch_id"]
            if offer and not client.get_game(offer, token=token)["seats"][number]["ready"]:
                client.leave(offer, number, token=token)
                self._screen.say("You have declined the rematch.")
