"""What a player can type beside moves: taking one back, resigning, and running the table."""

import re
import shlex
from collections.abc import Callable
from enum import Enum, auto

from .._client import Client
from ..types import Game
from .exits import UsageError
from .follow import Follower
from .saved import SavedSeat
from .screen import Screen
from .server import Link
from .tables.base import default_bot

# Each order is the method of Orders that has its first word as its name.
SEAT_ORDERS = {
    "undo": "takes back your last move, and what bots did after it",
    "resign": "gives up the game, which you lose",
    "leave": "gives up your seat, and so ranks you below those who stay",
    "ready": "accepts an invitation, or starts a game that waits for you",
    "rename NAME": "changes your name",
    "device": "prints a command that plays this seat on another device too",
    "forget": "erases your name from this game, and resigns",
    "seats": "lists the seats by their numbers",
    "bot SEAT [BOT]": "before the start, gives that seat to a bot (as the host, or in a rematch)",
}
HOST_ORDERS = {
    "remove SEAT": "takes that seat from its player",
    "pause": "stops the clocks",
    "resume": "starts them again",
    "time SEAT SECONDS": "gives that seat more time",
    "timeout SEAT": "makes that seat's time run out now (needs the game's API key)",
    "abort": "calls the game off, with no winner",
}
# In a managed game, the app keeps the other orders to itself.
_MANAGED_ORDERS = ("undo", "resign", "leave", "ready", "seats")
_USAGE = {usage.split()[0]: usage for usage in SEAT_ORDERS | HOST_ORDERS}
_PATTERNS = {
    "SEAT": r"\s+([0-9]{1,9})",
    "SECONDS": r"\s+([0-9]{1,9})",
    "NAME": r"\s+(.+)",
    "[BOT]": r"(?:\s+(\S+))?",
}


class Then(Enum):
    """What the player does after an order."""

    GO_ON = auto()
    STOP = auto()
    STAND_UP = auto()


def orders_for(game: Game, host: bool) -> dict[str, str]:
    """The orders that are worth listing in this game, and what they do."""
    orders = SEAT_ORDERS | (HOST_ORDERS if host else {})
    usable = _MANAGED_ORDERS if game["managed"] else orders
    return {usage: orders[usage] for usage in usable if usage != "undo" or game["takebacks"]}


def is_order(line: str) -> bool:
    return (line.lower().split() or [""])[0] in _USAGE


class Orders:
    def __init__(
        self, client: Client, screen: Screen, seat: SavedSeat, number: int, follower: Follower
    ) -> None:
        self._client = client
        self._screen = screen
        self._seat = seat
        self._id = seat.game_id
        self._number = number
        self._follower = follower
        # In a rematch a seat may seat a bot. For the rest, the service says who may.
        self._host = seat.host_token or seat.token

    def carry_out(self, line: str) -> Then:
        """Raises UsageError for what is not an order, and the service's refusals."""
        if not is_order(line):
            raise UsageError(f"{line.strip()!r} is not one of: {', '.join(_USAGE.values())}.")
        name, *parts = (usage := _USAGE[line.lower().split()[0]]).split()
        pattern = name + "".join(_PATTERNS[part] for part in parts)
        if not (given := re.fullmatch(pattern, line.strip(), re.IGNORECASE)):
            raise UsageError(f"Type it as: {usage}. `seats` lists the seats' numbers.")
        order: Callable[..., Then | None] = getattr(self, name)
        return order(*given.groups()) or Then.GO_ON

    def undo(self) -> None:
        self._client.take_back(self._id, self._number, token=self._seat.token)
        self._follower.catch_up()

    def resign(self) -> Then:
        game = self._client.resign(self._id, self._number, token=self._seat.token)
        self._follower.catch_up()
        return Then.GO_ON if game["status"] == "finished" else Then.STOP

    def leave(self) -> Then:
        game = self._client.leave(self._id, self._number, token=self._seat.token)
        taken = game["status"] == "playing"
        self._screen.say(f"You have left the game.{' A bot plays your seat.' if taken else ''}")
        return Then.STAND_UP

    def forget(self) -> Then:
        self._client.forget(self._id, self._number, token=self._seat.token)
        self._screen.say("Your name has been erased from this game.")
        return Then.STAND_UP

    def ready(self) -> None:
        self._client.ready_seat(self._id, self._number, token=self._seat.token)
        self._follower.catch_up()

    def rename(self, name: str) -> None:
        self._client.rename(self._id, self._number, name, token=self._seat.token)
        self._follower.catch_up()

    def device(self) -> None:
        token = self._client.add_device(self._id, self._number, token=self._seat.token)
        self._screen.say(f"On the other device: {play_command(self._client.url, self._id, token)}")

    def seats(self) -> None:
        self._screen.show(*self._follower.table.seating())

    def bot(self, seat: str, bot: str | None) -> None:
        bot = bot or default_bot(self._follower.table.ruleset)
        self._client.seat_bot(self._id, int(seat), bot, token=self._host)
        self._follower.catch_up()

    def remove(self, seat: str) -> Then:
        if int(seat) == self._number:
            return self.leave()
        self._client.leave(self._id, int(seat), token=self._host)
        self._follower.catch_up()
        return Then.GO_ON

    def pause(self) -> None:
        self._client.pause(self._id, token=self._host)
        self._follower.catch_up()

    def resume(self) -> None:
        self._client.resume(self._id, token=self._host)
        self._follower.catch_up()

    def time(self, seat: str, seconds: str) -> None:
        self._client.add_time(self._id, int(seat), int(seconds), token=self._host)
        self._follower.catch_up()

    def timeout(self, seat: str) -> None:
        self._client.time_out(self._id, int(seat))
        self._follower.catch_up()

    def abort(self) -> None:
        self._client.abort(self._id, token=self._host)
        self._follower.catch_up()


def play_command(url: str, game_id: str, token: str) -> str:
    return shlex.join(["signalbox", "play", str(Link(url, game_id)), f"--token={token}"])
