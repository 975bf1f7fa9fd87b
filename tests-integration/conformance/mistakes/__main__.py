"""Puts each mistake into the JavaScript port, and says which case of the kit catches it."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from signalbox_sdk._conformance.report import explain

from . import CAUGHT_BY, all_mistakes, caught_by
from .judge import Judge

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help="only these mistakes, or kinds of them")
parser.add_argument("--afresh", action="store_true", help="do not try the known case first")
parser.add_argument("--explain", action="store_true", help="print each failure as the kit does")
args = parser.parse_args()

known, tried, caught = caught_by(), Counter(), Counter()
with TemporaryDirectory() as folder:
    judge = Judge(Path(folder))
    if not args.names:
        judge.expect_sound()
    for mistake in all_mistakes():
        if args.names and not {mistake.name, mistake.kind} & {*args.names}:
            continue
        outcome = judge.catch(mistake, None if args.afresh else known.get(mistake.name))
        tried[mistake.kind] += 1
        print(f"{mistake.kind}/{mistake.name}:", outcome.check.id if outcome else "MISSED")
        if outcome:
            caught[mistake.kind] += 1
            known[mistake.name] = outcome.check.id
            if args.explain:
                print("", *explain(outcome.check, outcome.failure), sep="\n    ", end="\n\n")
        sys.stdout.flush()

names = [mistake.name for mistake in all_mistakes() if mistake.name in known]
CAUGHT_BY.write_text(json.dumps({name: known[name] for name in names}, indent=0) + "\n")
for kind in tried:
    print(f"{kind:12} {caught[kind]:3} of {tried[kind]}")
print(f"{'caught':12} {caught.total():3} of {tried.total()}")
sys.exit(caught != tried)
