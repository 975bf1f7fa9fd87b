"""Remembers which games were deleted, or had someone erased, so that no restore undoes it."""

from . import keys
from .client import Client
from .plan import Plan

DELETED = "deleted"


def plan_note(plan: Plan, game_id: str, what: str) -> None:
    """`what` is `DELETED`, or how many erasures the game has had."""
    plan.write("HSET", keys.deletions(keys.bucket_of(game_id)), game_id, what)


def noted(client: Client, game_id: str) -> str | None:
    key = keys.deletions(keys.bucket_of(game_id))
    what = client.call(key, "HGET", key, game_id)
    return what.decode() if what else None


def outdates(what: str | None, erasures: int) -> bool:
    """Whether a copy of the game with so many erasures holds something that has gone since."""
    return what == DELETED or int(what or 0) > erasures
