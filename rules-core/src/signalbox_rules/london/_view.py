"""What everyone may see of a position, and the way back from that to a sheet."""

from collections.abc import Callable
from functools import lru_cache

from . import _shapes as shapes
from ._board import STATIONS, STEPS
from ._cards import Turn, flip
from ._deal import Deal
from ._line import Line, new_line
from ._scoring import breakdown
from ._sheet import Sheet, new_sheet

ShowLine = Callable[[Line], shapes.Line]


def public_view(
    deal: Deal, turn: Turn, sheets: tuple[Sheet, ...], to_act: tuple[int, ...], show: ShowLine
) -> shapes.View:
    ask: shapes.Ask = {"cards": turn.cards, "symbol": turn.symbol, "switch": turn.switch}
    return {
        "round": turn.round,
        "turn": turn.number,
        "controller": (turn.round - 1) % len(sheets),
        "flipped": list(turn.deck[: turn.end]),
        "remaining": sorted(turn.deck[turn.end :]),
        "ask": ask if to_act else None,
        "last_turn": turn.following is None,
        "objectives": list(deal.objectives),
        "powers": deal.powers.copy(),
        "sheets": [
            {
                "pencil": sheet.line.color,
                "pencils": list(deal.pencils[seat]),
                "to_act": seat in to_act,
                "second_section": sheet.second_section,
                "lines": [show(line) for line in sheet.lines],
                "score": breakdown(sheet.tally(), deal.objectives),
            }
            for seat, sheet in enumerate(sheets)
        ],
    }


@lru_cache(maxsize=1024)  # Most lines are the same in the next view.
def _stations_and_ends(line: Line) -> tuple[list[str], list[str]]:
    return [station.id for station in line.reached()], [station.id for station in line.ends()]


def show_line(line: Line) -> shapes.Line:
    stations, ends = _stations_and_ends(line)
    return {
        "color": line.color,
        "sections": [step.shown.copy() for step in line.steps],
        "stations": stations.copy(),
        "ends": ends.copy(),
        "power": line.power,
        "power_used": line.power_used,
        "circled": line.circled.id if line.circled else None,
    }


shared_line = lru_cache(maxsize=1024)(show_line)


def own_sheet(view: shapes.View) -> Sheet:
    """The sheet of the seat whose view this is."""
    if "seat" not in view:
        raise ValueError("A bot needs its seat's view, not the public one.")
    return read_sheet(view["sheets"][view["seat"]])


def read_sheet(shown: shapes.Sheet) -> Sheet:
    sheet = None
    for line in shown["lines"]:
        empty = new_line(line["color"], line["power"])
        sheet = sheet.next_round(empty) if sheet else new_sheet(empty)
        for section in line["sections"]:
            sheet = sheet.with_step(STEPS[section["from"], section["to"]])
        if line["power_used"]:
            circled = STATIONS[line["circled"]] if line["circled"] else None
            sheet = sheet.with_line(sheet.line.with_power_used(circled))
    assert sheet
    return sheet.with_line(sheet.line, shown["second_section"])


def open_turn(view: shapes.View) -> Turn:
    """The view's turn, on a deck whose unseen cards are in the order of their names."""
    if view["ask"] is None:
        raise ValueError("The game is over, so there is no action to choose.")
    deck = (*view["flipped"], *view["remaining"])
    return flip(deck, view["round"], view["turn"])
