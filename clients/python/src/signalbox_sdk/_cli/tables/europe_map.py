"""A board's cities and routes: their names, and a map."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from .base import listed
from .canvas import Canvas, Point
from .narration import Data, count

_CARD_STYLES = {
    "pink": "color(211)",
    "red": "color(196)",
    "orange": "color(208)",
    "yellow": "color(178)",
    "green": "color(34)",
    "blue": "color(33)",
    "black": "color(244)",
    "locomotive": "bold",
}
_SEAT_STYLES = {"red": "red", "blue": "blue", "green": "green", "yellow": "yellow"}
_WIDEST_MAP = 130
_FEWEST_ROWS = 5


class Network:
    def __init__(self, board: Data, state: Data) -> None:
        self._board = board
        self._state = state
        self.cities: dict[str, str] = {city["id"]: city["name"] for city in board["cities"]}
        self.routes: dict[str, Data] = {route["id"]: route for route in board["routes"]}
        self.tickets: dict[str, Data] = {ticket["id"]: ticket for ticket in board["tickets"]}

    def card(self, color: str) -> Text:
        return Text(color, _CARD_STYLES.get(color, ""))

    def cards(self, counts: Mapping[str, int], separator: str = " + ") -> Text:
        held = [color["id"] for color in self._board["colors"] if counts.get(color["id"])]
        return listed((Text.assemble(f"{counts[c]} ", self.card(c)) for c in held), separator)

    def mark(self, seat: int) -> Text:
        color = self._board["seat_colors"][seat]
        return Text(color["mark"], f"bold {_SEAT_STYLES.get(color['id'], 'magenta')}")

    # A record may spell an id in any case, and a map may give a route and a ticket the same id.
    def city_name(self, city: str) -> str:
        return self.cities.get(city.strip().lower(), city)

    def route_name(self, route: str) -> str:
        return self._link_name(self.routes, route)

    def ticket_name(self, ticket: str) -> str:
        return self._link_name(self.tickets, ticket)

    def _link_name(self, links: Mapping[str, Data], key: str) -> str:
        link = links.get(key.strip().lower())
        return "–".join(map(self.city_name, link["cities"])) if link else key

    def route(self, route: Data) -> Text:
        """Its name and what it costs."""
        name = "–".join(self.cities[city] for city in route["cities"])
        text = Text.assemble(f"{name} {route['length']} ", self.card(route["color"]))
        if route["locomotives"]:
            text.append(f", {count(route['locomotives'], 'locomotive')}")
        return text.append(", tunnel" if route["tunnel"] else "")

    def walked(self, ticket: str, way: Sequence[str]) -> Iterator[Data]:
        """The routes of a ticket's way, each with its cities in the order of travel."""
        city = self.tickets[ticket]["cities"][0]
        for route in map(self.routes.__getitem__, way):
            ends = route["cities"] if route["cities"][0] == city else route["cities"][::-1]
            city = ends[1]
            yield {**route, "cities": ends}

    def draw(self, width: int, highlighted: set[str]) -> Text:
        """Open routes are dotted, and claimed ones are made of their owner's letter."""
        width = min(max(width, 60), _WIDEST_MAP)
        # A cell is nearly twice as tall as it is wide.
        rows = round(width * self._board["height"] / self._board["width"] / 1.84)
        canvas = Canvas(width, min(max(rows, _FEWEST_ROWS), width // 2))
        places = self._places(canvas)
        owners = self._state["routes"]
        for route in sorted(self.routes.values(), key=lambda route: route["id"] in owners):
            start, end = (places[city] for city in route["cities"])
            if route["id"] in owners:
                mark = self.mark(owners[route["id"]])
                canvas.line(start, end, mark.plain.lower(), str(mark.style))
            else:
                canvas.fine_line(start, end, "dim")
        for city, (at, label) in self._labels(canvas, places).items():
            style = "bold reverse" if city in highlighted else ""
            canvas.write(at, label, style)
            canvas.write(places[city], "•", style)
        for city, seat in self._state["stations"].items():
            canvas.write(places[city], self.mark(seat).plain, f"{self.mark(seat).style} reverse")
        return canvas.text()

    def _places(self, canvas: Canvas) -> dict[str, Point]:
        def scaled(axis: str, first: int, last: int) -> list[int]:
            values = [city[axis] for city in self._board["cities"]]
            low, span = min(values), max(values) - min(values) or 1
            return [first + round((value - low) / span * (last - first)) for value in values]

        points = zip(
            scaled("x", 1, canvas.width - 4), scaled("y", 0, canvas.height - 1), strict=True
        )
        return dict(zip(self.cities, points, strict=True))

    def _labels(self, canvas: Canvas, places: dict[str, Point]) -> dict[str, tuple[Point, str]]:
        """Each name by its dot, wherever there is room, and cut short if there is none."""
        taken = set(places.values())
        labels = {}
        for city, dot in places.items():
            labels[city] = dot, ""
            for (left, y), label in _placings(dot, self.cities[city]):
                right = left + len(label)
                inside = left >= 0 and right <= canvas.width and 0 <= y < canvas.height
                if inside and {(x, y) for x in range(left - 1, right + 1)} & taken <= {dot}:
                    labels[city] = (left, y), label
                    taken |= {(x, y) for x in range(left, right)}
                    break
        return labels


def _placings(dot: Point, name: str) -> Iterator[tuple[Point, str]]:
    x, y = dot
    for length in range(len(name), 1, -1):
        centred = x - length // 2
        for at in ((x + 1, y), (x - length, y), (centred, y - 1), (centred, y + 1)):
            yield at, name[:length]
