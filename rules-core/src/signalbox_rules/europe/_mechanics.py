"""What other maps print that is more than a number. A board that asks for it is told so by name."""

import re
import reprlib
from collections.abc import Iterator, Mapping
from typing import Any

from .._kernel.errors import child
from ._map_rules import EUROPE

_TO_A_COUNTRY = "tickets to a country, or to more than two cities"
# By what a field that we do not know would have in its name or, as a rule, in its value.
_MECHANICS = {
    "countr": _TO_A_COUNTRY,
    "mandala|grand.?tour": "mandalas",
    "loco.*(tunnel|ferr|only|face|pick|any)|(tunnel|ferr|only|any).*loco|substitut": (
        "locomotives that are only for tunnels or ferries, or that other cards stand in for"
    ),
    "merchandise|goods|passenger|meeple": "goods or passengers",
    "touris|attraction|district": "points for attractions or districts",
    "toll|loan": "tolls",
    "mountain|terrain": "mountain routes",
    "technolog|shares|stocks": "technologies or shares",
    "harbo|ships": "ships or harbours",
}


def mechanics_in(board: Any) -> Iterator[tuple[str, str]]:
    """A pointer and a cause for each. The board has not been read, and may be anything."""
    for pointer, part in _objects(board):
        for field, value in part.items():
            is_unknown_rule = pointer == "/rules" and field not in EUROPE
            words = f"{field} {reprlib.repr(value)}" if is_unknown_rule else str(field)
            for pattern, mechanic in _MECHANICS.items():
                if re.search(pattern, words[:200], re.IGNORECASE):
                    yield child(pointer, field), _cannot_play(mechanic)
        if pointer.startswith("/tickets/"):
            cities, points = part.get("cities"), part.get("points")
            if isinstance(cities, list) and (cities[2:] or list in map(type, cities)):
                yield f"{pointer}/cities", _cannot_play(_TO_A_COUNTRY)
            if isinstance(points, list | Mapping) and len(points) > 1:
                yield f"{pointer}/points", _cannot_play(_TO_A_COUNTRY)


def _objects(board: Any) -> Iterator[tuple[str, Mapping[Any, Any]]]:
    """The board, its rules, and each of its entries."""
    if isinstance(board, Mapping):
        parts = [("", board), ("/rules", board.get("rules"))]
        for name in ("routes", "tickets"):
            if isinstance(entries := board.get(name), list):
                parts += [(f"/{name}/{index}", entry) for index, entry in enumerate(entries)]
        yield from ((pointer, part) for pointer, part in parts if isinstance(part, Mapping))


def _cannot_play(mechanic: str) -> str:
    return f"Signalbox cannot play {mechanic}. Leave this out to play the map without them."
