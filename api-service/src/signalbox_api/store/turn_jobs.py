"""What a write to a game does to the queues. A game has one job at most, named by its id."""

from .. import clock
from ..model.table import Table
from . import keys
from .plan import Plan
from .queues import LEASE_MS, Kind, Queue, plan_add, plan_drop, plan_release, plan_tidy

# By whether a person plays, and whether all the bots that are to act are quick.
_BOT_KINDS = {
    (True, True): Kind.AWAITED_BOTS,
    (True, False): Kind.AWAITED_SLOW_BOTS,
    (False, True): Kind.UNATTENDED_BOTS,
    (False, False): Kind.UNATTENDED_SLOW_BOTS,
}
KINDS = (Kind.DEADLINES, Kind.TURN_RETRIES, *_BOT_KINDS.values())


def plan_update(plan: Plan, before: Table | None, table: Table) -> None:
    """Without `before`, any queue may have an entry that is out of date."""
    origin, (kind, due) = table.origin, _job(table)
    earlier = KINDS if before is None else [old for old in _job(before)[:1] if old]
    if not (kind or earlier):
        return
    bucket, owner = keys.bucket_of(origin.id), origin.owner or ""
    for old in earlier:
        if old != kind:
            plan_drop(plan, Queue(bucket, old, owner), origin.id)
    if earlier:
        plan_release(plan, bucket, origin.id)
    if kind:
        plan_add(plan, Queue(bucket, kind, owner), origin.id, due)
    if before is None:
        plan.write("ZADD", keys.expiry(bucket), str(table.changed_at), origin.id)


def plan_removal(plan: Plan, game_id: str, table: Table | None = None) -> None:
    """Without the table its job stays, until it is due and finds no game."""
    bucket = keys.bucket_of(game_id)
    plan.write("ZREM", keys.expiry(bucket), game_id)
    plan_release(plan, bucket, game_id)
    if table:
        for kind in KINDS:
            queue = Queue(bucket, kind, table.origin.owner or "")
            plan_drop(plan, queue, game_id)
            plan_tidy(plan, queue)


def plan_set_aside(plan: Plan, queue: Queue, game_id: str) -> None:
    """Take a job that failed out of the way of the others, for a moment."""
    plan_drop(plan, queue, game_id)
    plan_release(plan, queue.bucket, game_id)
    plan_add(plan, queue._replace(kind=Kind.TURN_RETRIES), game_id, clock.now() + LEASE_MS)


def _job(table: Table) -> tuple[Kind | None, int]:
    """Its kind and its place in the queue."""
    if bots := [bot for seat in table.to_act if (bot := table.seats[seat].bot)]:
        awaited = not all(seat.bot for seat in table.seats)
        quick = set(bots).issubset(table.origin.rules.quick_bots)
        return _BOT_KINDS[awaited, quick], min(table.changed_at, clock.now())
    return (None, 0) if table.due_at is None else (Kind.DEADLINES, table.due_at)
