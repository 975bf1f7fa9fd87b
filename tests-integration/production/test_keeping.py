"""How long games are kept, and that what is erased is not."""

import time
from contextlib import suppress
from datetime import datetime, timedelta

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, ok, refused
from harness.old_stores import load_dump, read
from harness.redis_servers import RedisServer
from harness.service import run_command


def lifetime(match):
    game = match.view()
    times = [game["expires_at"], game["updated_at"]]
    return times[0] and datetime.fromisoformat(times[0]) - datetime.fromisoformat(times[1])


@pytest.mark.slow
def test_a_changed_lifetime_reaches_stored_games(tmp_path):
    service = Service(tmp_path, {"SIGNALBOX_GAME_TTL_DAYS": 30}, workers=1)
    with service, Api(service.url) as api:
        idle, timed = api.create(api_key=API_KEY), api.create(turn_seconds=3600)
        assert lifetime(idle) == timedelta(days=30)
    for days in (None, 2):
        service.env["SIGNALBOX_GAME_TTL_DAYS"] = days
        with service, Api(service.url) as idle.api:
            assert lifetime(idle) == (days and timedelta(days=days))
    service.env["SIGNALBOX_GAME_TTL_DAYS"] = f"{1 / 86400:f}"
    with service, Api(service.url) as api:
        idle.api = timed.api = api
        wait_until(lambda: idle.get().status_code == 404)
        assert not service.redis().keys(f"*{idle.id}") + service.redis().keys("*:index:*")
        time.sleep(0.5)
        assert timed.view()["expires_at"] > timed.view()["deadline"]


@pytest.mark.slow
def test_migrated_games_expire_by_their_age_and_restored_ones_start_afresh(tmp_path):
    game = read("0.2.0", "games")[2]
    path, backup = f"/v1/games/{game['game']['id']}", tmp_path / "backup"
    with RedisServer(tmp_path / "redis") as redis:
        load_dump("0.2.0", redis.client)
        env = {"SIGNALBOX_REDIS_URL": redis.url, "SIGNALBOX_GAME_TTL_DAYS": 0.01}
        run_command("backup", backup, **env).check_returncode()
        with Service(tmp_path, env, workers=1) as service, Api(service.url) as api:
            wait_until(lambda: api.get(path).status_code == 404)
            run_command("restore", backup, **env).check_returncode()
            expires_at = datetime.fromisoformat(ok(api.get(path))["expires_at"])
            assert expires_at.timestamp() > time.time() + 600


def on_disk(folder, text):
    for file in folder.rglob("*"):
        with suppress(OSError):
            if file.is_file() and text.encode() in file.read_bytes():
                return True
    return False


@pytest.mark.parametrize("how", ["forget", pytest.param("delete", marks=pytest.mark.slow)])
def test_an_erased_name_leaves_the_disk_even_across_a_crash(tmp_path, how):
    seats = [{"name": "Erased Name", "external_id": "erased-id"}, {"name": "Kept Name"}]
    first = Service(tmp_path, workers=1, flags=["--no-jobs"]).start()
    try:
        with Api(first.url) as api:
            match, kept = api.create(seats=seats, api_key=API_KEY), api.create(seats=seats[1:])
            if how == "forget":
                ok(match.post("/seats/0/forget", api_key=API_KEY))
            else:
                match.delete(api_key=API_KEY)
                refused(match.get(), 404, "game_not_found")
    finally:
        first.kill()
    (first.data_dir / "temp-rewriteaof-1.aof").write_text("Erased Name")  # a rewrite, killed
    assert on_disk(first.data_dir, "erased-id")
    with Service(tmp_path, workers=1) as service, Api(service.url) as kept.api:
        wait_until(lambda: not service.redis().keys("*:rewrite"))
        wait_until(lambda: not any(on_disk(service.data_dir, text) for text in seats[0].values()))
        assert on_disk(service.data_dir, "Kept Name") and kept.view()
