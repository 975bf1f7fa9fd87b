"""Draws one London sheet."""

from collections.abc import Collection
from itertools import pairwise

from rich.text import Text

from .canvas import Canvas, Point
from .narration import Data

SYMBOLS = {"circle": "○", "triangle": "△", "square": "□", "pentagon": "⬠", "central": "◎"}
STYLES = {"purple": "color(135)", "blue": "color(33)", "pink": "color(211)", "green": "color(34)"}
WIDTH, _HEIGHT = 43, 20


def draw_sheet(board: Data, sheet: Data, playing: bool, targets: Collection[str] = ()) -> Text:
    """While `playing`, the last line is heavy and its ends are bracketed."""
    canvas = Canvas(WIDTH, _HEIGHT)
    _draw_print(canvas, board)
    places = {station["id"]: _place(station["x"], station["y"]) for station in board["stations"]}
    styles = {s["id"]: STYLES.get(s["departure"], "") for s in board["stations"]}
    for line in sheet["lines"]:
        heavy = playing and line is sheet["lines"][-1]
        style = STYLES[line["color"]] + (" bold" if heavy else "")
        styles |= dict.fromkeys(line["stations"], style)
        for section in line["sections"]:
            start, end = places[section["from"]], places[section["to"]]
            canvas.line(start, end, _stroke(start, end, heavy), style)
    ends = sheet["lines"][-1]["ends"] if playing else []
    for station in board["stations"]:
        name = station["id"]
        x, y = places[name]
        if name in ends:
            canvas.write((x - 1, y), "[ ]", f"{STYLES[sheet['pencil']]} bold")
        if station["tourist"]:
            canvas.write((x + 1 + (name in ends), y), "*", "yellow")
        style = "bold reverse" if name in targets else styles[name]
        canvas.write((x, y), SYMBOLS[station["symbol"]], style)
    return canvas.text()


def _draw_print(canvas: Canvas, board: Data) -> None:
    for index, letter in enumerate("ABCDEFGHIJ"):
        canvas.write((_place(index, 0)[0], 0), letter, "dim")
        canvas.write((0, _place(0, index)[1]), f"{index + 1:>2}", "dim")
    for x in board["district_borders"]["x"]:
        canvas.line(_place(x, 0), _place(x, 9), "┆", "dim")
    for y in board["district_borders"]["y"]:
        canvas.line(_place(0, y), _place(9, y), "┄", "dim")
    river = [_place(min(max(x, 0), 9), y) for x, y in board["thames"]]
    for start, end in pairwise(river):
        canvas.line(start, end, "~", "cyan")


def _place(x: float, y: float) -> Point:
    return 4 + round(4 * x), 1 + round(2 * y)


def _stroke(start: Point, end: Point, heavy: bool) -> str:
    slope = (end[0] - start[0]) * (end[1] - start[1])
    if slope:
        return "╲" if slope > 0 else "╱"
    return ("─━" if start[1] == end[1] else "│┃")[heavy]
