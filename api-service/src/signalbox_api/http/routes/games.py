"""Creating, playing, listing and deleting games."""

from flask import Response

from ...games import creating, playing, previewing, takebacks
from ...games.access import Viewer
from ...games.listing import Filter, find_games
from ...games.views import game_view, summary
from ...pacing import paced
from ...shapes.games import CreatedGame, Game, GameList, Hint, Previews
from ..call import Call
from ..operation import Routes
from ..replies import minimal, no_content, private
from ..schemas import ActRequest, CreateGame, HintQuery, ListQuery, PreviewRequest, ProgressQuery
from .changing import change_game, changed_game, command, game_reply

route = Routes("Games")

TURN_ERRORS = ("game_not_started", "game_over", "not_your_turn", "seat_forfeited")
RECORD_ERRORS = ("game_over", "not_your_turn", "unsupported_rules_version", "rules")
_HOST = Viewer(host=True)


@route(
    "POST",
    "/v1/games",
    {201: CreatedGame},
    access="creator",
    body=CreateGame(),
    idempotent="secret key",
    errors=("game_not_found", "already_exists", *RECORD_ERRORS),
)
def create_game(call: Call) -> Response:
    """Create a game

    The reply holds the only copy of its tokens. `game` is the host's view. With an API key the
    game is `managed`, unless the body says otherwise.
    """
    owner = call.key_to_create()
    receipt = call.receipt(call.key_credential, guards_token=True)
    table, tokens, replayed = creating.create(call.service.tables, call.body, owner, receipt)
    location = ("Location", f"/v1/games/{table.origin.id}")
    game = game_view(table, _HOST, now=None if replayed else table.changed_at)
    return private(CreatedGame(game=game, tokens=tokens), 201, replayed, location)


@route("GET", "/v1/games", {200: GameList}, access="key", query=ListQuery())
def list_games(call: Call) -> Response:
    """List an API key's games

    Newest first or, with `updated_after`, in the order of their last changes. With `external_id`
    and `to_act=true`: where it is that user's turn.
    """
    query = dict(call.query)
    cursor, limit = query.pop("cursor"), query.pop("limit") or 50
    tables, cursor = find_games(
        call.service.tables, call.require_key(), Filter(**query), cursor, limit
    )
    return private(GameList(games=[summary(table, _HOST) for table in paced(tables)], next=cursor))


@route(
    "POST",
    "/v1/games/{game_id}/actions",
    {200: Game, 204: {}},
    access="seat",
    body=ActRequest(),
    query=ProgressQuery(),
    idempotent="key",
    errors=("stale_decision", *TURN_ERRORS, "rules"),
)
def act(call: Call, game_id: str) -> Response:
    """Make a move

    With `decision` and an `Idempotency-Key`, the request is safe to repeat until it is answered.
    """
    written = change_game(call, game_id, playing.act, call.body["action"], call.body["decision"])
    return minimal(written.replayed) if call.prefers_minimal else game_reply(call, written)


@command(route, "/seats/{seat}/take_back", "cannot_take_back", "too_many_events")
def take_back(call: Call, game_id: str, seat: int) -> Response:
    """Take back a move

    In a game with `takebacks`, it undoes the seat's last action and what bots did after it. With
    other people at the table, only until something hidden is shown or one of them acts on it. It
    gives no time back. It needs the rights of `leave`.
    """
    return changed_game(call, game_id, takebacks.take_back, seat, call.service.tables)


@route(
    "POST",
    "/v1/games/{game_id}/preview",
    {200: Previews},
    access="seat",
    body=PreviewRequest(),
    errors=("game_not_started",),
)
def preview(call: Call, game_id: str) -> Response:
    """Preview moves

    What each action would be worth or, under `refused`, why it is illegal. A seat that is not to
    act is judged as if its turn had come. It stores nothing, and tells no secret.
    """
    table = call.service.tables.load(game_id)
    return private(Previews(previews=previewing.preview(table, call.caller, call.body["actions"])))


@route(
    "GET",
    "/v1/games/{game_id}/hint",
    {200: Hint},
    access="seat",
    query=HintQuery(),
    errors=(*TURN_ERRORS, "game_not_finished"),
)
def get_hint(call: Call, game_id: str) -> Response:
    """Ask a bot for a hint

    Every legal action, best first, judged from the seat's view alone. With `version`, once the game
    is over: the seat's choices at that moment, even if hints are off.
    """
    tables, bot, version = call.service.tables, call.query["bot"], call.query["version"]
    table = tables.load(game_id)
    ranked = playing.hint(tables, call.service.thinkers, table, call.caller, bot, version)
    return private(Hint(actions=ranked))


@route("DELETE", "/v1/games/{game_id}", {204: {}}, access="member")
def delete_game(call: Call, game_id: str) -> Response:
    """Delete a game

    For the host. A repeat gets `game_not_found`.
    """
    creating.delete(call.service.tables, game_id, call.caller)
    return no_content()
