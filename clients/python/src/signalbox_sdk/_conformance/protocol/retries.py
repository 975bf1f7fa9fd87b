"""`Idempotency-Key` makes a request safe to repeat."""

from concurrent.futures import ThreadPoolExecutor

from ..expectations import ABSENT, expect, require
from ..games import Games, token_in
from ..replies import Reply
from ..server import new_key
from .fixtures import (
    ADA,
    BEN,
    DRAW,
    NO_SUCH_SECTION,
    OPEN,
    PASS,
    SHORT_GAME,
    expect_version,
    last_turn,
    london,
)


def repeated_move(games: Games) -> None:
    """A repeat changes nothing, is not stale, and gets the game as it stands now."""
    table, key = games.create(london()), new_key()
    table.act(0, PASS, key=key, decision=0).accepted()
    table.act(0, PASS).accepted()
    expect("version", 2, _replayed(table.act(0, PASS, key=key, decision=0)).get("version"))
    expect_version(table, 2)


def repeats_at_once(games: Games) -> None:
    """Four copies of one request that arrive together make one move."""
    table, key = games.create(london()), new_key()
    with ThreadPoolExecutor(4) as pool:
        for reply in pool.map(lambda _: table.act(0, PASS, key=key), range(4)):
            reply.accepted()
    expect_version(table, 1)


def quoted_key(games: Games) -> None:
    """A key is the same with quotes and without."""
    table, key = games.create(london()), new_key()
    table.act(0, PASS, key=f'"{key}"').accepted()
    _replayed(table.act(0, PASS, key=key))


def key_reused(games: Games) -> None:
    """The same key with another body is refused, for a move and for a create."""
    key = new_key()
    table = games.create(london(setup=SHORT_GAME), key)
    games.try_create(london(BEN), key).refused("idempotency_key_reused")
    table.act(0, DRAW, key=key).accepted()
    table.act(0, PASS, key=key).refused("idempotency_key_reused")
    expect_version(table, 1)


def key_belongs_to_one_token(games: Games) -> None:
    """Two seats that happen to choose the same key both move."""
    table, key = games.create(london(ADA, BEN)), new_key()
    for seat in (0, 1):
        table.act(seat, PASS, key=key).accepted()
    expect_version(table, 2)


def refusal_is_not_kept(games: Games) -> None:
    """The key of a refused move is free for the next one."""
    table, key = games.create(london(setup=SHORT_GAME)), new_key()
    table.act(0, NO_SUCH_SECTION, key=key).refused("no_such_section")
    table.act(0, DRAW, key=key).accepted()
    expect_version(table, 1)


def repeated_last_move(games: Games) -> None:
    """A repeat of the move that ended the game succeeds too."""
    table, key = last_turn(games), new_key()
    table.act(0, PASS, key=key).accepted()
    expect("status", "finished", _replayed(table.act(0, PASS, key=key)).get("status"))


def repeated_create(games: Games) -> None:
    """A repeated create gets the same game and tokens, until that game is deleted."""
    body, key = london(ADA, OPEN), new_key()
    table = games.create(body, key)
    again = _replayed(games.try_create(body, key), 201)
    expect("game.id", table.id, again.get("game", "id"))
    _expect_same("tokens", table.created, again)
    table.delete(table.host).accepted(204)
    games.try_create(body, key).refused("game_not_found")


def repeated_join(games: Games) -> None:
    """A repeated join gets the same seat and token, and takes no second seat."""
    table, key = games.create(london(ADA, OPEN, OPEN)), new_key()
    body = {"invite": table.invite, "name": "Cleo"}
    first = table.post("/join", body, key=key).accepted(201)
    again = _replayed(table.post("/join", body, key=key), 201)
    _expect_same("seat", first, again)
    _expect_same("token", first, again)
    expect_version(table, first.need(int, "game", "version"))


def repeated_token_change(games: Games) -> None:
    """A token change can be repeated with the old token, and never gives a later token."""
    table, key = games.create(london()), new_key()
    first = table.post("/seats/0/token", token=table.token(0), key=key).accepted()
    table.post("/seats/0/token", token=token_in(first, "token")).accepted()
    again = _replayed(table.post("/seats/0/token", token=table.token(0), key=key))
    _expect_same("token", first, again)


def short_key_guards_no_token(games: Games) -> None:
    """Where a repeat would hand out a token, a key needs at least 20 characters."""
    games.create(london(), new_key()[:20])
    games.try_create(london(), new_key()[:19]).refused("invalid_request")


def _replayed(reply: Reply, status: int = 200) -> Reply:
    header = reply.accepted(status).headers.get("Idempotency-Replayed", ABSENT)
    expect(f"Idempotency-Replayed in the answer to a repeated {reply.request}", "true", header)
    return reply


def _expect_same(field: str, first: Reply, again: Reply) -> None:
    """Like `expect`, but a failure prints no token."""
    same = first.get(field) is not ABSENT and first.get(field) == again.get(field)
    require(same, f"{field} of the repeat", "the first answer's", "another value, or none")
