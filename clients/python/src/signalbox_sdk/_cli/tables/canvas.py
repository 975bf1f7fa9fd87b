"""A grid of characters to draw a board on."""

from collections.abc import Iterator

from rich.text import Text

from ..screen import BRAILLE

Point = tuple[int, int]

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._cells: dict[Point, tuple[str, str]] = {}
        self._dots: dict[Point, int] = {}

    def write(self, at: Point, text: str, style: str = "") -> None:
        for offset, character in enumerate(text):
            self._cells[at[0] + offset, at[1]] = (character, style)

    def line(self, start: Point, end: Point, character: str, style: str = "") -> None:
        # Cells are twice as tall as wide, so a slope looks best with one character a row.
        across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
        for point in _points(start, end, across if across > 2 * down else down):
            self.write(point, character, style)

    def fine_line(self, start: Point, end: Point, style: str = "") -> None:
        """A line of Braille dots, of which a cell has two by four. Lines that cross are merged."""
        start, end = ((2 * x, 4 * y + 2) for x, y in (start, end))
        for x, y in _points(start, end, max(abs(end[0] - start[0]), abs(end[1] - start[1]))):
            cell = x // 2, y // 4
            self._dots[cell] = self._dots.get(cell, 0) | _DOTS[y % 4][x % 2]
            self.write(cell, chr(BRAILLE + self._dots[cell]), style)

    def text(self) -> Text:
        rows = [Text() for _ in range(self.height)]
        for y, row in enumerate(rows):
            for x in range(self.width):
                row.append(*self._cells.get((x, y), (" ", "")))
            row.rstrip()
        return Text("\n", no_wrap=True, overflow="crop").join(rows)


def _points(start: Point, end: Point, steps: int) -> Iterator[Point]:
    across, down = end[0] - start[0], end[1] - start[1]
    for step in range(steps + 1):
        share = step / max(steps, 1)
        yield start[0] + round(across * share), start[1] + round(down * share)
