"""Reading a game: now, in the past, at its next change, as events or as a picture."""

import re
from functools import partial

import orjson
from flask import Response

from ... import __version__
from ...games.access import Viewer, identify
from ...games.following import EVENTS_PER_PAGE, Events, catch_up, events_after, table_at
from ...games.views import game_view, picture, revision
from ...model.table import Table
from ...problems import invalid
from ...shapes.events import Event, EventPage, GameMessage
from ...shapes.games import Game
from ..call import Call
from ..fields import without_point
from ..operation import Routes
from ..replies import JSON, PRIVATE, no_content, private, unless_known
from ..schemas import LONGEST_WAIT, EventsQuery, GameQuery, PictureQuery
from ..waiting import EVENT_STREAM, LongPoll, message, stream, wants_stream

route = Routes("Following")

_SVG = "image/svg+xml"


# Some clients list both types on every request, and expect a game as JSON.
_wants_seat_stream = partial(wants_stream, on_a_tie=False)


@route(
    "GET",
    "/v1/games/{game_id}",
    {200: {JSON: Game, EVENT_STREAM: GameMessage}, 204: {}, 304: {}},
    access="anyone",
    query=GameQuery(),
    streams=_wants_seat_stream,
)
def get_game(call: Call, game_id: str) -> Response:
    """Get a game

    As the token's seat sees it or, without one, as everyone does. With `after` and `wait` it
    answers at the next change, or unchanged when the time is up.
    """
    query = call.query
    table, viewer = call.open_game(game_id)
    if _wants_seat_stream(call.environ):
        return _stream_game(call, table)
    after = table.version if query["after"] is None else query["after"]
    if query["wait"] and table.version <= after:
        seconds = min(query["wait"], LONGEST_WAIT)
        return LongPoll(call, game_id, after, seconds, partial(_show_after_wait, call))
    if query["version"] is not None:
        table = table_at(call.service.tables, table, query["version"])
    return _show(call, table, viewer)


def _stream_game(call: Call, table: Table) -> Response:
    if call.query["version"] is not None:
        raise invalid("/version", "The past does not change: a stream takes no version.")
    caller, legal = call.caller, call.query["legal_actions"] is not False

    def write(table: Table, events: Events) -> bytes:
        game = game_view(table, identify(table, caller), legal)
        return message(table.version, {"game": game, "events": events})

    after = _resume_after(call)
    if after is None:
        after = table.version
    elif table.status == "finished" and after >= table.version:
        return no_content()
    shown, events = catch_up(call.service.tables, table, after)
    return stream(call, table.origin.id, shown.version, write, write(shown, events))


def _resume_after(call: Call) -> int | None:
    after: int | None = call.query["after"]
    if last_seen := call.environ.get("HTTP_LAST_EVENT_ID"):
        if not re.fullmatch("[0-9]{1,15}", last_seen := without_point(last_seen)):
            raise invalid("/Last-Event-ID", "The header Last-Event-ID must be an event's version.")
        after = int(last_seen)
    return after


def _show_after_wait(call: Call, table: Table) -> Response:
    # The token may have been replaced during the wait.
    return _show(call, table, identify(table, call.caller))


def _show(call: Call, table: Table, viewer: Viewer) -> Response:
    legal = call.query["legal_actions"] is not False
    tag = f"{__version__}-{revision(table)}-{viewer.seat}-{viewer.host:d}{legal:d}"
    return unless_known(tag, JSON, PRIVATE, lambda: orjson.dumps(game_view(table, viewer, legal)))


@route(
    "GET",
    "/v1/games/{game_id}/events",
    {200: {JSON: EventPage, EVENT_STREAM: Event}, 204: {}},
    access="anyone",
    query=EventsQuery(),
    streams=wants_stream,
)
def get_events(call: Call, game_id: str) -> Response:
    """Get or follow a game's events

    With `Accept: text/event-stream` it is a live stream of unnamed messages, each one Event with
    its version as `id`. `Last-Event-ID` overrides `after`. A finished game with nothing newer
    gets 204. In an outage the stream answers 200 with `retry:` and closes.
    """
    table, _ = call.open_game(game_id)
    after = call.query["after"] or 0
    if not wants_stream(call.environ):
        limit = call.query["limit"] or EVENTS_PER_PAGE
        events = events_after(call.service.tables, table, after, limit)
        more = after + limit < table.version
        return private({"events": events, "next": after + limit if more else None})
    after = _resume_after(call) or 0
    if table.status == "finished" and after >= table.version:
        return no_content()
    return stream(call, game_id, after, _write_events)


def _write_events(table: Table, events: Events) -> bytes:
    return b"".join(message(event["version"], event) for event in events)


@route(
    "GET",
    "/v1/games/{game_id}/board.svg",
    {200: {_SVG: str}, 304: {}},
    access="anyone",
    query=PictureQuery(),
)
def get_picture(call: Call, game_id: str) -> Response:
    """Get a picture of a game

    It shows the public view. Where each seat has a sheet, the default is your own, or seat 0's.
    """
    table, viewer = call.open_game(game_id)
    seat = (viewer.seat or 0) if call.query["seat"] is None else call.query["seat"]
    if seat >= len(table.seats):
        raise invalid("/seat", f"Must be a seat from 0 to {len(table.seats) - 1}.")

    headers = [*PRIVATE, ("Content-Security-Policy", "default-src 'none'")]
    tag = f"{__version__}-{table.stamp}-{seat}"
    return unless_known(tag, _SVG, headers, lambda: picture(table, seat).encode())
