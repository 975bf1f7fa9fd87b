"""Next Station: London in a terminal."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from ...types import Action, Event
from ..menu import Choice, Menu
from .base import Blocks, Table, listed, spaced
from .london_sheet import STYLES, SYMBOLS, WIDTH, draw_sheet
from .narration import Data, count

_PASS = {"type": "pass"}
_GAINS = {
    "districts": "district",
    "thames_crossings": "Thames",
    "tourist_sites": "tourist site",
    "interchanges": "interchange",
    "objectives": "objective",
}
_PANEL_WIDTH = 30
_LEGEND = "[ ] line end  * tourist site  ◎ any symbol  ~ Thames  ┆ district border"


class LondonTable(Table):
    redraw_on = ("cards_flipped",)

    def help(self) -> dict[str, str]:
        return {
            "D3 to D2": "draws that section, or says why it is not allowed",
            "D2": "draws the section to that station",
            "p, pass": "draws nothing for this card",
            "m, map": "shows every player's sheet",
            "rules": "explains the score, and this game's objectives and powers",
        }

    def position(self) -> Blocks:
        assert self.you is not None
        sheet = self._sheet(self.you)
        return [
            self._heading(),
            sheet,
            Text(_LEGEND, "dim"),
            self._ask(),
            *self._fate_of_the_power(),
        ]

    def overview(self) -> Blocks:
        sheets: Blocks = [self._sheet(seat) for seat in self.seats]
        return [self._heading(), *sheets, self._ask()] if self.state["ask"] else sheets

    def scores(self, scores: Sequence[Data]) -> Blocks:
        rows = {"Lines": "line_points", "Tourist sites": "tourist_points"}
        rows |= {"Interchanges": "interchange_points"}
        rows |= {"Objectives": "objective_points"} if self.state["objectives"] else {}
        rows |= {"Total": "total"}
        if "rating" in scores[0]:
            rated = scores[0]["rated_total"] != scores[0]["total"]
            rows |= {"Less the handicap": "rated_total"} if rated else {}
            rows |= {"Rating, of 6": "rating"}
        return [self.score_grid({row: [s[key] for s in scores] for row, key in rows.items()})]

    def describe(self, action: Action) -> Text:
        if action["type"] == "circle":
            return Text(f"Circle {action['station']}")
        if action["type"] != "draw":
            return Text("Pass")
        power = f" with the {spaced(action['power'])} power" if action.get("power") else ""
        return Text(f"{action['from']} → {action['to']}{power}")

    def worth(self, action: Action, preview: Data) -> Text:
        if action["type"] == "circle":
            loss = f"{count(-preview['points'], 'point')} fewer than {self.progress['circle']}"
            return Text(loss, "yellow") if preview["points"] < 0 else Text("no loss now", "dim")
        if action["type"] == "pass":
            return Text()
        gains = [name for key, name in _GAINS.items() if preview[key]]
        return Text(f"{preview['points']:+} {', '.join(gains)}".strip(), "dim")

    def menu(self, actions: Sequence[Action]) -> Menu:
        moves = [action for action in actions if action["type"] != "pass"]
        by_power: dict[str | None, list[Choice]] = {None: []}
        for action, label in zip(moves, self.priced(moves, map(self._label, moves)), strict=True):
            if action["type"] == "circle":
                by_power.setdefault("circle", []).append(Choice(label, action, [action["station"]]))
            else:
                names = [f"{action['from']} {action['to']}", action["to"]]
                by_power.setdefault(action.get("power"), []).append(Choice(label, action, names))
        choices = by_power.pop(None)
        title = "Your move" if choices else "No section fits this card"
        for power, powered in by_power.items():
            name = f"{spaced(str(power))} power"
            menu = Menu(f"With the {name}, which you have once", powered)
            choices.append(Choice(Text(f"Use the {name}…"), menu, [name]))
        return Menu(title, [*choices, Choice(Text("Pass"), _PASS, ["pass", "p"])])

    def look(self, typed: list[str]) -> Blocks:
        if typed in (["m"], ["map"], ["board"]):
            return self.overview()
        return [Text(line) for line in self._rules()] if typed == ["rules"] else []

    def meant(self, typed: list[str]) -> list[Action]:
        ids = [word.upper() for word in typed if word != "draw"]
        if not 1 <= len(ids) <= 2 or not all(station in self._stations for station in ids):
            return []
        starts = ids[:-1] or self.state["sheets"][self.you]["lines"][-1]["ends"]
        return [{"type": "draw", "from": start, "to": ids[-1]} for start in starts]

    def tell_action(self, who: str, event: Event) -> list[Text]:
        action = event["action"]
        deed = {"draw": f"drew {self.describe(action)}", "pass": "passed"}.get(action["type"])
        lines = [Text(f"{who} {deed or 'circled ' + action['station']}.")]
        for effect in event["effects"]:
            if effect["type"] == "round_scored":
                points = [f"{self.name(seat)} {effect['points'][seat]}" for seat in self.seats]
                news = f"Round {effect['round']} is over. Its lines score: {', '.join(points)}."
                lines.append(Text(news, "bold"))
        return lines

    @cached_property
    def _stations(self) -> dict[str, Data]:
        return {station["id"]: station for station in self.board["stations"]}

    def _label(self, action: Action) -> Text:
        if action["type"] == "circle":
            return self.describe(action)
        symbol = SYMBOLS[self._stations[action["to"]]["symbol"]]
        return Text(f"{action['from']} → {action['to']} {symbol}")

    def _fate_of_the_power(self) -> Blocks:
        line = self.state["sheets"][self.you]["lines"][-1]
        if not line["power"] or line["power_used"]:
            return []
        fate = self.preview([_PASS])[0].get("power")
        if fate == "lost":
            return [Text("Your power is lost unless you use it now.", "yellow")]
        if self.progress.get("circle"):
            place = f"on the best station, for now {self.progress['circle']}"
            return [Text(f"At the round's end, your circle places itself {place}.", "dim")]
        return []

    def _heading(self) -> Text:
        underground = sum(card.startswith("underground") for card in self.state["flipped"])
        heading = Text(f"Round {self.state['round']} of 4, turn {self.state['turn']}", "bold")
        note = "the round's last turn" if self.state["last_turn"] else "the fifth ends the round"
        return Text.assemble(heading, f"  {underground} of 5 underground cards: {note}")

    def _ask(self) -> Text:
        ask = self.state["ask"]
        second = None if self.you is None else self.state["sheets"][self.you]["second_section"]
        symbol = second or ask["symbol"]
        goal = "any station" if symbol == "any" else f"a {symbol} {SYMBOLS[symbol]}"
        return Text.assemble(
            f"Card: {' + '.join(map(spaced, ask['cards']))}. ",
            (f"Draw {'a second section ' if second else ''}to {goal}", "bold"),
            ", from any station of the line." if ask["switch"] else ".",
        )

    def _sheet(self, seat: int) -> Grid | Group:
        legal = self.game["you"]["legal_actions"] if seat == self.you else []
        targets = {a["to"] for a in legal if a["type"] == "draw" and not a.get("power")}
        sheet = self.state["sheets"][seat]
        drawing = draw_sheet(self.board, sheet, self.state["ask"] is not None, targets)
        panel = listed(self._panel(seat), "\n")
        if self.width < WIDTH + _PANEL_WIDTH:
            return Group(drawing, panel)
        grid = Grid.grid(padding=(0, 2))
        grid.add_column(width=WIDTH, no_wrap=True)
        grid.add_column(overflow="fold")
        grid.add_row(drawing, panel)
        return grid

    def _panel(self, seat: int) -> Iterator[Text]:
        sheet = self.state["sheets"][seat]
        score, line = sheet["score"], sheet["lines"][-1]
        yield Text(f"{self.name(seat)}: {score['total']}", "bold")
        for part in score["lines"]:
            terms = f"{part['districts']} × {part['max_stations']}"
            terms += f", {part['thames_crossings']} Thames" if part["thames_crossings"] else ""
            yield Text.assemble(_pencil(part["color"], 7), f"{terms} = {part['points']}")
        yield Text(f"Tourist visits: {score['tourist_visits']} = {score['tourist_points']}")
        shared = sum(score["interchanges"].values())
        yield Text(f"Interchanges: {shared} = {score['interchange_points']}")
        names = {objective["id"]: objective["name"] for objective in self.board["objectives"]}
        for goal in score["objectives"]:
            progress = f"{names[goal['id']]}: {goal['progress']} of {goal['target']}"
            yield Text(progress, "green" if goal["met"] else "")
        if seat == self.you and self.state["ask"] and (solo := self.progress.get("solo")):
            higher = solo["next_rating_at"]
            more = "" if higher is None else f", {higher - solo['rated_total']} to the next"
            yield Text(f"Rating: {solo['rating']}{more}")
        if self.state["ask"]:
            yield Text.assemble(
                "\nPencil: ", _pencil(sheet["pencil"]), f", at {' '.join(line['ends'])}"
            )
            if line["power"]:
                yield Text(
                    f"Power: {spaced(line['power'])}{', used' if line['power_used'] else ''}"
                )
        if seat == self.you and self.state["ask"]:
            yield from self._cards_left()
            for other, theirs in enumerate(self.state["sheets"]):
                if other != seat:
                    yield Text(f"{self.name(other)}: {theirs['score']['total']}")

    def _cards_left(self) -> Iterator[Text]:
        left = [card.partition("_") for card in self.state["remaining"]]
        yield Text("\nCards left:" + (" switch" if "switch" in self.state["remaining"] else ""))
        for kind in ("underground", "street"):
            faces = [SYMBOLS.get(face, face) for deck, _, face in left if deck == kind]
            yield Text(f" {kind:<12}{' '.join(faces)}" + ("\n" if kind == "street" else ""))

    def _rules(self) -> Iterator[str]:
        yield "A line scores its districts × its most stations in one, + 2 a Thames crossing."
        yield "Tourist visits and stations that your lines share score on top."
        yield "A line never returns to a station, and no two sections overlap or cross."
        in_play = [*self.state["objectives"], *self.state["powers"].values()]
        for item in [*self.board["objectives"], *self.board["powers"]]:
            if item["id"] in in_play:
                yield f"{item['name']}: {item['description']}"


def _pencil(color: str, width: int = 0) -> Text:
    return Text(color.ljust(width), STYLES[color])
