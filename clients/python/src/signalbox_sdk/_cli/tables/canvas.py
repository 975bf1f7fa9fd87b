"""A grid of characters to draw a board on."""

from collections.abc import Iterator

from rich.text import Text

Point = tuple[int, int]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._cells: dict[Point, tuple[str, str]] = {}

    def write(self, at: Point, text: str, style: str = "") -> None:
        for offset, character in enumerate(text):
            self._cells[at[0] + offset, at[1]] = (character, style)

    def line(self, start: Point, end: Point, character: str, style: str = "") -> None:
        for point in points_between(start, end):
            self.write(point, character, style)

    def text(self) -> Text:
        text = Text(no_wrap=True, overflow="crop")
        for y in range(self.height):
            for x in range(self.width):
                text.append(*self._cells.get((x, y), (" ", "")))
            text.append("\n")
        text.right_crop(1)
        return text


def points_between(start: Point, end: Point) -> Iterator[Point]:
    """Both ends included. Cells are twice as tall as wide, so a slope gets one for each row."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(across) if abs(across) > 2 * abs(down) else 0, 1)
    for step in range(steps + 1):
        yield start[0] + round(across * step / steps), start[1] + round(down * step / steps)
