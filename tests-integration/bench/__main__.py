import argparse
import tempfile
from pathlib import Path

from . import full_table, lists, memory, migration, moves, noisy, progress, timers, traffic, waiters

BENCHMARKS = {
    "table": full_table.against_the_floor,
    "boardgame.io": full_table.against_boardgame_io,
    "moves": moves.against_the_floor,
    "progress": progress.against_a_plain_move,
    "hard": progress.the_hardest_network,
    "late": moves.late_against_early,
    "replay": moves.replay_against_moves,
    "stored": moves.many_against_few,
    "lists": lists.long_requests,
    "changes": lists.changes_of_a_user,
    "migration": migration.many_games,
    "memory": memory.finished_games,
    "timers": timers.lateness,
    "noisy": noisy.a_quiet_key_among_noisy_callers,
    "traffic": traffic.bytes_for_a_seat,
    "waiters": waiters.waiting_clients,
}

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("--only", choices=BENCHMARKS, nargs="+", default=list(BENCHMARKS))
for name in parser.parse_args().only:
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Path(folder))
