import argparse
import gzip
import json
from functools import partial

from tqdm import tqdm

from signalbox_rules import get_ruleset
from signalbox_sdk._conformance.boards import RULESETS
from signalbox_sdk._conformance.cases import SUITE
from signalbox_sdk._conformance.fields import FACTS
from signalbox_sdk._conformance.positions import positions_file

from . import __doc__ as about
from .europe_board import route_cases, ticket_cases
from .fields import contract_fields
from .games import survey, whole_games, worked_out
from .london_board import section_cases
from .moments import positions
from .twins import twin_cases


def write_table(path, table):
    """JSON with each entry of a long part on a line, so that a change reads well in a diff."""

    def text(part):
        if isinstance(part, list) and isinstance(part[0], dict):
            return "[\n" + ",\n".join(map(json.dumps, part)) + "\n]"
        if isinstance(part, dict) and len(part) > 8:
            return "{\n" + ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in part.items()) + "\n}"
        return json.dumps(part)

    path.write_text("{\n" + ",\n".join(f'"{k}": {text(v)}' for k, v in table.items()) + "\n}\n")


def write_lines(path, values):
    values = tqdm(values, desc=path.name, unit="", disable=None)
    text = "".join(json.dumps(value, separators=(",", ":")) + "\n" for value in values).encode()
    if not path.exists() or gzip.decompress(path.read_bytes()) != text:
        path.write_bytes(gzip.compress(text, mtime=0))


def record_games(ruleset):
    games = survey(ruleset)
    write_lines(
        SUITE / ruleset / "recorded-games.jsonl.gz", whole_games(games, worked_out(ruleset))
    )
    write_lines(positions_file(ruleset), positions(games))
    write_lines(SUITE / ruleset / "secrecy.jsonl.gz", twin_cases(games))


def record_facts():
    for ruleset in RULESETS:
        write_table(FACTS / f"{ruleset}.json", get_ruleset(ruleset).board())
    write_table(FACTS / "fields.json", {ruleset: contract_fields(ruleset) for ruleset in RULESETS})


def record_europe():
    write_lines(SUITE / "europe" / "recorded-routes.jsonl.gz", route_cases())
    write_lines(SUITE / "europe" / "recorded-tickets.jsonl.gz", ticket_cases())


def record_london():
    write_lines(SUITE / "london" / "recorded-sections.jsonl.gz", section_cases())


PARTS = {
    "facts": record_facts,
    "europe-games": partial(record_games, "europe"),
    "london-games": partial(record_games, "london"),
    "europe-board": record_europe,
    "london-board": record_london,
}

parser = argparse.ArgumentParser(description=about)
parser.add_argument("--only", choices=PARTS, action="append", help="one part; may be repeated")
for part in parser.parse_args().only or PARTS:
    PARTS[part]()
