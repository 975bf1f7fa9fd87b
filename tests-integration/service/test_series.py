"""What holds in a game and all its rematches, and tokens that no count can block."""

import pytest

from harness import API_KEY
from harness.api import STREAM, Match, new_key, ok, refused
from signalbox_api.games import series
from signalbox_api.store import keys

ADA, BO = {"name": "Ada"}, {"name": "Bo"}


def offer(match, token=None):
    """By default the host asks, which starts it."""
    rematch = Match(
        match.api, match.created | ok(match.post("/rematch", token=token or match.host))
    )
    rematch.tokens = list(match.tokens)
    return rematch


def ended(match):
    ok(match.post("/abort", token=match.host))
    return match


@pytest.fixture
def games(api):
    """The first game, a rematch that was called off, one that was played, and one that runs."""
    first = ended(api.create(seats=[{"name": f"Ada {new_key()}"}, BO], api_key=API_KEY))
    called_off = ended(offer(first, first.tokens[1]))
    played = ended(offer(first))
    return first, called_off, played, offer(played)


def works(games, token):
    return {game.get(token=token).status_code for game in games} == {200}


def dead(games, token):
    return {game.get(token=token).status_code for game in games} == {401}


@pytest.mark.parametrize("where", range(4))
def test_a_new_token_holds_in_every_game_of_the_series(games, where):
    game, old = games[where], games[0].tokens[0]
    second = ok(game.post("/seats/0/token", {"keep_others": True}, token=old))["token"]
    assert works(games, old) and works(games, second)
    new = ok(game.post("/seats/0/token", token=second))["token"]
    assert works(games, new) and dead(games, old) and dead(games, second)
    assert works(games, game.tokens[1])

    host = ok(game.post("/host/token", token=game.host))["token"]
    assert dead(games, game.host) and all("metadata" in ok(g.get(token=host)) for g in games)


def test_the_hosts_token_is_replaced_by_the_host_or_the_key(api):
    match, key = api.create(seats=2, api_key=API_KEY), new_key()
    refused(match.post("/host/token", token=match.tokens[0]), 403, "forbidden")
    second = ok(match.post("/host/token", token=match.host, key=key))
    assert ok(match.post("/host/token", token=match.host, key=key)) == second
    third = ok(match.post("/host/token", api_key=API_KEY))["token"]
    assert dead([match], match.host) and dead([match], second["token"])
    assert [event["type"] for event in match.events()] == ["host_token_replaced"] * 2
    match.host = third
    ok(offer(ended(match)).post("/abort", token=third))


def test_a_deleted_game_does_not_cut_the_series(games):
    first, _, played, running = games
    name = first.view()["seats"][0]["name"]
    played.delete(token=first.host)
    new = ok(running.post("/seats/0/token", token=first.tokens[0]))["token"]
    assert dead([first, running], first.tokens[0])
    ok(first.post("/seats/0/forget", token=new))
    assert name not in running.get("?version=0").text


def test_a_host_who_takes_a_guests_seat_in_a_lobby_gets_none_of_their_other_games(api):
    first = api.create(seats=[ADA, {"open": True}])
    guest = first.join()["token"]
    running = offer(ended(first))
    taken = ok(running.post("/seats/1/token", token=first.host))["token"]
    assert works([first], guest) and dead([first], taken)


def test_erasure_reaches_every_rematch_that_copied_the_name(games):
    first, *rematches = games
    name = first.view()["seats"][0]["name"]
    ok(first.post("/seats/0/forget", token=first.tokens[0]))
    for game in rematches:
        served = "".join(game.get(path).text for path in ("", "?version=0", "/events", "/record"))
        assert name not in served and "Bo" in served
    assert dead(games, first.tokens[0])
    assert games[-1].view()["outcome"] == {"reason": "forfeit", "ranks": [2, 1]}


def test_erasure_spares_a_stranger_who_took_the_seat_in_a_rematch(api):
    first = api.create(seats=[ADA, {"open": True}])
    first.join("Guest")
    rematch = offer(ended(first), first.tokens[1])
    ok(rematch.post("/seats/1/leave", token=first.tokens[1]))
    offer(first, first.tokens[1])  # The guest comes back, and goes again.
    ok(rematch.post("/seats/1/leave", token=first.tokens[1]))
    rematch.join("Stranger")
    ok(first.post("/seats/1/forget", token=first.tokens[1]))
    names = [event["name"] for event in rematch.events() if "name" in event]
    assert names == ["Former player", "Stranger"] and "Guest" not in rematch.get("?version=0").text
    assert rematch.view(1)["seats"][1]["name"] == "Stranger"


def test_each_played_rematch_of_europe_has_the_next_seat_start(api):
    game = ended(api.create("europe", 3))
    called_off = ended(offer(game, game.tokens[0]))
    assert offer(called_off).view()["options"]["first_seat"] == 1
    for first_seat in (1, 2, 0):
        game = ended(offer(game))
        assert game.view()["options"]["first_seat"] == first_seat


def test_a_player_who_has_used_up_their_events_blocks_no_token_and_no_host(api, service):
    match = api.create(seats=2, api_key=API_KEY)
    token, rename = match.tokens[0], {"name": "Again"}
    second = ok(match.post("/seats/0/token", {"keep_others": True}, token=token))["token"]
    for _ in range(499):
        ok(match.post("/seats/0/rename", rename, token=token))
    problem = refused(match.post("/seats/0/rename", rename, token=token), 409, "too_many_events")
    assert problem["params"] == {"limit": 500}

    headers = STREAM | {"Authorization": f"Bearer {second}"}
    with api.http.stream("GET", match.path, headers=headers, timeout=30) as stream:
        revoked = [second]
        for key in (new_key() for _ in range(3)):
            revoked.append(token)
            token = ok(match.post("/seats/0/token", token=token, key=key))["token"]
            assert ok(match.post("/seats/0/token", token=revoked[-1], key=key))["token"] == token
        assert stream.read().count(b"data:") == 1  # It has ended.
    assert match.view()["version"] == 500

    third = ok(match.post("/seats/0/token", {"keep_others": True}, api_key=API_KEY))["token"]
    ok(match.post("/seats/0/rename", rename, token=match.host))
    service.redis().hset(keys.game(match.id), "snapshot", "damaged")
    assert works([match], token) and works([match], third)
    assert all(dead([match], old) for old in revoked)


@pytest.mark.slow
def test_a_series_is_bounded_and_players_cannot_use_up_the_hosts_part(api):
    game = first = ended(api.create())
    for _ in range(series.LONGEST_FOR_PLAYERS - 1):
        game = ended(offer(game, game.tokens[0]))
    refused(game.post("/rematch", token=game.tokens[0]), 409, "too_many_events")
    last = offer(game)
    ok(first.post("/seats/0/token", token=first.tokens[0]))
    assert dead([first, last], first.tokens[0])
