"""A restore into a store that has gone on since the backup."""

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, metric, ok, refused
from harness.receiver import Receiver
from harness.redis_servers import RedisServer
from harness.service import run_command
from signalbox_api.store import keys

SEATS = [{"name": "Erased Name", "external_id": "erased-id"}, {"name": "Bo"}]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """Its receiver is away, so that webhooks wait."""
    receiver = Receiver()
    with Service(tmp_path_factory.mktemp("restore"), receiver.settings, 1) as service:
        with Api(service.url) as api:
            yield service, api, receiver


@pytest.fixture
def command(running, tmp_path):
    def run(name, *flags, file="backup", url=running[0].redis_url):
        done = run_command(name, tmp_path / file, *flags, SIGNALBOX_REDIS_URL=url)
        return done.stdout + done.stderr

    return run


def lose(service, match):
    """As if a master had failed before its replica had the game."""
    service.redis().delete(*keys.of_game(match.id), keys.outbox(match.id))


def test_what_was_deleted_or_erased_stays_so(running, command, tmp_path):
    service, api, _ = running
    deleted, erased, lost = (api.create(seats=SEATS, api_key=API_KEY) for _ in range(3))
    revoked = deleted.tokens[0]
    command("backup")
    ok(deleted.post("/seats/0/token", api_key=API_KEY))
    for match in (deleted, erased):
        ok(match.post("/seats/0/forget", api_key=API_KEY))
    assert deleted.delete(api_key=API_KEY).status_code == 204
    command("backup", file="later")
    for match in (erased, lost):
        lose(service, match)

    said = command("restore")
    assert "restored: 1." in said and "after the backup: 2." in said and lost.view()
    for match in (deleted, erased):
        refused(match.get(), 404, "game_not_found")
        assert b"Erased" not in b"".join(service.redis().hvals(keys.outbox(match.id)))
    assert "restored: 1." in command("restore", file="later")
    assert erased.view()["seats"][0]["forgotten"]

    with RedisServer(tmp_path / "new") as new:  # A backup takes the memory along.
        command("restore", file="later", url=new.url)
        assert "after the backup: 2." in command("restore", url=new.url)

    assert "holds no game" in command("restore", "--game", "0" * 34)
    assert "restored: 1." in command("restore", "--game", f" {deleted.id.upper()}")
    assert ok(deleted.get(token=revoked))["seats"][0]["name"] == "Erased Name"


def test_a_lookup_key_stays_unique(running, command):
    _, api, _ = running
    first = api.create(api_key=API_KEY, lookup_key="daily")
    command("backup")
    first.delete(api_key=API_KEY)
    second = api.create(api_key=API_KEY, lookup_key="daily")
    assert "lookup_key" in command("restore", "--game", first.id) and first.view()
    found = ok(api.get("/v1/games?lookup_key=daily", api_key=API_KEY))["games"]
    assert [game["id"] for game in found] == [second.id]


def test_a_version_that_comes_again_has_webhooks_with_new_ids(tmp_path):
    with Receiver() as receiver, Service(tmp_path, receiver.settings, 1) as service:
        with Api(service.url) as api:
            match, place = api.create(api_key=API_KEY), ("--data-dir", service.data_dir)

            def play_once():
                ok(match.act(0))
                wait_until(lambda: metric(api, "signalbox_webhooks_waiting") == 0)

            run_command("backup", tmp_path / "file", *place).check_returncode()
            play_once()
            lose(service, match)
            run_command("restore", tmp_path / "file", *place).check_returncode()
            play_once()
    versions = [message["data"]["version"] for message in receiver.about(match.id, "seat.to_act")]
    assert sorted(versions) == [0, 1, 1]


def test_a_game_of_a_newer_release_is_named_and_stops_no_other(running, command):
    service, api, _ = running
    newer, sound = api.create(), api.create()
    service.redis().hset(keys.game(newer.id), "format", 99)
    command("backup")
    for match in (newer, sound):
        lose(service, match)
    said = command("restore")
    assert newer.id in said and "need a newer release or a ruleset: 1." in said and sound.view()
    refused(newer.get(), 404, "game_not_found")
