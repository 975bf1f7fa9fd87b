"""A game's events, as pages and as a stream."""

from datetime import datetime, timedelta

from ..expectations import expect, require
from ..games import Games
from .fixtures import (
    ADA,
    BEN,
    DRAW,
    NO_SUCH_SECTION,
    PASS,
    SHORT_GAME,
    STREAM,
    last_turn,
    london,
    read_stream,
)


def one_event_for_each_action(games: Games) -> None:
    """Creation and refusals make no event, and each action makes one, with the next version."""
    table = games.create(london(ADA, BEN, setup=SHORT_GAME))
    table.act(1, PASS).accepted()
    table.act(0, NO_SUCH_SECTION).refused("no_such_section")
    table.act(0, DRAW).accepted()
    expected = [
        {"version": 1, "type": "action", "seat": 1, "action": PASS},
        {"version": 2, "type": "action", "seat": 0, "action": DRAW},
    ]
    page = table.get("/events").accepted()
    expect("events", expected, page.get("events"))
    at = page.need(str, "events", 0, "at")
    require(_is_utc(at), "events[0].at", "an RFC 3339 time in UTC", at)
    expect("events after 1", expected[1:], table.get("/events?after=1").accepted().get("events"))
    expect("events after 2", [], table.get("/events?after=2").accepted().get("events"))


def stream_resumes(games: Games) -> None:
    """A stream sends unnamed messages with versions as ids, and Last-Event-ID overrides `after`."""
    table = games.create(london())
    for _ in range(3):
        table.act(0, PASS).accepted()
    expected = [{"id": str(n), "event": "message", "data": {"version": n}} for n in (2, 3)]
    expect(
        "messages", expected, read_stream(table, "/events?after=0", 2, None, {"Last-Event-ID": "1"})
    )


def finished_stream(games: Games) -> None:
    """A finished game with nothing newer answers 204, which stops a browser reconnecting."""
    table = last_turn(games)
    version = table.act(0, PASS).accepted().need(int, "version")
    headers = STREAM | {"Last-Event-ID": str(version)}
    table.get("/events", headers=headers, until=lambda content: True).accepted(204)


def _is_utc(time: str) -> bool:
    try:
        return datetime.fromisoformat(time.upper()).utcoffset() == timedelta(0)
    except ValueError:
        return False
