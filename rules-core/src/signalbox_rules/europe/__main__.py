"""Check a map for Europe's rules, draw it, and try it with bots."""

import argparse
import sys
from pathlib import Path

from .._kernel.definition import Definition
from .._kernel.errors import InvalidInput
from . import _map_report as report
from ._board import Board
from ._board_file import open_board, read_board
from ._definition import DEFINITION, define

_SEATS = range(DEFINITION.min_seats, DEFINITION.max_seats + 1)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m signalbox_rules.europe", description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE", help="the board, as JSON")
    parser.add_argument("--svg", type=Path, help="where to draw it (default: NAME.preview.svg)")
    parser.add_argument("--games", type=int, default=10, help="for each number of seats (10)")
    parser.add_argument(
        "--max-seats", type=int, choices=_SEATS, help="default: as many as the board allows"
    )
    parser.add_argument("--bot", choices=list(DEFINITION.bots), default="greedy", help="(greedy)")
    arguments = parser.parse_args()
    if arguments.games < 0:
        parser.error("--games must be 0 or more")
    if arguments.svg and arguments.svg.resolve() == arguments.file.resolve():
        parser.error("--svg would overwrite the board")
    return arguments


def _defined(file: Path, seats: int, fewest: int) -> Definition:
    """The ruleset for as many of these seats as the board has tickets and cards for."""
    try:
        return define(file, id="map", name=file.stem.strip() or "Map", max_seats=seats)
    except InvalidInput:
        if seats == fewest:
            raise
    return _defined(file, seats - 1, fewest)


def _main() -> None:
    given = _arguments()
    try:
        rules = _defined(given.file, given.max_seats or _SEATS[-1], given.max_seats or _SEATS[0])
        svg = given.svg or given.file.with_suffix(".preview.svg")
        svg.write_text(rules.picture(None, [], 0), encoding="utf-8")
    except (InvalidInput, OSError) as error:
        sys.exit(str(error))
    board = Board(read_board(open_board(given.file)))
    print(f"The board is sound: {report.summary(board, rules.max_seats)}\nDrawn to {svg}")
    if given.games:
        print(f"\nGames between {given.bot} bots, {given.games} for each number of seats:")
        for seats in range(rules.min_seats, rules.max_seats + 1):
            games = [report.played(rules, seats, given.bot, f"{n}") for n in range(given.games)]
            print(*report.of_games(games), sep="\n", flush=True)
    if lines := list(report.of_tickets(board)):
        print("\nTickets to look at:", *lines, sep="\n")
    else:
        print("\nEvery ticket is worth about its shortest way.")


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    _main()
