import argparse
import gc
import json
import os
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from random import Random

from tqdm import tqdm

from . import __doc__ as about
from .boards import board_mutants
from .code import code_mutants
from .judge import BY_BOARD, CAUGHT, MISSED, Judge
from .mutant import RULES

GOAL = 0.98


def arguments():
    parser = argparse.ArgumentParser(description=about)
    add = parser.add_argument
    add(
        "--boards", metavar="N", type=int, help="a seeded sample of the board faults (default: all)"
    )
    add("--code", metavar="N", type=int, help="a seeded sample of the code mutants (default: all)")
    add("--seed", default="1", help="chooses the samples and the games")
    add("--games", type=int, default=24, help="`compare` games that look for what the kit missed")
    add("--jobs", type=int, default=os.cpu_count())
    add(
        "--verdicts",
        metavar="FILE",
        type=Path,
        help="keep verdicts here, and go on from them; misses are tried again",
    )
    return parser.parse_args()


def sample(mutants, count, seed):
    """A larger sample starts with the smaller one, so a run can be extended."""
    mutants = list(mutants)
    Random(seed).shuffle(mutants)
    return mutants[:count], len(mutants)


def fingerprint(args):
    """A verdict is kept for the same rules and games, so that cases can be added for a miss."""
    files = [*RULES.rglob("*.py"), *RULES.rglob("*.json")]
    content = b"".join(path.read_bytes() for path in sorted(files))
    return sha256(content + f"{args.seed} {args.games}".encode()).hexdigest()[:16]


def judge_all(judge, mutants, jobs):
    waiting, running = list(reversed(mutants)), {}
    while waiting or running:
        if waiting and len(running) < jobs:
            mutant = waiting.pop()
            child, said = judge.start(mutant)
            running[child] = mutant, said
            continue
        mutant, said = running.pop(os.wait()[0])
        yield mutant, judge.verdict(mutant, said)


def report(title, mutants, total, verdicts):
    """Prints the counts, and gives the share that was caught of those that change anything."""
    print(f"\n{title}: {len(mutants)} of {total}")
    for kind in sorted({mutant.kind for mutant in mutants}):
        counts = Counter(verdicts[mutant.name][0] for mutant in mutants if mutant.kind == kind)
        for verdict, count in counts.most_common():
            print(f"{count:>7}  {kind}: {verdict}")
    missed = [mutant.name for mutant in mutants if verdicts[mutant.name][0] == MISSED]
    caught = sum(verdicts[mutant.name][0] in (CAUGHT, BY_BOARD) for mutant in mutants)
    for name in missed:
        print(f"  missed: {name} {verdicts[name][1]}")
    print(f"  caught {caught} of {caught + len(missed)}")
    return caught / (caught + len(missed)) if missed else 1


def main():
    args, verdicts = arguments(), {}
    stamp = fingerprint(args)
    if args.verdicts and args.verdicts.exists():
        rows = map(json.loads, args.verdicts.read_text().splitlines())
        verdicts = {name: verdict for mark, name, *verdict in rows if mark == stamp}
    judge = Judge(args.games, args.seed, boards_only=args.code == 0)
    boards = sample(board_mutants(), args.boards, args.seed)
    code = sample(code_mutants(judge.called) if args.code != 0 else [], args.code, args.seed)
    due = [
        mutant for mutant in code[0] + boards[0] if verdicts.get(mutant.name, [MISSED])[0] == MISSED
    ]
    gc.freeze()  # A child then copies none of the parent's memory to collect it.
    with open(args.verdicts or os.devnull, "a", buffering=1) as kept:
        for mutant, verdict in tqdm(
            judge_all(judge, due, args.jobs), "mutants", len(due), disable=None
        ):
            verdicts[mutant.name] = verdict
            print(json.dumps([stamp, mutant.name, *verdict]), file=kept)
    shares = report("Board faults", *boards, verdicts), report("Code mutants", *code, verdicts)
    return 0 if shares[0] == 1 and shares[1] >= GOAL else 1


tqdm.monitor_interval = 0  # Its thread would be forked.
sys.exit(main())
