"""What all games share. On its own it makes a game that this client has never seen playable."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from ...types import Action, Event, Ruleset
from ..menu import Choice, Menu

Blocks = list[RenderableType]
Data = Mapping[str, Any]

_SEAT_NEWS = {
    "seat_joined": "joined",
    "seat_ready": "agreed to play again",
    "token_replaced": "got a new token",
}


class Table:
    """Shows one position. All text in `ruleset` and `game` has been scrubbed."""

    help: ClassVar[dict[str, str]] = {}
    redraw_on: ClassVar[tuple[str, ...]] = ()
    """The effects after which a spectator is shown the board again."""

    def __init__(self, ruleset: Ruleset, game: Data, width: int) -> None:
        self.ruleset = ruleset
        self.board = ruleset["board"]
        self.game = game
        self.state = game["state"]
        self.width = width
        self.you: int | None = (game.get("you") or {}).get("seat")
        self.seats = range(len(game["seats"]))

    def position(self) -> Blocks:
        """What a player needs for the next move."""
        return [Text(json.dumps(self.state, ensure_ascii=False))]

    def overview(self) -> Blocks:
        """The whole table."""
        return self.position()

    def scores(self, scores: Sequence[Data]) -> Blocks:
        return [self.score_grid({"Total": [score.get("total", "") for score in scores]})]

    def describe(self, action: Action) -> Text:
        """An action as a move to make."""
        return Text(" ".join(spaced(str(value)) for value in action.values()))

    def menu(self, actions: Sequence[Action]) -> Menu:
        return Menu("Your move", [Choice(self.describe(action), action) for action in actions])

    def look(self, typed: list[str]) -> Blocks:
        """What these words ask to see, if anything."""
        return []

    def attempt(self, typed: list[str]) -> Action | None:
        """A move that these words name but no menu has, for the referee to say why not."""
        return None

    def tell_action(self, who: str, event: Event) -> list[Text]:
        return [Text.assemble(f"{who}: ", self.describe(event["action"]))]

    def name(self, seat: int) -> str:
        names = [_name(info, number) for number, info in enumerate(self.game["seats"])]
        return names[seat] + (f" (seat {seat})" if names.count(names[seat]) > 1 else "")

    def title(self) -> Text:
        defaults = self.ruleset["default_options"]
        options = [
            spaced(name) + ("" if value is True else f" {spaced(str(value))}")
            for name, value in self.game["options"].items()
            if value is not None and value != defaults.get(name)
        ]
        players = ", ".join(map(self.name, self.seats))
        extras = f" ({', '.join(options)})" if options else ""
        return Text.assemble((self.ruleset["name"], "bold"), f"{extras} with {players}")

    def tell(self, event: Event) -> list[Text]:
        seat = event["seat"]
        if seat is None:
            return []
        who = "You" if seat == self.you else self.name(seat)
        if event["type"] == "action":
            late = " (out of time)" if event.get("by") == "timeout" else ""
            return self.tell_action(who + late, event)
        if event["type"] == "seat_left":
            after = f"the {event['bot']} bot plays on" if event.get("bot") else "it is open again"
            return [Text(f"The player in seat {seat} left, and {after}.")]
        news = _SEAT_NEWS.get(event["type"])
        return [Text(f"{event.get('name') or who} {news}.")] if news else []

    def awaited(self) -> list[str]:
        """The humans that the game waits for."""
        seats = self.game["seats"]
        if empty := sum(seat["open"] for seat in seats):
            return [f"{count(empty, 'more player')} to join"]
        unready = [number for number in self.seats if not seats[number].get("ready", True)]
        return [self.name(n) for n in unready or self.game["to_act"] if not seats[n]["bot"]]

    def ending(self) -> Blocks:
        result = self.game["result"]
        winners = result["winners"]
        names = " and ".join("You" if seat == self.you else self.name(seat) for seat in winners)
        verb = "share the win" if len(winners) > 1 else "win" if winners == [self.you] else "wins"
        total = result["scores"][winners[0]].get("total")
        verdict = f"{names} {verb} with" if len(self.seats) > 1 else "The score is"
        last_line = Text(f"Game over. {verdict} {count(total, 'point')}.", "bold")
        return [*self.overview(), "", *self.scores(result["scores"]), last_line]

    def score_grid(self, rows: Mapping[str, Iterable[object]]) -> Grid:
        grid = Grid(box=None, pad_edge=False)
        grid.add_column()
        for seat in self.seats:
            grid.add_column(Text(self.name(seat)), justify="right", overflow="fold")
        for label, cells in rows.items():
            grid.add_row(label, *map(str, cells), style="bold" if label == "Total" else "")
        return grid


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def listed(parts: Iterable[Text], separator: str = ", ") -> Text:
    return Text(separator).join(parts)


def _name(info: Data, number: int) -> str:
    if info.get("bot"):
        return f"{info['name']} (bot)" if info.get("name") else f"{info['bot'].capitalize()} bot"
    return info.get("name") or ("an open seat" if info.get("open") else f"Seat {number}")
