"""Webhooks that an earlier release queued, and that still wait."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import orjson

from ... import logs
from ...model.seat import Seat
from ...model.table import Table
from .. import codec, keys
from ..outbox import Delivery
from ..session import Session


def old_queue(bucket: str) -> str:
    """A sorted set of whole messages, which 0.1.0 queued, or a restore of 0.2.0."""
    return keys.in_bucket(bucket, "webhooks")


def queued_webhooks(server: Session, bucket: str) -> Iterator[tuple[bytes, Delivery]]:
    """Each member of the old queue, with the message that it is."""
    cursor = None
    while cursor != b"0":
        cursor, found = server.call("ZSCAN", old_queue(bucket), cursor or 0) or (b"0", [])
        for member in found[::2]:
            try:
                yield member, Delivery.decode(member)
            except codec.DAMAGE:
                logs.write("error", "A damaged webhook is left as it is", key=old_queue(bucket))


def complete_webhook(delivery: Delivery, table: Table | None) -> Delivery:
    """With every field that today's receivers are promised. No table means the game has gone."""
    body = orjson.loads(delivery.body)
    kind, data = body["type"], body["data"]

    def seat(number: int) -> Seat:
        return table.seats[number] if table else Seat()

    missing: dict[str, Any] = {"metadata": {}, "rematch_of": table and table.origin.rematch_of}
    if kind == "seat.to_act":
        missing |= {"name": seat(data["seat"]).name, "actions": []}
    for number, shown in enumerate(data.get("seats", ())):
        then = seat(number) if kind == "game.finished" else Seat()
        shown.setdefault("forfeited", then.forfeited)
        shown.setdefault("left", then.left)
    if kind == "game.finished":
        if "outcome" not in data:
            ranks = table and table.outcome and table.outcome.ranks
            data["outcome"] = {"reason": "completed", "ranks": ranks or _ranks(data)}
        if data["outcome"]["reason"] == "aborted":
            data["winners"] = []
    body["data"] = data | {name: value for name, value in missing.items() if name not in data}
    if body == orjson.loads(delivery.body):
        return delivery
    return replace(delivery, body=codec.encode(body))


def _ranks(data: dict[str, Any]) -> list[int]:
    places = [(n not in data["winners"], -seat["score"]) for n, seat in enumerate(data["seats"])]
    return [1 + sum(other < place for other in places) for place in places]
