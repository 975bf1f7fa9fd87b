"""What all games share. On its own it makes a game that this client has never seen playable."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import ClassVar

from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from ...types import Action, Event, Ruleset
from ..menu import Choice, Menu
from .narration import Data, Narrator, count

Blocks = list[RenderableType]
Previewer = Callable[[Sequence[Action]], list[Data]]
"""Asks the service what each action would bring, or why it would be refused."""


class Table:
    """Shows one position. All text in `ruleset` and `game` has been scrubbed."""

    redraw_on: ClassVar[tuple[str, ...]] = ()
    """The effects after which a spectator is shown the board again."""

    def __init__(self, ruleset: Ruleset, game: Data, width: int, preview: Previewer) -> None:
        self.ruleset = ruleset
        self.board = ruleset["board"]
        self.game = game
        self.state = game["state"]
        self.width = width
        self.preview = preview
        self.you: int | None = (game.get("you") or {}).get("seat")
        self.progress: Data = (game.get("you") or {}).get("progress") or {}
        self.seats = range(len(game["seats"]))
        self._narrator = Narrator(game, self.you)

    def help(self) -> dict[str, str]:
        """What can be typed in this game, and what it does."""
        return {}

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

    def worth(self, action: Action, preview: Data) -> Text:
        """What a legal action brings, and what it risks."""
        return Text(f"{preview['points']:+}" if preview["points"] else "", "dim")

    def priced(self, actions: Sequence[Action], labels: Iterable[Text] | None = None) -> list[Text]:
        """Each action's label, by default its description, and then its worth."""
        priced = []
        for action, label, preview in zip(
            actions, labels or map(self.describe, actions), self.preview(actions), strict=True
        ):
            # A legal action is refused only if the game has moved on, and making it will say so.
            worth = self.worth(action, preview) if "points" in preview else None
            priced.append(Text.assemble(label, "  ", worth) if worth else label)
        return priced

    def menu(self, actions: Sequence[Action]) -> Menu:
        return Menu("Your move", list(map(Choice, self.priced(actions), actions)))

    def look(self, typed: list[str]) -> Blocks:
        """What these words ask to see, if anything."""
        return []

    def meant(self, typed: list[str]) -> list[Action]:
        """The moves that these words may stand for, although the menu has none of them."""
        return []

    def reasons(self, actions: Sequence[Action]) -> list[str]:
        """Why the service would refuse these actions, each reason once."""
        refusals = [p["refused"]["detail"] for p in self.preview(actions) if "refused" in p]
        return list(dict.fromkeys(refusals))

    def tell_action(self, who: str, event: Event) -> list[Text]:
        return [Text.assemble(f"{who}: ", self.describe(event["action"]))]

    def name(self, seat: int) -> str:
        return self._narrator.name(seat)

    def title(self) -> Text:
        defaults = self.ruleset["default_options"]
        options = [
            spaced(name) + ("" if value is True else f" {spaced(str(value))}")
            for name, value in self.game["options"].items()
            if value not in (None, defaults.get(name)) and name != "first_seat"
        ]
        players = ", ".join(map(self.name, self.seats))
        extras = f" ({', '.join(options)})" if options else ""
        return Text.assemble((self.ruleset["name"], "bold"), f"{extras} with {players}")

    def tell(self, event: Event, by_earlier_player: bool = False) -> list[Text]:
        if event["type"] == "action":
            return self.tell_action(self._narrator.actor(event), event)
        news = self._narrator.news(event, by_earlier_player)
        return [Text(news, "bold" if event["type"] == "seat_forfeited" else "")] if news else []

    def seating(self) -> Blocks:
        """Each seat with its number, which the host's orders take."""
        return [
            Text(
                f"{number:>2}  {self.name(number)}"
                + ("" if info["ready"] or info["open"] else ", not ready")
            )
            for number, info in enumerate(self.game["seats"])
        ]

    def clocks(self) -> Blocks:
        notes = []
        if self.game.get("clock"):
            banks = [
                f"{self._narrator.who(number)} {_minutes(info['seconds_left'])}"
                for number, info in enumerate(self.game["seats"])
                if not info["bot"] and info["seconds_left"] is not None
            ]
            notes.append(f"Time left: {', '.join(banks)}.")
        elif self.game["deadline"]:
            left = datetime.fromisoformat(self.game["deadline"]) - datetime.now(UTC)
            notes.append(f"{max(left.total_seconds(), 0):.0f} s left for this turn.")
        if limit := self.game.get("forfeit_after_timeouts"):
            notes.append(f"A seat forfeits after {count(limit, 'timeout')} in a row.")
        if self.game.get("paused"):
            notes.append("The clocks are stopped.")
        return [Text(" ".join(notes), "yellow")] if notes else []

    def awaited(self) -> list[str]:
        """The humans that the game waits for."""
        seats = self.game["seats"]
        if empty := sum(seat["open"] for seat in seats):
            return [f"{count(empty, 'more player')} to join"]
        unready = [number for number in self.seats if not seats[number]["ready"]]
        return [self.name(n) for n in unready or self.game["to_act"] if not seats[n]["bot"]]

    def ending(self) -> Blocks:
        scores = self.scores(self.game["result"]["scores"])
        return [
            *self.overview(),
            "",
            *scores,
            Text(f"Game over. {self._narrator.verdict()}", "bold"),
        ]

    def score_grid(self, rows: Mapping[str, Iterable[object]]) -> Grid:
        grid = Grid(box=None, pad_edge=False)
        grid.add_column()
        for seat in self.seats:
            grid.add_column(Text(self.name(seat)), justify="right", overflow="fold")
        ranks = (self.game.get("outcome") or {}).get("ranks")
        if ranks and len(ranks) > 1:
            rows = {**rows, "Rank": ranks}
        for label, cells in rows.items():
            grid.add_row(label, *map(str, cells), style="bold" if label == "Total" else "")
        return grid


def default_bot(ruleset: Data) -> str:
    """The weakest that is an opponent. A ruleset lists its bots in order of strength."""
    return str(next((bot for bot in ruleset["bots"] if bot != "random"), "random"))


def spaced(name: str) -> str:
    return name.replace("_", " ")


def listed(parts: Iterable[Text], separator: str = ", ") -> Text:
    return Text(separator).join(parts)


def _minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
