"""Every single-value change to either board file."""

import json
from functools import partial, reduce
from operator import getitem
from random import Random

from .mutant import RULES, Mutant

# Fields with a few values: each takes every other value that it has anywhere on its board.
LISTED = ("symbol", "district", "departure", "color", "length", "locomotives")
DRAWN = ("bend", "x", "y")
PLAYED = {
    "europe": {"routes", "tickets"},
    "london": {"stations", "sections"},
}


def board_mutants():
    for ruleset, played in PLAYED.items():
        path = RULES / ruleset / "data" / "board.json"
        source = path.read_text("utf-8")
        board = json.loads(source)
        for place, value in _values(board, ()):
            entry = reduce(getitem, place[:2], board)
            label = entry.get("id") or entry["stations"] if isinstance(entry, dict) else ""
            hint = label if isinstance(label, str) else label[0]
            kind = "board" if place[0] in played and place[2] not in DRAWN else "drawing"
            for other in _others(board, place, value):
                where = "/".join(map(str, place))
                name = f"{ruleset} {where} {label}: {value!r:.20} -> {other!r:.20}"
                yield Mutant(kind, path, name, partial(_changed, source, place, other), hint)


def _values(value, place):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _values(item, (*place, key))
    else:
        yield place, value


def _others(board, place, value):
    field = place[2] if len(place) > 2 else None
    if field in LISTED:
        return sorted({entry[field] for entry in board[place[0]]} - {value}, key=str)
    if field in ("cities", "stations"):
        ends = board[place[0]][place[1]][field]
        return [Random(str(place)).choice([e["id"] for e in board[field] if e["id"] not in ends])]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return [value + "x"]
    return [value - 1, value + 1]


def _changed(source, place, value):
    board = json.loads(source)
    reduce(getitem, place[:-1], board)[place[-1]] = value
    return json.dumps(board)
