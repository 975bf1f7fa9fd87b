import hashlib

import pytest

from harness import API_KEY, OTHER_KEY, Service
from harness.api import PASS, Api, new_key, ok, people, refused
from signalbox_api.store import keys

SOLO = {"ruleset": "london", "seats": people(1)}


def test_a_new_game_has_a_token_for_each_named_seat_only(api):
    seats = [{"name": "Ada", "external_id": "user-17"}, {"bot": "greedy"}, {"open": True}]
    response = api.post("/v1/games", {"ruleset": "london", "seats": seats})
    game, tokens = ok(response, 201).values()
    assert response.headers["Location"] == f"/v1/games/{game['id']}"
    assert [token is not None for token in tokens["seats"]] == [True, False, False]
    assert len({tokens["host"], tokens["seats"][0], tokens["invite"]}) == 3
    assert (game["status"], game["version"], game["to_act"]) == ("waiting", 0, [])
    assert game["state"] is game["you"] is game["result"] is None
    assert game["options"] == {"objectives": False, "powers": False}


def test_external_ids_are_for_the_host_alone(api):
    match = api.create(seats=[{"name": "Ada", "external_id": "user-17"}], api_key=API_KEY)
    assert "user-17" in match.get(token=match.host).text
    assert "user-17" in match.get(api_key=API_KEY).text
    for credentials in ({}, {"token": match.tokens[0]}, {"api_key": OTHER_KEY}):
        assert "user-17" not in match.get(**credentials).text


def test_null_means_the_default(api):
    nulls = dict.fromkeys(["options", "seed", "setup", "actions", "hints", "turn_seconds"])
    seat = {"name": "Ada", "bot": None, "open": None, "external_id": None}
    game = api.create(seats=[seat], **nulls).view()
    assert (game["status"], game["hints"], game["deadline"]) == ("playing", True, None)


def test_a_made_seed_is_hashed_from_the_start_and_shown_at_the_end(api):
    match = api.create()
    first = ok(match.get(token=match.host))["deal"]
    assert (first["fixed"], first["seed"]) == (False, None)
    seed = match.play()["deal"]["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == first["seed_sha256"]


def test_a_given_seed_stays_with_the_host(api):
    match = api.create(seed="our club's seed")
    match.play()
    assert match.view(0)["deal"] == {"fixed": True, "seed_sha256": None, "seed": None}
    assert ok(match.get(token=match.host))["deal"]["seed"] == "our club's seed"
    refused(match.get("/record", token=match.tokens[0]), 403, "forbidden")
    assert ok(match.get("/record", token=match.host))["seed"] == "our club's seed"


@pytest.mark.parametrize(
    ("ruleset", "setup", "fixed"),
    [
        ("london", {"pencils": ["green", "blue", "pink", "purple"]}, False),
        ("europe", {"train_cards": ["red"]}, True),
        ("europe", {"tickets": ["berlin-roma"]}, True),
    ],
)
def test_a_deal_is_fixed_only_if_hidden_cards_are_pinned(api, ruleset, setup, fixed):
    assert api.create(ruleset, 2, setup=setup).view()["deal"]["fixed"] is fixed


def test_a_game_starts_from_its_actions(api):
    match = api.create(seats=2, actions=[{"seat": seat, "action": PASS} for seat in (0, 1, 1)])
    game = match.view(1)
    assert (game["version"], game["you"]["decision"], game["to_act"]) == (3, 2, [0])
    assert [event["seat"] for event in match.events()] == [0, 1, 1]


def test_a_repeated_create_gives_the_same_tokens_and_the_game_as_it_is_now(api):
    key = new_key()
    match = api.create(key=key)
    ok(match.act(0))
    response = api.post("/v1/games", dict(reversed(SOLO.items())), key=f'"{key}"')
    again = ok(response, 201)
    assert response.headers["Idempotency-Replayed"] == "true"
    assert again["tokens"] == match.created["tokens"]
    assert (again["game"]["id"], again["game"]["version"]) == (match.id, 1)
    refused(api.post("/v1/games", SOLO | {"hints": False}, key=key), 422, "idempotency_key_reused")


def test_an_idempotency_key_belongs_to_its_api_key(api):
    key = new_key()
    assert len({api.create(key=key, api_key=k).id for k in (None, API_KEY, OTHER_KEY)}) == 3


def test_a_key_that_guards_tokens_must_be_long(api):
    problem = refused(api.post("/v1/games", SOLO, key="x" * 19), 422, "invalid_request")
    assert "Idempotency-Key" in problem["detail"] and "20" in problem["detail"]


@pytest.fixture
def alone(tmp_path):
    """A service where no other test's game makes keys."""
    with Service(tmp_path, workers=1) as service, Api(service.url) as api:
        yield service, api


def test_a_delete_leaves_only_its_id_and_a_mark_for_a_day(alone):
    service, api = alone
    key, redis = new_key(), service.redis()
    seats = [{"name": "Ada", "external_id": "deleted-user"}]
    before = set(redis.keys("signalbox:{*"))
    match = api.create(seats=seats, key=key, api_key=API_KEY, turn_seconds=600)
    ok(match.act(0, key="one"))
    refused(match.delete(), 401, "invalid_token")
    refused(match.delete(token=match.tokens[0]), 403, "forbidden")
    refused(match.delete(api_key=OTHER_KEY), 403, "forbidden")
    assert match.delete(token=match.host).status_code == 204

    bucket = keys.bucket_of(match.id)
    notes = {keys.deletions(bucket).encode(), keys.rewrite_due(bucket).encode()}
    (mark,) = set(redis.keys("signalbox:{*")) - before - notes
    assert 86_000 < redis.ttl(mark) <= 86_400
    for response in (match.get(), match.act(0), match.delete(token=match.host)):
        refused(response, 404, "game_not_found")
    body = SOLO | {"seats": seats, "turn_seconds": 600, "managed": False}
    repeat = api.post("/v1/games", body, key=key, api_key=API_KEY)
    refused(repeat, 404, "game_not_found")
