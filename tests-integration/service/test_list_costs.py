"""What a list asks of the rules and of Redis. The benchmark `lists` has the times."""

import pytest

from bench.rig import random_record
from harness import API_KEY
from harness.api import Match, new_key, ok
from signalbox_api import pacing
from signalbox_api.games.access import Viewer
from signalbox_api.games.listing import Filter, find_games
from signalbox_api.games.views import summary
from signalbox_api.settings import read_settings
from signalbox_api.store.store import Store
from signalbox_rules.europe import _game


@pytest.fixture
def cold(service):
    """A worker's store, with nothing in its cache."""
    return Store(read_settings({"SIGNALBOX_REDIS_URL": service.redis_url}))


def of_user(user, **more):
    return Filter(**dict.fromkeys(Filter.__slots__) | {"external_id": user} | more)


def test_a_list_scores_no_ended_game_again(api, cold, monkeypatch):
    user, record = new_key(), random_record(0, "europe", 2, {"trains": 10})
    record["seats"][0]["external_id"] = user
    completed = ok(api.post("/v1/games", record, api_key=API_KEY), 201)["game"]
    unfinished = record | {"actions": record["actions"][:-9]}
    match = Match(api, ok(api.post("/v1/games", unfinished, api_key=API_KEY), 201))
    aborted = ok(match.post("/abort", api_key=API_KEY))
    monkeypatch.setattr(_game, "final_scores", None)
    tables, _ = find_games(cold.tables, "acme", of_user(user), None, 10)
    results = [summary(table, Viewer(host=True))["result"] for table in tables]
    assert results == [aborted["result"], completed["result"]]


def test_a_cold_page_lets_others_go_on(api, cold, monkeypatch):
    user, pauses = new_key(), []
    for _ in range(5):
        api.create(seats=[{"name": "Ada", "external_id": user}], api_key=API_KEY)
    monkeypatch.setattr(pacing, "_SLICE_SECONDS", -1)
    monkeypatch.setattr(pacing.time, "sleep", pauses.append)
    tables, _ = find_games(cold.tables, "acme", of_user(user), None, 10)
    assert len(pauses) >= len(tables) == 5


def test_a_page_of_a_users_changes_reads_little_more_than_the_page(api, cold, monkeypatch):
    user, read = new_key(), []
    seats = [{"name": "Ada", "external_id": user}]
    ids = [api.create(seats=seats, api_key=API_KEY).id for _ in range(150)]
    call_each = cold.client.call_each

    def counted(commands):
        replies = call_each(commands)
        read.append(sum(len(reply) // 2 for reply in replies if isinstance(reply, list)))
        return replies

    monkeypatch.setattr(cold.client, "call_each", counted)
    wanted = of_user(user, updated_after=0)
    (first,), cursor = find_games(cold.tables, "acme", wanted, None, 1)
    assert 0 < max(read) <= 2 * 32 + 1  # two from each bucket
    rest, _ = find_games(cold.tables, "acme", wanted, cursor, 1000)
    assert sorted(table.origin.id for table in (first, *rest)) == sorted(ids)
