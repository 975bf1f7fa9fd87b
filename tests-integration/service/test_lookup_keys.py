"""A lookup key names one game of an API key, for as long as that game lasts."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import API_KEY, OTHER_KEY
from harness.api import new_key, ok, people, refused
from signalbox_api.store import keys


def create(api, lookup_key, api_key=API_KEY, key=None, **more):
    body = {"ruleset": "london", "seats": people(1), "lookup_key": lookup_key, **more}
    return api.post("/v1/games", body, api_key=api_key, key=key)


def found(api, lookup_key, api_key=API_KEY, **more):
    page = ok(api.get("/v1/games", api_key=api_key, params={"lookup_key": lookup_key, **more}))
    return [game["id"] for game in page["games"]]


def test_a_second_create_names_the_first_game_until_that_is_deleted(api):
    name = f"día {{7}}/{new_key()}".ljust(255, "x")
    created = ok(create(api, name, rematch=True), 201)
    game_id, token = created["game"]["id"], created["tokens"]["seats"][0]
    assert created["game"]["lookup_key"] == name
    assert "lookup_key" not in ok(api.get(f"/v1/games/{game_id}", token=token))
    ok(api.post(f"/v1/games/{game_id}/seats/0/forget", api_key=API_KEY))
    assert ok(api.post(f"/v1/games/{game_id}/rematch", api_key=API_KEY))["game"]["id"] != game_id

    again = create(api, name, key=new_key(), seats=people(2))
    assert refused(again, 409, "already_exists")["params"] == {"game_id": game_id}
    assert found(api, name) == found(api, name, status="finished") == [game_id]
    assert found(api, name, status="playing") == found(api, name, OTHER_KEY) == []
    ok(create(api, name, OTHER_KEY), 201)

    api.send("DELETE", f"/v1/games/{game_id}", api_key=API_KEY)
    assert found(api, name) == []
    assert [ok(create(api, name), 201)["game"]["id"]] == found(api, name)


def test_of_creates_that_race_one_wins(api):
    for name in (new_key() for _ in range(5)):
        with ThreadPoolExecutor(6) as pool:
            replies = list(pool.map(lambda _, n=name: create(api, n, key=new_key()), range(6)))
        assert sorted(reply.status_code for reply in replies) == [201] + [409] * 5
        assert len(found(api, name)) == 1


def test_the_repeat_of_a_create_is_no_second_create(api, service):
    name, key, redis = new_key(), new_key(), service.redis()
    marks = keys.in_bucket("*", "mark:*")
    earlier = set(redis.scan_iter(marks))
    first = ok(create(api, name, key=key), 201)
    assert ok(create(api, name, key=key), 201) == first
    refused(create(api, new_key(), key=key), 422, "idempotency_key_reused")

    # As if the service had stopped between its two writes.
    assert redis.delete(*set(redis.scan_iter(marks)) - earlier)
    assert ok(create(api, name, key=key), 201) == first


@pytest.mark.parametrize(("name", "api_key"), [("a", None), ("", API_KEY), ("x" * 256, API_KEY)])
def test_a_lookup_key_needs_an_api_key_and_1_to_255_characters(api, name, api_key):
    problem = refused(create(api, name, api_key), 422, "invalid_request")
    assert problem["errors"][0]["pointer"] == "/lookup_key"


@pytest.mark.parametrize("query", ["lookup_key=", "lookup_key=a&external_id=b"])
def test_a_list_never_drops_a_lookup_key_or_the_filter_beside_it(api, query):
    refused(api.get(f"/v1/games?{query}", api_key=API_KEY), 422, "invalid_request")
