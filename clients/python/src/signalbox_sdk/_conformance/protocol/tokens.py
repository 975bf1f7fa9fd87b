"""Who may do what: seat tokens, the host's token and the API key."""

import secrets

from ..expectations import during, expect
from ..games import Games, token_in
from .fixtures import ADA, BEN, PASS, expect_version, london, need_api_key, new_user, resign

_MOVE = {"action": PASS}


def move_needs_a_token(games: Games) -> None:
    """A move with no token, a made-up one or another game's is refused."""
    table, other = games.create(london()), games.create(london())
    for label, token in (
        ("no token", None),
        ("a made-up token", secrets.token_urlsafe(32)),
        ("another game's token", other.token(0)),
    ):
        with during(f"moving with {label}"):
            table.post("/actions", _MOVE, token).refused("invalid_token")
    expect_version(table, 0)


def token_names_the_seat(games: Games) -> None:
    """A token moves and sees as its own seat, and without one there is no `you`."""
    table = games.create(london(ADA, BEN))
    expected = {"to_act": [0], "you": {"seat": 1, "legal_actions": []}, "state": {"seat": 1}}
    expect("game", expected, table.act(1, PASS).accepted().json)
    expect("you without a token", None, table.view().get("you"))


def host_is_not_a_seat(games: Games) -> None:
    """The host's token makes no move."""
    table = games.create(london())
    table.post("/actions", _MOVE, table.host).refused("forbidden", "invalid_token")
    expect_version(table, 0)


def seat_is_not_the_host(games: Games) -> None:
    """A seat can neither delete the game nor touch another seat."""
    table = games.create(london(ADA, BEN))
    table.delete(None).refused("invalid_token")
    table.delete(table.token(0)).refused("forbidden")
    table.post("/seats/1/token", token=table.token(0)).refused("forbidden")
    table.post("/seats/1/leave", token=table.token(0)).refused("forbidden")
    expect_version(table, 0)


def replace_token(games: Games) -> None:
    """A seat's new token works, its old one stops, and the change is an event."""
    table = games.create(london())
    token = token_in(table.post("/seats/0/token", token=table.token(0)).accepted(), "token")
    expect_version(table, 1)
    with during("moving with the old token"):
        table.act(0, PASS).refused("invalid_token")
    with during("moving with the new token"):
        table.post("/actions", _MOVE, token).accepted()


def replace_host_token(games: Games) -> None:
    """The host, and no seat, gets a new token for the host, and the old one stops."""
    table = games.create(london())
    table.post("/host/token", token=table.token(0)).refused("forbidden")
    token = games.replace_host_token(table)
    table.post("/abort", token=table.host).refused("invalid_token")
    table.post("/abort", token=token).accepted()


def replacement_reaches_the_rematch(games: Games) -> None:
    """A token that is replaced in a game or in its rematch is replaced in both."""
    for replaced_in in (0, 1):
        table = games.create(london())
        resign(table, 0)
        series = [table, games.rematch(table, table.token(0))]
        with during(f"replacing it in {('the first game', 'the rematch')[replaced_in]}"):
            reply = series[replaced_in].post("/seats/0/token", token=table.token(0)).accepted()
            for game in series:
                game.get(token=table.token(0)).refused("invalid_token")
                game.get(token=token_in(reply, "token")).accepted()


def wrong_api_key(games: Games) -> None:
    """A wrong API key creates nothing, and a list of games always needs a key."""
    wrong = {"X-API-Key": secrets.token_urlsafe(32)}
    games.try_create(london(), headers=wrong).refused("invalid_api_key")
    games.server.send("GET", "/v1/games").refused("invalid_api_key")


def api_key_lists_its_games(games: Games) -> None:
    """A key finds its games by `external_id`, and with `to_act` those that wait for that user."""
    need_api_key(games)
    user = new_user()
    table = games.create(london(ADA | user, BEN))
    table.act(0, PASS).accepted()
    for query, expected in (("", [{"id": table.id}]), ("&to_act=true", [])):
        path = f"/v1/games?external_id={user['external_id']}{query}"
        reply = games.server.send("GET", path, headers=games.server.key_header).accepted()
        expect(f"games of {path}", expected, reply.get("games"))
