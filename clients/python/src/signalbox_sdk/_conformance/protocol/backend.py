"""What a backend keeps on its games, and how it catches up with them."""

import secrets
from urllib.parse import quote

from ..expectations import ABSENT, expect
from ..games import Games
from .fixtures import (
    ADA,
    BEN,
    PASS,
    europe,
    last_event,
    listed,
    london,
    need_api_key,
    new_user,
    resign,
)

_METADATA = {"league": "spring", "table": "Zoë's"}


def metadata(games: Games) -> None:
    """Metadata has at most 20 strings, shows to the host alone, and is kept by a rematch."""
    table = games.create(london(ADA, BEN, metadata=_METADATA))
    for seat in (0, None):
        expect("metadata without the host's token", ABSENT, table.view(seat).get("metadata"))
    resign(table, 0)
    for game in (table, games.rematch(table, table.token(0))):
        shown = game.get(token=table.host).accepted().get("metadata")
        expect("metadata", _METADATA, shown, exactly=True)
    games.try_create(london(metadata={str(n): "x" for n in range(21)})).refused("invalid_request")


def no_rematch(games: Games) -> None:
    """A game that was created with `rematch: false` has none."""
    table = games.create(london(rematch=False))
    resign(table, 0)
    table.post("/rematch", token=table.token(0)).refused("forbidden")


def updated_at(games: Games) -> None:
    """`updated_at` is the time of a game's last event, or of its creation."""
    table = games.create(london())
    game = table.view()
    expect("game", {"updated_at": game.need(str, "created_at"), "rematch_of": None}, game.json)
    updated = table.act(0, PASS).accepted().need(str, "updated_at")
    expect("the last event", {"at": updated}, last_event(table))


def catching_up(games: Games) -> None:
    """`updated_after` pages through the games that have changed since, oldest change first."""
    need_api_key(games)
    user = new_user()
    idle, first, second = (games.create(london(ADA | user)) for _ in range(3))
    since = quote(second.view().need(str, "updated_at"), errors="replace")
    for table in (second, first):
        idle.get("?after=0&wait=0.05").accepted()  # So that no two changes share a moment.
        table.act(0, PASS).accepted()
    query = f"external_id={user['external_id']}&updated_after={since}&limit=1"
    # The game that changed at that very moment may be listed or not.
    changed = [game for game in listed(games, query) if game != idle.id]
    expect("the changed games", [second.id, first.id], changed)
    late = f"external_id={user['external_id']}&updated_after=2999-01-01T00:00:00Z"
    expect("the games changed after 2999", [], listed(games, late))


def list_by_ruleset(games: Games) -> None:
    """`ruleset` filters the list, whose entries have their metadata."""
    need_api_key(games)
    user = new_user()
    games.create(london(ADA | user))
    table = games.create(europe(ADA | user, BEN, metadata=_METADATA))
    path = f"/v1/games?external_id={user['external_id']}&ruleset=europe"
    reply = games.server.send("GET", path, headers=games.server.key_header).accepted()
    expect("games", [{"id": table.id, "metadata": _METADATA}], reply.get("games"))


def lookup_key(games: Games) -> None:
    """A `lookup_key` names one game of the API key for as long as that lasts, and finds it."""
    need_api_key(games)
    key = f"conformance-{secrets.token_hex(8)}"
    table = games.create(london(lookup_key=key))
    again = games.try_create(europe(lookup_key=key)).refused("already_exists")
    expect("params", {"game_id": table.id}, again.get("params"))
    games.create(london())
    expect("the games with that key", [table.id], listed(games, f"lookup_key={key}"))
    table.delete(table.host).accepted(204)
    games.create(london(lookup_key=key))
