import argparse
import gzip
import json
from functools import cache
from itertools import product

from tqdm import tqdm

from signalbox_rules import get_ruleset
from signalbox_sdk._conformance.boards import RULESETS
from signalbox_sdk._conformance.cases import SUITE
from signalbox_sdk._conformance.fields import FACTS
from signalbox_sdk._conformance.positions import positions_file

from . import __doc__ as about
from .causes import cause_cases
from .europe_board import route_cases, ticket_cases
from .fields import contract_fields
from .games import survey, whole_games, worked_out
from .london_board import section_cases
from .moments import positions
from .progress import progress_cases
from .refusals import refusal_cases
from .searches import search_cases
from .text import text_cases
from .thresholds import europe_threshold_cases, london_threshold_cases, marathon, turn_limit_cases
from .ties import europe_tie_cases, london_tie_cases
from .twins import twin_cases


def write_table(path, table):
    """JSON with each entry of a long part on a line, so that a change reads well in a diff."""

    def lines(part):
        if isinstance(part, list) and isinstance(part[0], dict):
            return "[\n" + ",\n".join(map(json.dumps, part)) + "\n]"
        if isinstance(part, dict) and len(part) > 8:
            return "{\n" + ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in part.items()) + "\n}"
        return json.dumps(part)

    path.write_text("{\n" + ",\n".join(f'"{k}": {lines(v)}' for k, v in table.items()) + "\n}\n")


def write_lines(path, values):
    values = tqdm(values, desc=path.name, unit="", disable=None)
    content = "".join(json.dumps(value, separators=(",", ":")) + "\n" for value in values).encode()
    if not path.exists() or gzip.decompress(path.read_bytes()) != content:
        path.write_bytes(gzip.compress(content, mtime=0))


def write_cases(ruleset, name, cases):
    write_lines(SUITE / ruleset / f"{name}.jsonl.gz", cases)


surveyed = cache(survey)


@cache
def all_games(ruleset):
    return [*surveyed(ruleset), *worked_out(ruleset)]


def facts(ruleset):
    write_table(FACTS / f"{ruleset}.json", get_ruleset(ruleset).board())
    known = json.loads((FACTS / "fields.json").read_text("utf-8"))
    write_table(FACTS / "fields.json", known | {ruleset: contract_fields(ruleset)})


def board(ruleset):
    if ruleset == "london":
        write_cases(ruleset, "recorded-sections", section_cases())
    else:
        write_cases(ruleset, "recorded-routes", route_cases())
        write_cases(ruleset, "recorded-tickets", ticket_cases())


def games(ruleset):
    write_cases(ruleset, "recorded-games", whole_games(surveyed(ruleset), worked_out(ruleset)))
    write_lines(positions_file(ruleset), positions(surveyed(ruleset)))


def text(ruleset):
    write_cases(ruleset, "recorded-text", text_cases(ruleset))


def thresholds(ruleset):
    if ruleset == "london":
        cases = london_threshold_cases()
    else:
        cases = [*europe_threshold_cases(all_games(ruleset)), *turn_limit_cases()]
    write_cases(ruleset, "recorded-thresholds", cases)


def causes(ruleset):
    write_cases(ruleset, "recorded-causes", cause_cases(all_games(ruleset)))


def ties(ruleset):
    cases = london_tie_cases() if ruleset == "london" else europe_tie_cases()
    write_cases(ruleset, "recorded-ties", cases)


def searches(ruleset):
    if ruleset == "europe":
        write_cases(ruleset, "recorded-searches", search_cases())


def refusals(ruleset):
    longest = marathon(3) if ruleset == "europe" else None
    write_cases(ruleset, "recorded-refusals", refusal_cases(surveyed(ruleset), longest))


def secrecy(ruleset):
    in_play, in_progress = twin_cases(surveyed(ruleset))
    write_cases(ruleset, "secrecy", in_play)
    write_cases(ruleset, "progress-secrecy", in_progress)


def progress(ruleset):
    write_cases(ruleset, "progress", progress_cases(all_games(ruleset)))


KINDS = (text, thresholds, causes, ties, searches, refusals, secrecy)
PARTS = {part.__name__: part for part in (facts, board, games, *KINDS, progress)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--only", choices=PARTS, action="append", help="one part; may be repeated")
    parser.add_argument("--ruleset", choices=RULESETS, action="append", help="one game")
    args = parser.parse_args()
    for name, ruleset in product(args.only or PARTS, args.ruleset or RULESETS):
        PARTS[name](ruleset)
