"""API keys and their lists of games."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import API_KEY, OTHER_KEY, Service
from harness.api import Api, new_key, ok, people, refused
from signalbox_api import clock
from signalbox_api.model.change import Change
from signalbox_api.model.entries import GameAborted
from signalbox_api.settings import read_settings
from signalbox_api.store.store import Store


def listed(api, api_key=API_KEY, **params):
    return [
        game["id"] for game in ok(api.get("/v1/games", api_key=api_key, params=params))["games"]
    ]


def test_the_list_tells_where_a_user_is_to_act(api):
    ada, bo = new_key(), new_key()
    seats = [{"name": "Ada", "external_id": ada}, {"name": "Bo", "external_id": bo}]
    match = api.create(seats=seats, api_key=API_KEY)
    waiting = api.create(seats=[seats[0], {"open": True}], api_key=API_KEY)
    rival = api.create(seats=seats, api_key=OTHER_KEY)

    assert listed(api, external_id=ada) == [waiting.id, match.id]
    assert listed(api, OTHER_KEY, external_id=ada) == [rival.id]
    assert listed(api, external_id=ada, status="waiting") == [waiting.id]
    assert listed(api, external_id=ada, to_act="true") == [match.id]
    ok(match.act(0))
    assert listed(api, external_id=ada, to_act="true") == []
    assert listed(api, external_id=bo, to_act="true") == [match.id]
    assert listed(api, external_id=bo, to_act="true", status="finished") == []
    match.play()
    assert listed(api, external_id=bo, to_act="true") == []
    assert listed(api, external_id=bo, status="finished") == [match.id]
    assert match.id in listed(api, status="finished") and match.id not in listed(
        api, status="playing"
    )

    rematch = ok(match.post("/rematch", api_key=API_KEY))["game"]["id"]
    ok(waiting.post("/seats/0/leave", api_key=API_KEY))
    assert match.delete(api_key=API_KEY).status_code == 204
    assert listed(api, external_id=ada) == [rematch]


def test_pages_miss_and_repeat_no_game_while_more_are_made(api):
    user = {"name": "Ada", "external_id": new_key()}
    made = {api.create(seats=[user], api_key=API_KEY).id for _ in range(25)}
    seen, cursor = [], None
    for size in (10, 10, 5):
        params = {"external_id": user["external_id"], "limit": 10, "cursor": cursor}
        page = ok(api.get("/v1/games", api_key=API_KEY, params=params))
        assert len(page["games"]) == size
        seen, cursor = seen + [game["id"] for game in page["games"]], page["next"]
        api.create(seats=[user], api_key=API_KEY)
    assert cursor is None and set(seen) == made


def test_a_list_needs_a_key_and_a_sound_filter(api):
    refused(api.get("/v1/games"), 401, "invalid_api_key")
    refused(api.get("/v1/games", api_key="wrong"), 401, "invalid_api_key")
    for query in (
        "to_act=true",
        "cursor=x",
        "status=over",
        "externalid=1",
        "external_id=",
        "limit=0",
    ):
        refused(api.get(f"/v1/games?{query}", api_key=API_KEY), 422, "invalid_request")


@pytest.mark.slow
def test_a_replaced_key_keeps_its_games_and_receipts(tmp_path):
    body, key = {"ruleset": "london", "seats": people(1)}, new_key()
    closed = {"SIGNALBOX_API_KEYS": "acme:old", "SIGNALBOX_OPEN_CREATE": None}
    with Service(tmp_path, closed, workers=1) as service, Api(service.url) as api:
        for path in ("/v1/games", "/v1/replays"):
            refused(api.post(path, body), 401, "invalid_api_key")
        match = api.create(api_key="old", key=key)
        service.stop()
        service.env["SIGNALBOX_API_KEYS"] = "acme:new,acme:spare"
        service.start()
        refused(api.get("/v1/games", api_key="old"), 401, "invalid_api_key")
        assert listed(api, "new") == listed(api, "spare") == [match.id]
        assert api.create(api_key="new", key=key).tokens == match.tokens
        assert ok(match.act(0))["version"] == 1


def changes(api, after, **params):
    """All pages of the feed."""
    games, cursor = [], None
    while True:
        query = params | {"updated_after": after, "cursor": cursor}
        page = ok(api.get("/v1/games", api_key=OTHER_KEY, params=query))
        games, cursor = games + page["games"], page["next"]
        if cursor is None:
            return games


def test_changes_come_oldest_first_and_can_be_filtered(api):
    ada = {"name": "Ada", "external_id": new_key()}
    start = api.create(api_key=OTHER_KEY).view()["updated_at"]
    a, b, c = (
        api.create(ruleset, [seat, *people(1)], api_key=OTHER_KEY)
        for ruleset, seat in (("london", ada), ("europe", ada), ("london", {"name": "Bo"}))
    )
    last = ok(a.post("/abort", token=a.host))["updated_at"]

    def ids(**params):
        return [game["id"] for game in changes(api, start, limit=2, **params)]

    assert ids() == [b.id, c.id, a.id] and changes(api, last) == []
    assert ids(ruleset="London") == [c.id, a.id] and ids(status="finished") == [a.id]
    assert ids(external_id=ada["external_id"]) == [b.id, a.id]
    assert listed(api, OTHER_KEY, ruleset="europe", limit=1) == [b.id]
    assert listed(api, OTHER_KEY, ruleset="london", external_id=ada["external_id"]) == [a.id]
    b.delete(token=b.host)
    assert ids() == [c.id, a.id]


def test_a_change_that_is_stored_late_is_not_missed(api, service):
    tables = Store(read_settings({"SIGNALBOX_REDIS_URL": service.redis_url})).tables
    slow = api.create(api_key=OTHER_KEY)
    change = Change(tables.load(slow.id), clock.now())
    change.add(GameAborted())
    quick = api.create(api_key=OTHER_KEY)
    seen = changes(api, slow.view()["updated_at"])
    assert [game["id"] for game in seen] == [quick.id]
    assert tables.commit([change])
    assert [game["id"] for game in changes(api, seen[-1]["updated_at"])] == [slow.id]


def test_catching_up_during_play_ends_with_every_games_last_version(api):
    matches = [api.create(api_key=OTHER_KEY) for _ in range(4)]
    after, versions = "2020-01-01T00:00:00Z", {}
    with ThreadPoolExecutor(4) as pool:
        players = [pool.submit(match.play, 15) for match in matches]
        done = False
        while not done:
            done = all(player.done() for player in players)
            for game in changes(api, after, limit=3):
                versions[game["id"]], after = game["version"], max(after, game["updated_at"])
    assert [versions[match.id] for match in matches] == [15] * 4
