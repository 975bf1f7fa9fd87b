"""A game's own stream, which is all that a seat needs."""

import re
from collections.abc import Callable
from typing import Any

from ..expectations import ABSENT, during, expect, require
from ..games import Games, Table
from .fixtures import (
    ADA,
    BEN,
    PASS,
    STREAM,
    europe,
    keep_tickets,
    london,
    messages_in,
    read_stream,
    resign,
)


def game_at_once_and_after_a_change(games: Games) -> None:
    """The stream sends the seat's game at once and after a change, with the version as its id."""
    table = games.create(london(ADA, BEN))
    before = table.view(0).json
    found = _follow(table, table.token(0), 2, lambda: table.act(1, PASS).accepted())
    event = {"version": 1, "type": "action", "seat": 1}
    expected = [_message(0, before, []), _message(1, table.view(0).json, [event])]
    expect("messages", expected, found)


def spectator(games: Games) -> None:
    """Without a token the stream has the public view."""
    table = games.create(europe())
    found = read_stream(table, "", 1)
    expect("messages", [{"data": {"game": {"you": None}}}], found)
    expect("the game", table.view().json, found[0]["data"]["game"], exactly=True)


def resumes(games: Games) -> None:
    """With Last-Event-ID, the first message has the events that were missed."""
    table = games.create(london())
    for _ in range(3):
        table.act(0, PASS).accepted()
    found = read_stream(table, "", 1, table.token(0), {"Last-Event-ID": "1"})
    expect("messages", [_message(3, {"version": 3}, [{"version": 2}, {"version": 3}])], found)


def plain_for_any_reader(games: Games) -> None:
    """A stream is ASCII, whatever the names, and no blank line ends a message without data."""
    table = games.create(london({"name": "Zoë\u2028李"}))
    content = table.get(headers=STREAM, until=_has_message).accepted().content
    require(content.isascii(), "the stream", "ASCII alone", content.decode("utf-8", "replace"))
    for block in re.split(r"\n\n", re.sub(r"\r\n?", "\n", content.decode()))[:-1]:
        require(re.search("^data:", block, re.MULTILINE), "a message", "data", block)


def ends_with_the_game(games: Games) -> None:
    """The stream closes after a finished game's last message, and then answers 204."""
    table = games.create(london())
    found = _follow(table, table.token(0), None, lambda: resign(table, 0))
    expected = [_message(1, {"status": "finished"}, [{"type": "seat_forfeited"}])]
    expect("the last message", expected, found[1:])
    headers = STREAM | {"Last-Event-ID": "1"}
    table.get("", table.token(0), headers=headers, until=lambda content: True).accepted(204)


def ends_when_its_token_is_revoked(games: Games) -> None:
    """A stream shows nothing more to a token that was replaced, and closes."""
    table = games.create(london())
    token = table.token(0)
    found = _follow(
        table, token, None, lambda: table.post("/seats/0/token", token=token).accepted()
    )
    expect("messages", [{"id": "0"}], found)
    table.get("", token, headers=STREAM, until=_has_message).refused("invalid_token")


def private_effects(games: Games) -> None:
    """The card that a seat draws blind is in its own events and stream, and in nobody else's."""
    table = games.create(europe(setup={"train_cards": ["black"] * 10 + ["blue"] * 5 + ["red"]}))
    keep_tickets(table)
    table.act(0, {"type": "draw_card"}).accepted()
    drawn = [{"type": "card_drawn", "card": "red"}]
    for viewer, token in (("seat 0", table.token(0)), ("seat 1", table.token(1)), ("anyone", None)):
        with during(f"reading the event as {viewer}"):
            event = table.get("/events?after=2", token).accepted().need(dict, "events", 0)
            effects = event.get("private_effects", ABSENT)
            if viewer == "seat 0":
                expect("private_effects", drawn, effects)
            else:
                require(effects in ([], ABSENT), "private_effects", "none", effects)
            found = read_stream(table, "", 1, token, {"Last-Event-ID": "2"})
            expect("messages", [{"data": {"events": [event]}}], found)
            expect("the stream's event", event, found[0]["data"]["events"][0], exactly=True)


def minimal_reply(games: Games) -> None:
    """With `Prefer: return=minimal` a move answers 204, and a refusal as ever."""
    table, prefer = games.create(london()), {"Prefer": "return=minimal"}
    body = {"action": PASS, "decision": 0}
    table.post("/actions", body, table.token(0), headers=prefer).accepted(204)
    table.post("/actions", body, table.token(0), headers=prefer).refused("stale_decision")


def _has_message(content: bytes) -> bool:
    return bool(messages_in(content))


def _message(version: int, game: object, events: list[dict[str, Any]]) -> dict[str, Any]:
    return {"id": str(version), "event": "message", "data": {"game": game, "events": events}}


def _follow(
    table: Table, token: str | None, count: int | None, change: Callable[[], object]
) -> list[dict[str, Any]]:
    """That many messages, or all. The change is made once the first has come."""
    pending = [change]

    def enough(content: bytes) -> bool:
        found = len(messages_in(content))
        if found and pending:
            pending.pop()()
        return count is not None and found >= count

    reply = table.get("", token, headers=STREAM, until=enough).accepted()
    expect("Content-Type", "text/event-stream", reply.media_type)
    return messages_in(reply.content)
