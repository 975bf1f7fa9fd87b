"""The kit's own copy of each board, and the check that a port has the same."""

import json
from functools import cache, partial
from typing import Any

from .checks import Check
from .expectations import Failure, expect, of_kind, show
from .fields import FACTS
from .referee import Json, Referee

RULESETS = ("europe", "london")

# The fields that the rules depend on. The others are for drawing, and a port may leave them out.
_RULES = {
    "europe": {
        "cities": ("id",),
        "routes": ("id", "cities", "length", "color", "tunnel", "locomotives"),
        "tickets": ("id", "cities", "points", "long"),
    },
    "london": {
        "stations": ("id", "x", "y", "symbol", "district", "tourist", "departure"),
        "sections": ("stations", "thames"),
    },
}
_PAIRS = ("cities", "stations")


@cache
def board_of(ruleset: str) -> Json:
    board: Json = json.loads((FACTS / f"{ruleset}.json").read_text("utf-8"))
    return board


def board_checks() -> list[Check]:
    about = "The port's board is the same as the kit's copy."
    return [
        Check(f"{ruleset}/board", "same-facts", about, partial(_compare, ruleset))
        for ruleset in RULESETS
    ]


def _compare(ruleset: str, referee: Referee) -> None:
    board = referee.board(ruleset)
    for part, expected in board_of(ruleset).items():
        if part in _RULES[ruleset]:
            actual = of_kind(f"board.{part}", list, board.get(part))
            _compare_entries(f"board.{part}", expected, actual, _RULES[ruleset][part])
        elif part in board:
            expect(f"board.{part}", _as_far_as_served(expected, board[part]), board[part])


def _as_far_as_served(expected: Any, served: Any) -> Any:
    if not (isinstance(expected, dict) and isinstance(served, dict)):
        return expected
    return {key: _as_far_as_served(expected[key], served[key]) for key in expected if key in served}


def _compare_entries(
    subject: str, expected: list[Any], actual: list[Any], required: tuple[str, ...]
) -> None:
    """The entries may come in any order, and so may the two ends of each."""
    ours, theirs = (_by_name(subject, entries, required[0]) for entries in (expected, actual))
    for name in ours | theirs:
        if name not in ours or name not in theirs:
            wanted, found = ("one", "none") if name in ours else ("none", show(theirs[name]))
            raise Failure(f"{subject}, entry {name}", wanted, found)
        entry = theirs[name]
        facts = {key: fact for key, fact in ours[name].items() if key in required or key in entry}
        expect(f"{subject}[{name}]", facts, entry)


def _by_name(subject: str, entries: list[Any], key: str) -> dict[str, Json]:
    named = {}
    for item in entries:
        entry = dict(of_kind(f"an entry of {subject}", dict, item))
        for pair in _PAIRS:
            if isinstance(entry.get(pair), list):
                entry[pair] = sorted(entry[pair], key=str)
        if (name := show(entry.get(key))) in named:
            raise Failure(f"{subject}, entry {name}", "one", "two")
        named[name] = entry
    return named
