"""A map as its author writes it, and the checks that it must pass."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources.abc import Traversable
from itertools import permutations
from typing import Annotated, Any, NotRequired, TypedDict

from .._kernel.errors import InvalidInput, child, quote
from .._kernel.reading import reader
from .._kernel.refusals import did_you_mean, suggest
from .._kernel.schema import Id, Range, Size
from .._kernel.svg import UNWRITABLE, shows_nothing
from ._cards import COLORS, LOCOMOTIVE, SLOTS
from ._map_rules import EUROPE, LONGEST_ROUTE, RulesEntry, WrittenColor, rules_of
from ._mechanics import mechanics_in
from ._shapes import LabelSide

_Id = Annotated[str, Id(str.lower), Size(1, 64)]
_Ends = Annotated[list[_Id], Size(2, 2, unique=True)]
_Extent = Annotated[float, Range(100, 10_000)]


class CityEntry(TypedDict):
    id: _Id
    name: Annotated[str, Size(1, 64)]
    x: float
    y: float
    label: NotRequired[LabelSide]
    lat: NotRequired[Annotated[float, Range(-90, 90)]]
    lon: NotRequired[Annotated[float, Range(-180, 180)]]


class RouteEntry(TypedDict):
    id: _Id
    cities: _Ends
    length: Annotated[int, Range(1, LONGEST_ROUTE)]
    color: WrittenColor
    tunnel: NotRequired[bool]
    locomotives: NotRequired[Annotated[int, Range(0, LONGEST_ROUTE)]]
    bend: NotRequired[Annotated[float, Range(-10_000, 10_000)]]


class TicketEntry(TypedDict):
    id: _Id
    cities: _Ends
    points: Annotated[int, Range(1, 100)]
    long: NotRequired[bool]


class BoardFile(TypedDict):
    width: _Extent
    height: _Extent
    cities: Annotated[list[CityEntry], Size(2, 500)]
    routes: Annotated[list[RouteEntry], Size(1, 1000)]
    tickets: Annotated[list[TicketEntry], Size(1, 500)]
    land: NotRequired[str]
    credit: NotRequired[str]
    rules: NotRequired[RulesEntry]


_read = reader(BoardFile)
_SVG_PATH = re.compile(r"\s*(M[\s\d.,+\-EMZLHVCSQTA]*)?", re.ASCII | re.IGNORECASE)
_SMALLEST_DECK = 4 * SLOTS
_LEAST_FILL = 0.1  # of the map's width or height, by its cities
_MOST_NEIGHBOURS = 12  # Scoring tries every use of three stations, so up to 13³.
_ENTRIES = {"cities": "City", "routes": "Route", "tickets": "Ticket"}


def open_board(file: Traversable) -> Any:
    """What a JSON file holds. Raises InvalidInput."""
    try:
        return json.loads(file.read_bytes(), object_pairs_hook=_with_each_field_once)
    except OSError as error:
        raise InvalidInput("/board", f"It cannot be read: {error.strerror or error}.") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInput("/board", f"It cannot be read as JSON: {error}.") from None


def _with_each_field_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        entry = f" of {quote(fields['id'])}" if "id" in fields else ""
        raise ValueError(f"the field {quote(name)}{entry} is given twice")
    return fields


def read_board(given: Any) -> BoardFile:
    """The map in its normal form. Raises InvalidInput, which names the entry and the cause."""
    try:
        for pointer, cause in mechanics_in(given):
            raise InvalidInput(pointer, cause)
        file: BoardFile = _read(given)
        for find in _CHECKS:
            for pointer, cause in find(file):
                raise InvalidInput(pointer, cause)
    except InvalidInput as error:
        entry = ""
        with suppress(LookupError, TypeError, ValueError):  # The fault may be in no entry.
            part, index = error.pointer.split("/")[1:3]
            entry = f"{_ENTRIES[part]} {quote(given[part][int(index)]['id'])}: "
        raise InvalidInput(f"/board{error.pointer}", entry + error.detail) from None
    for first, *others in _tracks(file).values():
        for other in others:  # Frontends draw both tracks of a double route from the same end.
            if other["cities"] != first["cities"]:
                other["cities"].reverse()
                if "bend" in other:
                    other["bend"] *= -1
    return file


def twins_in(file: BoardFile) -> dict[str, str]:
    """For each track of a double route, the other."""
    pairs = (pair for tracks in _tracks(file).values() for pair in permutations(tracks, 2))
    return {one["id"]: other["id"] for one, other in pairs}


def _tracks(file: BoardFile) -> dict[frozenset[str], list[RouteEntry]]:
    tracks = defaultdict(list)
    for route in file["routes"]:
        tracks[frozenset(route["cities"])].append(route)
    return tracks


# Each of these yields a pointer and a cause, and may rely on those before it.
_Faults = Iterator[tuple[str, str]]


def _text_faults(file: Any) -> _Faults:
    for part in _ENTRIES:
        for index, entry in enumerate(file[part]):
            for field in ("id", "name"):
                if field in entry and (
                    UNWRITABLE.search(entry[field]) or shows_nothing(entry[field])
                ):
                    yield f"/{part}/{index}/{field}", "Must be one line of visible text."
    if UNWRITABLE.search(file.get("credit", "")):
        yield "/credit", "Must be one line of visible text."
    if not _SVG_PATH.fullmatch(file.get("land", "")):
        yield "/land", 'Must be the data of an SVG path, such as "M0,0H100V50Z".'


def _repeated_ids(file: Any) -> _Faults:
    for part in _ENTRIES:
        first: dict[str, int] = {}
        for index, entry in enumerate(file[part]):
            if first.setdefault(entry["id"], index) != index:
                yield f"/{part}/{index}/id", f"An earlier entry of {part} has the same id."


def _unknown_cities(file: Any) -> _Faults:
    names = {city["id"]: [city["name"]] for city in file["cities"]}
    for part in ("routes", "tickets"):
        for index, entry in enumerate(file[part]):
            for end, city in enumerate(entry["cities"]):
                if city not in names:
                    cause = f"There is no city {quote(city)}.{did_you_mean(suggest(city, names))}"
                    yield f"/{part}/{index}/cities/{end}", cause


def _city_faults(file: BoardFile) -> _Faults:
    served = {city for route in file["routes"] for city in route["cities"]}
    places: dict[tuple[float, float], str] = {}
    for index, city in enumerate(file["cities"]):
        if not (0 <= city["x"] <= file["width"] and 0 <= city["y"] <= file["height"]):
            yield (
                f"/cities/{index}",
                f"It lies off the map of {file['width']} by {file['height']}.",
            )
        if (other := places.setdefault((city["x"], city["y"]), city["id"])) != city["id"]:
            yield f"/cities/{index}", f"It lies exactly on {quote(other)}."
        if city["id"] not in served:
            yield f"/cities/{index}", "No route reaches it."


def _scale_faults(file: BoardFile) -> _Faults:
    xs, ys = [city["x"] for city in file["cities"]], [city["y"] for city in file["cities"]]
    width, height = file["width"], file["height"]
    if max(xs) - min(xs) >= _LEAST_FILL * width or max(ys) - min(ys) >= _LEAST_FILL * height:
        return
    if max(xs + ys) <= 1:
        cure = f"They are in the map's units: multiply each x by {width} and each y by {height}."
    else:
        factor = 0.9 / (max((max(xs) - min(xs)) / width, (max(ys) - min(ys)) / height) or 1)
        cure = (
            f"Scale them: x to (x - {min(xs):g}) * {factor:.3g} + {width / 20:g}, "
            f"and y to (y - {min(ys):g}) * {factor:.3g} + {height / 20:g}."
        )
    spans = f"x from {min(xs):g} to {max(xs):g} and y from {min(ys):g} to {max(ys):g}"
    yield (
        "/cities",
        f"With {spans}, they fill almost none of the map of {width} by {height}. {cure}",
    )


def _route_faults(file: BoardFile) -> _Faults:
    tracks = _tracks(file)
    for index, route in enumerate(file["routes"]):
        if route.get("locomotives", 0) > route["length"]:
            yield f"/routes/{index}/locomotives", f"Must be at most its length, {route['length']}."
        if route in tracks[frozenset(route["cities"])][2:]:
            yield (
                f"/routes/{index}/cities",
                "Two routes join these already. Triple routes cannot be played.",
            )


def _ticket_faults(file: BoardFile) -> _Faults:
    reach = {city["id"]: {city["id"]} for city in file["cities"]}
    for route in file["routes"]:
        joined = set.union(*(reach[city] for city in route["cities"]))
        reach |= dict.fromkeys(joined, joined)
    for index, ticket in enumerate(file["tickets"]):
        if ticket["cities"][1] not in reach[ticket["cities"][0]]:
            yield f"/tickets/{index}/cities", "No chain of routes joins its cities."


def _rule_faults(file: BoardFile) -> _Faults:
    written = file.get("rules", {})
    rules = rules_of(written)
    for length in written.get("route_points", {}):
        if length not in EUROPE["route_points"]:
            yield child("/rules/route_points", length), f"A length is from 1 to {LONGEST_ROUTE}."
    offer = rules["opening_tickets"] + any(ticket.get("long") for ticket in file["tickets"])
    if (keep := rules["opening_keep"]) > offer:
        yield "/rules/opening_keep", f"A seat cannot keep {keep} of the {offer} on offer."
    deck = rules["deck"]
    if sum(deck.values()) < _SMALLEST_DECK:
        yield "/rules/deck", f"Must list the whole deck, of {_SMALLEST_DECK} cards or more."
    wild = deck.get(LOCOMOTIVE, 0)
    for index, route in enumerate(file["routes"]):
        colors = COLORS if route["color"] == "gray" else (route["color"],)
        if not (most := max(deck.get(color, 0) for color in colors)):
            yield f"/routes/{index}/color", "The map's deck has no card of this colour."
        if most + wild < route["length"] or wild < route.get("locomotives", 0):
            yield f"/routes/{index}", "The map's deck has too few cards to pay for it."


def _hub_faults(file: BoardFile) -> _Faults:
    if rules_of(file.get("rules", {}))["station_costs"]:
        neighbours = Counter(city for pair in _tracks(file) for city in pair)
        for index, city in enumerate(file["cities"]):
            if (count := neighbours[city["id"]]) > _MOST_NEIGHBOURS:
                limit = f"A map with stations may have {_MOST_NEIGHBOURS}, to be scored in time"
                yield f"/cities/{index}", f"Routes lead from it to {count} cities. {limit}."


_CHECKS = (
    _text_faults,
    _repeated_ids,
    _unknown_cities,
    _city_faults,
    _scale_faults,
    _route_faults,
    _ticket_faults,
    _rule_faults,
    _hub_faults,
)
