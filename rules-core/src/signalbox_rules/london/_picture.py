"""One seat's sheet as an SVG, beside the turn's card and the scores."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from .._kernel import svg
from .._kernel.svg import INK, MUTED, Markup, Point, group, tag, text
from ._board_view import board
from ._shapes import BoardStation, Color, Line, Sheet, View

_BOARD = board()
_STATIONS = {station["id"]: station for station in _BOARD["stations"]}

_CELL = 64
_MARGIN = 60
_MAP = 9 * _CELL + 2 * _MARGIN
_LEFT, _RIGHT = _MAP, _MAP + 290  # the edges of the score column

_HUES: dict[Color, str] = {
    "purple": "#6d3fb0",
    "blue": "#1479c9",
    "pink": "#d6337f",
    "green": "#1b8549",
}
# The dashes of a white stripe along each line, for those who cannot tell the hues apart.
_STRIPES: dict[Color, str] = {"blue": "7 9", "pink": "0.1 7", "green": "none"}
_SYMBOLS = {
    "circle": "M-8,0a8,8 0 1 0 16,0a8,8 0 1 0-16,0Z",
    "triangle": "M0,-9.5 9,6.5H-9Z",
    "square": "M-7,-7H7V7H-7Z",
    "pentagon": "M0,-9 8.8,-2.6 5.4,7.6H-5.4L-8.8,-2.6Z",
    "central": "M0,-9V9M-7.8,-4.5 7.8,4.5M-7.8,4.5 7.8,-4.5",
}


def picture(view: View | None, names: Sequence[str], seat: int) -> str:
    sheet = view["sheets"][seat] if view else None
    lines = sheet["lines"] if sheet else []
    return svg.document(
        f"London: the sheet of {names[seat]}" if names else "London",
        _RIGHT + 28,
        _MAP,
        _empty_sheet(),
        *(_drawn_line(line) for line in lines),
        _stations(),
        *(_circled(line) for line in lines),
        text("London", _LEFT, 62, 30, font_weight="bold"),
        *_turn(view),
        *(_score_sheet(sheet) if sheet else ()),
        *_seats(view, names, seat),
    )


def _at(x: float, y: float) -> Point:
    return _MARGIN + x * _CELL, _MARGIN + y * _CELL


def _place(station: str) -> Point:
    return _at(_STATIONS[station]["x"], _STATIONS[station]["y"])


def _path(*ways: Sequence[Point]) -> str:
    return "".join(f"M{svg.points(*way)}" for way in ways)


@cache
def _empty_sheet() -> Markup:
    river = _path([_at(x, y) for x, y in _BOARD["thames"]])
    sections = _path(*([_place(end) for end in row["stations"]] for row in _BOARD["sections"]))
    return group(
        *_districts(),
        tag("path", d=river, stroke="#b5dcf2", stroke_width=20, stroke_linejoin="round"),
        tag("path", d=sections, stroke="#9aa3ad", stroke_width=1.2, stroke_dasharray="3 4"),
        *_coordinates(),
        fill="none",
    )


def _districts() -> Iterator[Markup]:
    borders = _BOARD["district_borders"]
    for row, (top, bottom) in enumerate(pairwise([-0.5, *borders["y"], 9.5])):
        for column, (left, right) in enumerate(pairwise([-0.5, *borders["x"], 9.5])):
            yield _district(left, top, right, bottom, shaded=(row + column) % 2 == 0)
    for station in _STATIONS.values():
        if station["district"].startswith("corner"):
            x, y = station["x"], station["y"]
            yield _district(x - 0.5, y - 0.5, x + 0.5, y + 0.5, shaded=False)


def _district(left: float, top: float, right: float, bottom: float, shaded: bool) -> Markup:
    corners = svg.points(_at(left, top), _at(right, top), _at(right, bottom), _at(left, bottom))
    fill = "#f6efdb" if shaded else "#fffdf7"
    return tag("polygon", points=corners, fill=fill, stroke="#d8b64e", stroke_width=2)


def _coordinates() -> Iterator[Markup]:
    for index, letter in enumerate("ABCDEFGHIJ"):
        x, y = _at(index, index)
        yield text(letter, x, 20, 13, fill=MUTED, text_anchor="middle")
        yield text(str(index + 1), 14, y + 5, 13, fill=MUTED, text_anchor="middle")


@cache
def _stations() -> Markup:
    return group(*map(_station, _STATIONS.values()), stroke=INK, stroke_width=2)


def _station(station: BoardStation) -> Markup:
    hue = _HUES[station["departure"]] if station["departure"] else None
    rays = tag("circle", r=21, fill="none", stroke="#c98a00", stroke_width=7, stroke_dasharray=4.4)
    return group(
        *([rays] if station["tourist"] else []),
        tag("circle", r=17, fill=hue or "#fff"),
        _symbol(station["symbol"], "#fff" if hue else INK),
        transform=svg.placed(*_place(station["id"])),
    )


def _symbol(symbol: str, stroke: str) -> Markup:
    return tag("path", d=_SYMBOLS[symbol], fill="none", stroke=stroke, stroke_width=2.4)


def _track(path: str, color: Color) -> Markup:
    parts = [tag("path", d=path, stroke=_HUES[color], stroke_width=10)]
    if dashes := _STRIPES.get(color):
        parts.append(tag("path", d=path, stroke="#fff", stroke_width=3, stroke_dasharray=dashes))
    return group(*parts, fill="none", stroke_linecap="round")


def _drawn_line(line: Line) -> Markup:
    ways = [(_place(section["from"]), _place(section["to"])) for section in line["sections"]]
    return group(_track(_path(*ways), line["color"]), data_line=line["color"])


def _circled(line: Line) -> Markup:
    if line["circled"] is None:
        return Markup("")
    x, y = _place(line["circled"])
    return tag("circle", cx=x, cy=y, r=27, fill="none", stroke=_HUES[line["color"]], stroke_width=4)


def _turn(view: View | None) -> Iterator[Markup]:
    ask = view["ask"] if view else None
    if view is None or ask is None:
        yield text("Finished" if view else "Waiting for players", _LEFT, 92, 17, fill=MUTED)
        return
    yield text(f"Round {view['round']} of 4, turn {view['turn']}", _LEFT, 92, 17, fill=MUTED)
    yield tag("rect", x=_LEFT, y=110, width=52, height=52, rx=9, fill=INK)
    symbol = "central" if ask["symbol"] == "any" else ask["symbol"]
    yield group(_symbol(symbol, "#fff"), transform=svg.placed(_LEFT + 26, 136, scale=1.6))
    wanted = "any station" if ask["symbol"] == "any" else f"a {symbol}"
    yield text(f"Draw to {wanted}", _LEFT + 66, 133, 18, font_weight="bold")
    notes = ["switch"] * ask["switch"] + ["last turn"] * view["last_turn"]
    yield text(", ".join(notes), _LEFT + 66, 155, 15, fill=MUTED)


def _score_sheet(sheet: Sheet) -> Iterator[Markup]:
    score = sheet["score"]
    for index, line in enumerate(score["lines"]):
        y = 212 + 32 * index
        yield _track(_path([(_LEFT + 5, y - 6), (_LEFT + 44, y - 6)]), line["color"])
        sum_ = f"{line['districts']} × {line['max_stations']}, {line['thames_crossings']} river"
        yield text(f"{line['color'].title()}: {sum_}", _LEFT + 62, y, 15)
        yield _points(line["points"], y)
    rows = [
        ("Tourist sites", score["tourist_points"]),
        ("Interchanges", score["interchange_points"]),
        *([("Objectives", score["objective_points"])] if score["objectives"] else []),
    ]
    for index, (label, points) in enumerate(rows):
        yield text(label, _LEFT, 350 + 32 * index, 16)
        yield _points(points, 350 + 32 * index)


def _seats(view: View | None, names: Sequence[str], shown: int) -> Iterator[Markup]:
    for seat, name in enumerate(names):
        y = 490 + 44 * seat
        if seat == shown:
            width = _RIGHT - _LEFT + 20
            yield tag("rect", x=_LEFT - 10, y=y - 27, width=width, height=40, rx=8, fill="#efe6cc")
            yield text("▸", _LEFT - 2, y, 18)
        yield svg.name_in(name, _LEFT + 16, y, 18, 220)
        if view:
            yield _points(view["sheets"][seat]["score"]["total"], y)


def _points(points: int, y: float) -> Markup:
    return text(str(points), _RIGHT, y, 18, font_weight="bold", text_anchor="end")
