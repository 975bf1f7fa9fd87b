"""The job process. Any number of them can share one Redis."""

import os
import signal
from functools import partial

import gevent
from gevent.event import Event

from .. import logs
from ..games.thinking import Thinkers
from ..settings import Settings
from ..store.keys import JOBS_CHANNEL
from ..store.queues import TURN_QUEUES, WEBHOOK_QUEUES
from ..store.subscriber import Subscriber
from . import webhooks
from .lane import Lane
from .turns import play_turn

_TURN_LEASE_MS = 3000
_WEBHOOK_LEASE_MS = 1000 * (webhooks.TIME_LIMIT_SECONDS + 2)


def run_jobs(settings: Settings) -> None:
    """Returns after SIGTERM or SIGINT."""
    store = settings.open_store()
    thinkers = Thinkers(min(4, os.cpu_count() or 1))

    def turn(queue: str, game_id: str) -> None:
        play_turn(store.tables, thinkers, game_id)

    deliver = partial(webhooks.deliver, store, settings.webhooks)
    lanes = [
        # Wider than the thinkers' queue, so that slow bots always leave room for deadlines.
        Lane(store.queues, TURN_QUEUES, turn, thinkers.capacity + 16, _TURN_LEASE_MS),
        Lane(store.queues, WEBHOOK_QUEUES, deliver, 64, _WEBHOOK_LEASE_MS),
    ]

    def heard(channel: str, message: bytes | None) -> None:
        for lane in lanes:
            if message is None:
                lane.sweep_soon()
            else:
                due, queue = message.decode().split()
                lane.expect(queue, int(due))

    Subscriber(store.client, heard).subscribe(JOBS_CHANNEL)
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(number, stop.set)
    loops = [gevent.spawn(lane.run) for lane in lanes]
    logs.write("info", "Running background jobs", pid=os.getpid())
    for loop in loops:
        loop.link(lambda _: stop.set())
    stop.wait()
    failed = any(loop.dead for loop in loops)
    gevent.killall(loops)
    for lane in lanes:
        lane.finish(1)
    if failed:
        raise SystemExit("signalbox-api: the job runner failed.")
