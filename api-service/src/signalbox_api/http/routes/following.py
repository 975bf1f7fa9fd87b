"""Reading a game: now, in the past, at its next change, as a stream, as events or as a picture."""

import re
from functools import partial

import orjson
from flask import Response

from ... import __version__
from ...games.access import Viewer, identify
from ...games.following import News, catch_up
from ...games.history import EVENTS_PER_PAGE, events_between, table_at
from ...games.views import game_view, picture, revision
from ...model.events import Event, EventPage, GameMessage
from ...model.table import Table
from ...problems import invalid
from ...shapes.games import Game
from ..call import Call
from ..fields import without_point
from ..game_messages import write_game
from ..operation import Routes
from ..replies import EVENT_STREAM, JSON, PRIVATE, no_content, private, unless_known
from ..schemas import LONGEST_WAIT, EventsQuery, GameQuery, PictureQuery
from ..streams import message, stream, wants_stream
from ..waiting import LongPoll

route = Routes("Following")

_SVG = "image/svg+xml"
# Some clients name both types in every request, and expect a game as JSON.
_wants_game_stream = partial(wants_stream, on_a_tie=False)


@route(
    "GET",
    "/v1/games/{game_id}",
    {200: {JSON: Game, EVENT_STREAM: GameMessage}, 204: {}, 304: {}},
    access="anyone",
    query=GameQuery(),
    streams=_wants_game_stream,
    errors=("forbidden",),
)
def get_game(call: Call, game_id: str) -> Response:
    """Get or follow a game

    As the token's seat sees it or, without one, as everyone does. With `after` and `wait` it
    answers at the next change, or unchanged when the time is up. With `Accept: text/event-stream`
    it sends one GameMessage at once and one after each change, with the version as its `id`. That
    stream ends if its token is revoked, and otherwise behaves as the stream of events does.
    """
    query = call.query
    table, viewer = call.open_game(game_id)
    if _wants_game_stream(call.environ):
        return _stream_game(call, table, viewer)
    after = table.version if query["after"] is None else query["after"]
    if query["wait"] and table.version <= after:
        seconds = min(query["wait"], LONGEST_WAIT)
        return LongPoll(call, table, after, seconds, partial(_show_after_wait, call))
    if query["version"] in (None, table.version):
        return _show(call, table, viewer)
    past = table_at(call.service.tables, table, query["version"])
    return _show(call, past, viewer, past.changed_at)


def _show_after_wait(call: Call, table: Table) -> Response:
    # The token may have been replaced during the wait.
    return _show(call, table, identify(table, call.caller))


def _wanted(call: Call) -> tuple[bool, bool]:
    """Whether the caller wants the legal actions, and the progress."""
    return call.query["legal_actions"] is not False, bool(call.query["progress"])


def _show(call: Call, table: Table, viewer: Viewer, now: int | None = None) -> Response:
    legal, progress = _wanted(call)
    tag = f"{__version__}-{revision(table)}-{viewer.seat}-{viewer.host:d}{legal:d}{progress:d}"
    return unless_known(
        tag, JSON, PRIVATE, lambda: orjson.dumps(game_view(table, viewer, legal, now, progress))
    )


def _stream_game(call: Call, table: Table, viewer: Viewer) -> Response:
    if call.query["version"] is not None:
        raise invalid("/version", "The past does not change: a stream takes no version.")
    after = _resume_after(call)
    if after is None:
        after = table.version
    elif table.status == "finished" and after >= table.version:
        return no_content()
    write = partial(write_game, call.service.tables, *_wanted(call))
    news = catch_up(call.service.tables, table, viewer, after)
    return stream(call, table, news.version, write, write(news))


def _resume_after(call: Call) -> int | None:
    after: int | None = call.query["after"]
    if last_seen := call.environ.get("HTTP_LAST_EVENT_ID"):
        if not re.fullmatch("[0-9]{1,15}", last_seen := without_point(last_seen)):
            raise invalid("/Last-Event-ID", "The header Last-Event-ID must be an event's version.")
        after = int(last_seen)
    return after


@route(
    "GET",
    "/v1/games/{game_id}/events",
    {200: {JSON: EventPage, EVENT_STREAM: Event}, 204: {}},
    access="anyone",
    query=EventsQuery(),
    streams=wants_stream,
    errors=("forbidden",),
)
def get_events(call: Call, game_id: str) -> Response:
    """Get or follow a game's events

    With `Accept: text/event-stream` it is a live stream of unnamed messages, each one Event with
    its version as `id`. `Last-Event-ID` overrides `after`. A finished game with nothing newer
    gets 204. In an outage the stream answers 200 with `retry:` and closes.
    """
    table, viewer = call.open_game(game_id)
    if not wants_stream(call.environ):
        after = call.query["after"] or 0
        until = after + (call.query["limit"] or EVENTS_PER_PAGE)
        events = events_between(call.service.tables, table, viewer.seat, after, until)
        return private(EventPage(events=events, next=until if until < table.version else None))
    after = _resume_after(call) or 0
    if table.status == "finished" and after >= table.version:
        return no_content()
    return stream(call, table, after, _write_events)


def _write_events(news: News) -> bytes:
    return b"".join(message(event["version"], event) for event in news.events)


@route(
    "GET",
    "/v1/games/{game_id}/board.svg",
    {200: {_SVG: str}, 304: {}},
    access="anyone",
    query=PictureQuery(),
    errors=("forbidden",),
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
