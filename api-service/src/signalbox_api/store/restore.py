"""Adds the games of a backup to a store. Jobs and indexes follow from the games."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from .. import clock, logs
from ..model.table import Table
from ..problems import Problem
from . import codec, deletions, keys, links, listing, outbox
from .backup_file import BadBackup, Line, read_lines
from .client import Client
from .migration import complete_webhook, migrate, open_game
from .outbox import Delivery
from .plan import Plan
from .receipts import plan_create_receipt
from .saving import plan_game


class Fate(Enum):
    """What became of a game of the backup."""

    RESTORED = auto()
    ALREADY_THERE = auto()
    DELETED_SINCE = auto()  # or someone was erased from it
    UNSUPPORTED = auto()


def restore_backup(client: Client, path: Path, only: str | None = None) -> Counter[Fate]:
    """Safe to kill and to repeat. With `only`, that one game comes back even if it was deleted."""
    webhooks = _check(path, only)
    migrate(client)
    fates, notes = Counter[Fate](), []
    for line in read_lines(path):
        if only and line.get("id") != only:
            continue
        if line["kind"] == "game":
            fates[_add_game(client, line, webhooks.pop(line["id"], []), bool(only))] += 1
        elif line["kind"] == "mark":
            plan_create_receipt(plan := Plan(), line["id"], line["receipt"])
            plan.commit(client)
        elif line["kind"] == "links":
            links.plan_write(plan := Plan(), line["id"], line["what"])
            plan.commit(client)
        elif line["kind"] == "deletions" and not only:
            notes.append((line["id"], line["what"]))
    for game_id, deliveries in webhooks.items():  # of games that had gone before the backup
        if not only and not deletions.noted(client, game_id):
            _plan_webhooks(plan := Plan(), game_id, deliveries, None)
            plan.commit(client)
    for game_id, what in notes:
        _add_deletion(client, game_id, what)
    return fates


def _check(path: Path, only: str | None) -> dict[str, list[Delivery]]:
    """Reads the whole file. Returns its webhooks, by game."""
    webhooks, found = defaultdict(list), not only
    try:
        for line in read_lines(path):
            found = found or (line["kind"], line.get("id")) == ("game", only)
            if line["kind"] == "webhook":
                delivery = Delivery.decode(line["job"])
                webhooks[delivery.game_id].append(delivery)
    except BadBackup as fault:
        raise BadBackup(f"{fault} Nothing was restored.") from None
    if not found:
        raise BadBackup(f"{path} holds no game with the id {only!r}. Nothing was restored.")
    return webhooks


def _add_game(client: Client, line: Line, webhooks: list[Delivery], on_purpose: bool) -> Fate:
    """In one write, with its webhooks."""
    game_id, fields, log, table = line["id"], line["game"], line["log"], None
    try:
        stored = {k.encode(): v.encode() for k, v in zip(fields[::2], fields[1::2], strict=True)}
        table, texts = open_game(stored, [text.encode() for text in log])
        log = [text.decode() for text in texts]
    except codec.DAMAGE:
        logs.write("warning", "This game is damaged, and is taken as it is", game_id=game_id)
    except Problem as problem:
        logs.write("error", "A game is not restored", game_id=game_id, cause=problem.detail)
        return Fate.UNSUPPORTED
    plan, notes = Plan(), keys.deletions(keys.bucket_of(game_id))
    erasures, noted = table.erasures if table else 0, deletions.noted(client, game_id)
    if deletions.outdates(noted, erasures):
        if not on_purpose:
            return Fate.DELETED_SINCE
        plan.write("HDEL", notes, game_id)
        webhooks = []
    plan.require(notes, game_id, noted or "")
    if erasures:
        plan.write("HSET", notes, game_id, str(erasures))
    _plan_webhooks(plan, game_id, webhooks, table)
    for key in keys.of_game(game_id):
        plan.write("DEL", key)
    plan.write_all("RPUSH", keys.log(game_id), log)
    plan.write_all("HSET", keys.receipts(game_id), line["receipts"])
    if table:
        table.restored_at = now = clock.now()
        # Nothing tells since when the players have been kept from it, so none of the time counts.
        if table.deadline is not None and table.changed_at < now:
            table.outages = ((table.changed_at, now),)
        _plan_lookup_key(client, plan, table)
        plan_game(plan, table)
    else:
        plan.write("HSET", keys.game(game_id), *fields)
    return Fate.RESTORED if plan.commit(client) else Fate.ALREADY_THERE


def _plan_lookup_key(client: Client, plan: Plan, table: Table) -> None:
    """A game that has taken the key in the meantime keeps it."""
    origin = table.origin
    if origin.owner and origin.lookup_key:
        holder = listing.Listing(client, origin.owner).look_up(origin.lookup_key)
        if holder is None:
            plan.require_absent(listing.lookup_index(origin.owner, origin.lookup_key))
        elif holder != origin.id:
            logs.write("warning", "Another game has this one's lookup_key now", game_id=origin.id)
            table.origin = replace(origin, lookup_key=None)


def _plan_webhooks(plan: Plan, game_id: str, webhooks: list[Delivery], table: Table | None) -> None:
    plan.require(keys.game(game_id), "stamp", "")  # A game that is there has its own.
    for delivery in webhooks:
        with suppress(*codec.DAMAGE):
            delivery = complete_webhook(delivery, table)
        outbox.plan_keep(plan, delivery)


def _add_deletion(client: Client, game_id: str, what: str) -> None:
    """So that an older backup, restored after this one, leaves the game out too."""
    noted = deletions.noted(client, game_id)
    if noted != deletions.DELETED and deletions.outdates(what, int(noted or 0)):
        plan, notes = Plan(), keys.deletions(keys.bucket_of(game_id))
        plan.require(keys.game(game_id), "stamp", "")
        plan.require(notes, game_id, noted or "")
        plan.write("HSET", notes, game_id, what)
        plan.commit(client)
