"""Replaces a damaged snapshot with a replay of the game's log."""

from .. import logs
from ..model.log import replay
from ..model.origin import Origin
from ..model.table import Table
from ..pacing import paced
from . import codec, game_log, keys, log_codec
from .client import Client
from .saving import plan_for, plan_snapshot


def rebuild(client: Client, origin: Origin, stamp: str) -> Table | None:
    """None if another write came first."""
    key = keys.log(origin.id)
    try:
        log = log_codec.decode_log(origin, client.call(key, "LRANGE", key, 0, -1))
        table = replay(origin, paced(log))
    except codec.DAMAGE as error:
        raise game_log.damaged(origin.id, error) from None
    table.stamp = stamp
    plan = plan_for(table)
    plan_snapshot(plan, table)
    if not plan.commit(client):
        return None
    logs.write("warning", "Rebuilt a damaged snapshot from its log", game_id=origin.id)
    return table
