"""The job process. Any number of them can share one Redis."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import gevent
from gevent.event import Event

from .. import logs
from ..bots.thinkers import Thinkers
from ..problems import Problem
from ..settings import Settings
from ..store import turn_jobs
from ..store.keys import JOBS_CHANNEL
from ..store.plan import SWEEP_MS, Plan
from ..store.queues import LEASE_MS, Kind, Queue
from ..store.rewriting import keep_rewriting
from ..store.store import Store
from ..store.subscriber import Subscriber
from .expiry import keep_expiring
from .lane import Lane
from .turns import play_turn
from .webhooks import MOST_AT_ONCE, Courier

_RENEW_SECONDS = LEASE_MS / 4000


def run_jobs(settings: Settings) -> None:
    """Returns after SIGTERM or SIGINT."""
    store = Store(settings)
    store.startup.run()
    lanes = _lanes(store, settings)
    missed = Event()

    def heard(channel: str, message: bytes | None) -> None:
        if message is None:
            missed.set()
            return
        due, key = message.decode().split()
        if queue := Queue.from_key(key):
            lanes[queue.kind].expect(queue, int(due))

    Subscriber(store.client, heard).subscribe(JOBS_CHANNEL)
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(number, stop.set)
    loops = [gevent.spawn(lane.run) for lane in lanes.values()]
    loops += gevent.spawn(_keep_sweeping, store, lanes, missed), gevent.spawn(_keep_leases, lanes)
    loops.append(gevent.spawn(keep_rewriting, store.client))
    if settings.game_ttl is not None:
        loops.append(gevent.spawn(keep_expiring, store, settings.game_ttl))
    logs.write("info", "Running background jobs", pid=os.getpid())
    for loop in loops:
        loop.link(lambda _: stop.set())
    stop.wait()
    failed = any(loop.dead for loop in loops)
    gevent.killall(loops)
    gevent.joinall([gevent.spawn(lane.finish, 1) for lane in lanes.values()])
    if failed:
        raise SystemExit("signalbox-api: the job runner failed.")


def _lanes(store: Store, settings: Settings) -> dict[Kind, Lane]:
    """Quick jobs take turns on this process, so a lane's width is also its share of the CPU."""
    cores = min(4, os.cpu_count() or 1)
    # Two pools, so that a person's bot never waits for one that nobody waits for.
    awaited, unattended = Thinkers(cores, niceness=0), Thinkers(cores, niceness=15)
    courier = Courier(store, settings.webhooks)

    def games(work: Callable[[str], None], width: int, paused: Callable[[], bool] = bool) -> Lane:
        job = partial(_run_game_job, store, work)
        return Lane(store.queues, job, width, lambda owner: 0 if paused() else width)

    def play(thinkers: Thinkers) -> Callable[[str], None]:
        return partial(play_turn, store.tables, thinkers)

    def queue_again(game_id: str) -> None:
        store.tables.reschedule(store.tables.load(game_id))

    def webhooks(kind: Kind) -> Lane:
        return Lane(store.queues, courier.deliver, MOST_AT_ONCE, partial(courier.share, kind))

    return {
        Kind.DEADLINES: games(play(awaited), 8, paused=store.outages.ongoing),
        Kind.AWAITED_BOTS: games(play(awaited), 8),
        Kind.AWAITED_SLOW_BOTS: games(play(awaited), cores),
        Kind.UNATTENDED_BOTS: games(play(unattended), 2),
        Kind.UNATTENDED_SLOW_BOTS: games(play(unattended), cores),
        Kind.TURN_RETRIES: games(queue_again, 4),
        Kind.NEW_WEBHOOKS: webhooks(Kind.NEW_WEBHOOKS),
        Kind.WEBHOOK_RETRIES: webhooks(Kind.WEBHOOK_RETRIES),
    }


def _run_game_job(store: Store, work: Callable[[str], None], queue: Queue, game_id: str) -> None:
    try:
        work(game_id)
    except Exception as error:
        if isinstance(error, Problem) and error.code == "game_not_found":
            if store.tables.remove(game_id, None):
                store.queues.finish(queue, game_id)
            return
        plan = Plan()
        turn_jobs.plan_set_aside(plan, queue, game_id)
        plan.commit(store.client)
        raise


def _keep_sweeping(store: Store, lanes: dict[Kind, Lane], missed: Event) -> None:
    """Finds the jobs that were not announced, or whose announcement was missed."""
    while True:
        missed.clear()
        try:
            for queue, score in store.queues.in_use().items():
                lanes[queue.kind].expect(queue, score)
        except Problem:
            gevent.sleep(0.25)
        else:
            missed.wait(SWEEP_MS / 1000)


def _keep_leases(lanes: dict[Kind, Lane]) -> None:
    while True:
        gevent.sleep(_RENEW_SECONDS)
        for lane in lanes.values():
            with suppress(Problem):
                lane.renew_leases(older_than=_RENEW_SECONDS)
