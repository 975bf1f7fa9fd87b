"""Random games of London."""

from ..boards import board_of
from ..referee import Json
from .policy import Policy, in_order

_POWERS = ("double_section", "joker", "switch", "circle")
_MALFORMED: tuple[Json, ...] = (
    {"type": "erase"},
    {"type": "draw", "from": "C6"},
    {"type": "draw", "from": "C6", "to": "C5", "power": "wings"},
    {"type": "circle", "station": 4},
    {"type": "pass", "via": "C5"},
)


class LondonPolicy(Policy):
    """`powers` uses each at once, `sights` meets objectives, and `ties` hardly draws."""

    ruleset = "london"
    styles = ("powers", "sights", "ties", "random", "interchanges")

    def __init__(self, seed: str, style: str, small: bool) -> None:
        super().__init__(seed, style, small)
        board = board_of("london")
        self._stations = {station["id"]: station for station in board["stations"]}
        self._thames = [set(row["stations"]) for row in board["sections"] if row["thames"]]
        self._neighbours: dict[str, list[str]] = {station: [] for station in self._stations}
        for first, second in (section["stations"] for section in board["sections"]):
            self._neighbours[first].append(second)
            self._neighbours[second].append(first)

    def _deal(self, small: bool) -> tuple[int, Json]:
        fewest = 2 if self.style == "ties" else 1
        options = {
            "objectives": self.style == "sights" or self.dice.random() < 0.5,
            "powers": self.style == "powers" or self.dice.random() < 0.5,
        }
        return fewest if small else self.dice.randint(fewest, 4), {"options": options}

    def choose(self, state: Json, legal: list[Json]) -> Json:
        lines = state["sheets"][state["seat"]]["lines"]
        before = {station for line in lines[:-1] for station in line["stations"]}
        legal = in_order(legal)
        return dict(self.by_weight(legal, [self._appeal(action, before) for action in legal]))

    def _appeal(self, action: Json, before: set[str]) -> float:
        if action["type"] == "pass":
            return {"ties": 120, "random": 1}.get(self.style, 0.05)
        if action["type"] == "circle":
            return 1 if self.style == "powers" else 0.1
        station = self._stations[action["to"]]
        liked = {
            "powers": action.get("power"),
            "interchanges": station["id"] in before,
            "sights": {action["from"], action["to"]} in self._thames
            or station["tourist"]
            or (station["district"] == "center" and station["id"] not in before),
        }
        return 20 if liked.get(self.style) else 1

    def near_miss(self, state: Json, good: Json) -> Json:
        if self.style == "ties":  # A miss that turned out legal would spoil the tie.
            return self.dice.choice([good, {"type": "circle", "station": "F4"}])
        choice, line = self.dice.choice, state["sheets"][state["seat"]]["lines"][-1]
        anywhere = choice([*self._stations, "D5", "K11"])
        start = choice(choice([line["ends"]] * 3 + [line["stations"] or line["ends"]]))
        beside = {"type": "draw", "from": start, "to": choice(self._neighbours[start])}
        power = choice([line["power"] or "joker"] * 2 + [choice(_POWERS)])
        draw = good if good["type"] == "draw" else beside
        misses = [
            *[beside] * 5,
            beside | {"power": power},
            draw | {"power": power},
            draw | {"from": draw["to"], "to": draw["from"]},
            draw | {choice(["from", "to"]): anywhere},
            draw | {"to": draw["to"].lower()},
            {"type": "circle", "station": choice([anywhere, start])},
            choice(_MALFORMED),
        ]
        return choice(misses)
