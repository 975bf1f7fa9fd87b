"""Reads and writes a game's log: a Redis list, with the entry of version N at index N - 1."""

from .. import logs
from ..model.change import Change
from ..model.entries import Entry
from ..model.origin import Origin
from ..model.table import Table
from ..pacing import paced
from ..problems import Problem, game_not_found
from . import codec, keys, log_codec
from .client import Client
from .plan import Plan

_WORTH_PACKING_BYTES = 24_000  # A finished game's log is packed if it is longer.


def read(client: Client, origin: Origin, after: int, until: int) -> list[Entry]:
    """The entries that made the versions after one, up to another."""
    if until <= after:
        return []
    key, start = keys.log(origin.id), after
    stored = client.call(key, "LRANGE", key, start, until - 1)
    if not stored and not client.call(key, "EXISTS", keys.game(origin.id)):
        raise game_not_found()
    if stored and not stored[0]:  # inside a packed block
        start -= start % log_codec.BLOCK
        stored = client.call(key, "LRANGE", key, start, until - 1)
    try:
        if len(stored) != until - start:
            raise ValueError("The log is short.")
        texts = log_codec.unpack(stored)[after - start :]
        return [log_codec.decode_entry(origin, text) for text in paced(texts)]
    except codec.DAMAGE as error:
        raise damaged(origin.id, error) from None


def plan_append(client: Client, plan: Plan, change: Change, texts: list[str]) -> None:
    """Add the change's entries. At the end of a long game, pack the whole log."""
    before, table, key = change.before, change.table, keys.log(change.table.origin.id)
    if table.outcome and before and not before.outcome and before.version > log_codec.BLOCK:
        earlier = [text.decode(errors="replace") for text in client.call(key, "LRANGE", key, 0, -1)]
        if _worth_packing(table, earlier + texts):
            plan_replace(plan, table, earlier + texts)
            return
    plan.write_all("RPUSH", key, texts)


def plan_replace(plan: Plan, table: Table, texts: list[str]) -> None:
    key = keys.log(table.origin.id)
    plan.write("DEL", key)
    plan.write_all("RPUSH", key, log_codec.pack(texts) if _worth_packing(table, texts) else texts)


def _worth_packing(table: Table, texts: list[str]) -> bool:
    whole = table.outcome is not None and len(texts) == table.version
    return whole and sum(map(len, texts)) > _WORTH_PACKING_BYTES


def damaged(game_id: str, error: Exception) -> Problem:
    logs.failure("A stored game is damaged beyond repair", error, game_id=game_id)
    return Problem("game_damaged", "This game's stored data is damaged. Restore it from a backup.")
