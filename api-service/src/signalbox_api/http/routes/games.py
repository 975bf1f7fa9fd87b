"""Creating, playing, listing and deleting games."""

from flask import Response

from ...games import creating, playing
from ...games.access import Viewer, recognise
from ...games.following import load_listed
from ...games.thinking import STAND_IN
from ...games.views import game_view, summary
from ...store.listing import find_page
from ..call import Call
from ..operation import Routes
from ..replies import minimal, no_content, private
from ..schemas import ActRequest, CreateGame, HintQuery, ListQuery

route = Routes("Games")

TURN_ERRORS = ("game_not_started", "game_over", "not_your_turn")
RECORD_ERRORS = ("game_over", "not_your_turn", "unsupported_rules_version", "rules")
_HOST = Viewer(host=True)


@route(
    "POST",
    "/v1/games",
    {201: "CreatedGame"},
    access="creator",
    body=CreateGame(),
    idempotent="secret key",
    errors=("game_not_found", *RECORD_ERRORS),
)
def create_game(call: Call) -> Response:
    """Create a game

    The reply holds the only copy of its tokens. `game` is the host's view.
    """
    owner = call.key_to_create()
    receipt = call.receipt(call.key_credential, guards_token=True)
    table, tokens, replayed = creating.create(call.service.tables, call.body, owner, receipt)
    location = ("Location", f"/v1/games/{table.origin.id}")
    return private({"game": game_view(table, _HOST), "tokens": tokens}, 201, replayed, location)


@route("GET", "/v1/games", {200: "GameList"}, access="key", query=ListQuery())
def list_games(call: Call) -> Response:
    """List an API key's games

    Newest first. With `external_id` and `to_act=true`: where it is that user's turn.
    """
    owner, query = call.require_key(), call.query
    if query["to_act"] and query["status"] not in (None, "playing"):
        return private({"games": [], "next": None})
    subset = "to_act" if query["to_act"] else query["status"] or "all"
    page = (query["cursor"], query["limit"] or 50)
    ids, cursor = find_page(call.service.store.client, owner, query["external_id"], subset, *page)
    games = [summary(table, _HOST) for table in load_listed(call.service.tables, ids)]
    return private({"games": games, "next": cursor})


@route(
    "POST",
    "/v1/games/{game_id}/actions",
    {200: "Game", 204: {}},
    access="seat",
    body=ActRequest(),
    idempotent="key",
    errors=("stale_decision", *TURN_ERRORS, "rules"),
)
def act(call: Call, game_id: str) -> Response:
    """Make a move

    With `decision` and an `Idempotency-Key`, the request is safe to repeat until it is answered.
    """
    action, decision = call.body["action"], call.body["decision"]
    table, _, replayed = playing.act(
        call.service.tables, game_id, call.caller, action, decision, call.receipt()
    )
    if call.prefers_minimal:
        return minimal(replayed)
    return private(game_view(table, recognise(table, call.caller)), 200, replayed)


@route(
    "GET",
    "/v1/games/{game_id}/hint",
    {200: "Hint"},
    access="seat",
    query=HintQuery(),
    errors=TURN_ERRORS,
)
def get_hint(call: Call, game_id: str) -> Response:
    """Ask a bot for a hint

    Every legal action, best first, judged from the seat's view alone.
    """
    table, bot = call.service.tables.load(game_id), call.query["bot"] or STAND_IN
    return private({"actions": playing.hint(call.service.thinkers, table, call.caller, bot)})


@route("DELETE", "/v1/games/{game_id}", {204: {}}, access="member")
def delete_game(call: Call, game_id: str) -> Response:
    """Delete a game

    For the host. A repeat gets `game_not_found`.
    """
    creating.delete(call.service.tables, game_id, call.caller)
    return no_content()
