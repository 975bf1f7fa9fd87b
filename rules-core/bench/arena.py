"""Play bots against each other. With no arguments, print the standard table of every ruleset."""

import argparse
import json
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from tqdm import tqdm

from signalbox_rules import get_ruleset, new_game, ruleset_ids
from signalbox_rules.bots import make_bot

DEFAULT_GAMES = 100


@dataclass(frozen=True)
class Match:
    """Games between the same bots, which move one seat along with each game."""

    ruleset: str
    bots: Sequence[str]
    games: int
    options: dict[str, Any] = field(default_factory=dict)


@dataclass
class Record:
    """How one entrant of a match did. A shared win is split among its winners."""

    totals: list[float] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)
    moves: int = 0
    cpu_seconds: float = 0.0


_EXTRAS = {"objectives": True, "powers": True}
STANDARD = [
    *(Match("london", [bot], 300) for bot in get_ruleset("london").bots),
    Match("london", ["expert", "greedy"], 100, _EXTRAS),
]


def standard_matches(ruleset: str) -> list[Match]:
    """Those listed above or, for any other ruleset, each bot against the next in each preset."""
    if listed := [match for match in STANDARD if match.ruleset == ruleset]:
        return listed
    rules = get_ruleset(ruleset)
    fields = rules.schemas()[f"{rules.schema_prefix}OptionsRequest"]["properties"]
    presets = [{"preset": name} for name in fields.get("preset", {}).get("enum", []) if name]
    return [
        Match(ruleset, [stronger] + [weaker] * max(1, rules.min_seats - 1), 200, options)
        for options in presets or [{}]
        for weaker, stronger in pairwise(rules.bots)
    ]


def play_game(match: Match, number: int, seeds: str, records: list[Record]) -> None:
    seats, seed = len(match.bots), f"{seeds}-{number}"
    entrants = [(seat + number) % seats for seat in range(seats)]
    bots = [make_bot(match.ruleset, match.bots[i], f"{seed}/{i}") for i in entrants]
    game = new_game(match.ruleset, seats, seed, match.options)
    while game.to_act:
        seat = game.to_act[0]
        view, actions = game.view(seat), game.legal_actions(seat)
        record, started = records[entrants[seat]], time.process_time()
        action = bots[seat].choose(view, actions)
        record.cpu_seconds += time.process_time() - started
        record.moves += 1
        game = game.apply(seat, action)
    assert game.result
    winners = game.result["winners"]
    for seat, entrant in enumerate(entrants):
        records[entrant].totals.append(game.scores[seat])
        records[entrant].wins.append((seat in winners) / len(winners))


def _mean(values: Sequence[float], scale: float = 1, unit: str = "") -> str:
    mean = f"{scale * statistics.fmean(values):.1f}{unit}"
    if len(values) < 2:
        return mean
    return f"{mean} ± {scale * statistics.stdev(values) / len(values) ** 0.5:.1f}"


def rows(match: Match, records: list[Record]) -> list[list[str]]:
    options = ", ".join(k if v is True else f"{k}={v}" for k, v in match.options.items())
    return [
        [
            match.ruleset,
            options or "default",
            bot,
            ", ".join([*match.bots[:i], *match.bots[i + 1 :]]) or "solo",
            str(match.games),
            _mean(record.totals),
            _mean(record.wins, 100, "%") if len(records) > 1 else "",
            f"{1000 * record.cpu_seconds / record.moves:.2f}",
        ]
        for i, (bot, record) in enumerate(zip(match.bots, records, strict=True))
    ]


def print_table(body: list[list[str]]) -> None:
    head = ["Ruleset", "Options", "Bot", "Against", "Games", "Mean score", "Wins", "CPU ms a move"]
    widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
    for row in (head, ["-" * width for width in widths], *body):
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print("\n± is one standard error. Bots change seats with each game.")


def _read_matches(arguments: argparse.Namespace) -> list[Match]:
    if arguments.games is not None and arguments.games < 1:
        raise ValueError("--games must be at least 1.")
    if not arguments.bots:
        if arguments.options:
            raise ValueError("--options needs --bots.")
        rulesets = [arguments.ruleset] if arguments.ruleset else ruleset_ids()
        matches = [match for ruleset in rulesets for match in standard_matches(ruleset)]
        return [replace(match, games=arguments.games or match.games) for match in matches]
    if not arguments.ruleset:
        raise ValueError("--bots needs --ruleset.")
    try:
        options = json.loads(arguments.options or "{}")
    except ValueError as error:
        raise ValueError(f"--options is not JSON: {error}") from None
    new_game(arguments.ruleset, len(arguments.bots), options=options)
    for bot in arguments.bots:
        make_bot(arguments.ruleset, bot)
    games = arguments.games or DEFAULT_GAMES
    return [Match(arguments.ruleset, arguments.bots, games, options or {})]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=ruleset_ids(), help="only this ruleset")
    parser.add_argument("--bots", nargs="+", metavar="BOT", help="one for each seat")
    parser.add_argument("--games", type=int, help="how many games in each match")
    parser.add_argument("--options", metavar="JSON", help="the options of a match of --bots")
    parser.add_argument("--seeds", default="arena", help="game N has the seed SEEDS-N")
    arguments = parser.parse_args()
    try:
        matches = _read_matches(arguments)
    except ValueError as error:
        parser.error(str(error))
    body = []
    with tqdm(total=sum(match.games for match in matches), unit="game", disable=None) as progress:
        for match in matches:
            progress.set_description(f"{match.ruleset}: {' v '.join(match.bots)}")
            records = [Record() for _ in match.bots]
            for number in range(match.games):
                play_game(match, number, arguments.seeds, records)
                progress.update()
            body += rows(match, records)
    print_table(body)


if __name__ == "__main__":
    main()
