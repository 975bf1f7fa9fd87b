"""How long after its deadline a turn is finished, with many games running out of time."""

import time
from datetime import datetime
from itertools import pairwise
from statistics import median

from harness.api import Api

from .rig import signalbox

GAMES = 100
SECONDS = 8


def lateness(folder):
    with signalbox(folder) as (service, _), Api(f"http://127.0.0.1:{service.port}") as api:
        matches = [api.create(turn_seconds=1) for _ in range(GAMES)]
        time.sleep(SECONDS)
        logs = [[datetime.fromisoformat(e["at"]) for e in match.events()] for match in matches]
    late = [1000 * (b - a).total_seconds() - 1000 for log in logs for a, b in pairwise(log)]
    print(
        f"{len(late)} deadlines, {GAMES} a second: median {median(late):.0f} ms late,"
        f" at most {max(late):.0f} ms"
    )
