import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, new_key, ok, refused
from harness.receiver import Receiver
from harness.service import run_command


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    folder, receiver, key = tmp_path_factory.mktemp("backup"), Receiver(), new_key()
    with Service(folder, receiver.settings, 1, ["--no-jobs"]) as old, Api(old.url) as api:
        live = api.create("europe", 2, api_key=API_KEY, key=key)
        live.play(moves=9)
        finished, bots = api.create(), api.create(seats=[{"bot": "random"}])
        ok(finished.act(0, key="first"))
        finished.play()
        views = [(match, match.view(0)) for match in (live, finished)]
        done = run_command("backup", folder / "games.jsonl", "--data-dir", old.data_dir)
        assert done.stdout.endswith(": 3.\n"), done.stderr
    return folder / "games.jsonl", views, bots, key, receiver


def test_a_backup_of_a_running_service_plays_on_elsewhere(backed_up, tmp_path):
    file, views, bots, key, receiver = backed_up
    assert file.stat().st_mode & 0o077 == 0
    new = Service(tmp_path, receiver.settings, workers=1)
    assert "restored: 3." in run_command("restore", file, "--data-dir", new.data_dir).stdout
    with receiver, new, Api(new.url) as api:
        for match, view in views:
            match.api = bots.api = api
            assert match.view(0) | {"expires_at": None} == view | {"expires_at": None}
        (live, _), (finished, _) = views
        assert api.create("europe", 2, api_key=API_KEY, key=key).tokens == live.tokens
        assert finished.act(0, key="first").headers["Idempotency-Replayed"] == "true"
        assert [g["id"] for g in ok(api.get("/v1/games", api_key=API_KEY))["games"]] == [live.id]
        wait_until(lambda: receiver.about(live.id, "game.started"))
        bots.finished()

        live.play(moves=1)
        assert "as they are: 3." in run_command("restore", file, "--data-dir", new.data_dir).stdout
        assert live.view()["version"] == 10


def test_a_broken_backup_restores_nothing(backed_up, service, api, tmp_path):
    file, views, *_ = backed_up
    lines = file.read_text().splitlines(keepends=True)
    for content, cause in (
        (lines[:-1], "cut short"),
        ([*lines[:2], lines[2][:30] + "\n", *lines[3:]], "line 3"),
        ([*lines[:2], *lines[3:]], "damaged"),
        ([lines[0].replace('"format":1', '"format":2'), *lines[1:]], "newer release"),
        (["REDIS0011"], "not a Signalbox backup"),
    ):
        (tmp_path / "broken").write_text("".join(content))
        done = run_command("restore", tmp_path / "broken", "--data-dir", service.data_dir)
        assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
    for match, _ in views:
        refused(api.get(match.path), 404, "game_not_found")
