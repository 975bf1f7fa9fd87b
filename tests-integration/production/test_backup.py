import signal
import subprocess
from pathlib import Path

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, new_key, ok, refused
from harness.old_stores import is_short, load_copies
from harness.receiver import Receiver
from harness.redis_servers import RedisServer, cluster, migrating
from harness.service import COMMAND, environment, run_command
from signalbox_api.store.backup_file import BadBackup, read_lines

ZOE = {"name": "Zoë\u2028"}


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    folder, receiver, key = tmp_path_factory.mktemp("backup"), Receiver(), new_key()
    with Service(folder, receiver.settings, 1, ["--no-jobs"]) as old, Api(old.url) as api:
        live = api.create("europe", [ZOE, ZOE], api_key=API_KEY, key=key)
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
        assert api.create("europe", [ZOE, ZOE], api_key=API_KEY, key=key).tokens == live.tokens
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
        ([lines[0].replace('"format":2', '"format":3'), *lines[1:]], "newer release"),
        (["REDIS0011"], "not a Signalbox backup"),
    ):
        (tmp_path / "broken").write_text("".join(content))
        done = run_command("restore", tmp_path / "broken", "--data-dir", service.data_dir)
        assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
    for match, _ in views:
        refused(api.get(match.path), 404, "game_not_found")


def test_a_wrong_or_empty_store_never_replaces_a_backup(backed_up, service, api, tmp_path):
    file, whole = tmp_path / "games.jsonl", backed_up[0].read_bytes()
    file.write_bytes(whole)
    api.create()
    assert "No service has kept" in run_command("check", XDG_DATA_HOME=tmp_path).stdout
    with RedisServer(tmp_path / "empty") as empty:
        for settings, cause in (
            ({"XDG_DATA_HOME": tmp_path}, "--data-dir"),
            ({"SIGNALBOX_REDIS_URL": empty.url}, "is empty"),
            ({"SIGNALBOX_REDIS_URL": service.redis_url}, "has none of them"),
        ):
            done = run_command("backup", file, **settings)
            assert done.returncode == 1 and cause in done.stderr and file.read_bytes() == whole
        forced = run_command("backup", file, "--force", SIGNALBOX_REDIS_URL=empty.url)
    assert forced.stdout.endswith(": 0.\n") and "the store is empty" in forced.stderr


@pytest.mark.slow
def test_a_store_replaces_its_own_backup_from_any_temporary_folder(tmp_path):
    file = tmp_path / "games.jsonl"
    with Service(tmp_path / ("long" * 30), workers=1) as service, Api(service.url) as api:
        for _ in range(2):
            match = api.create()
            done = run_command("backup", file, "--data-dir", service.data_dir, TMPDIR=tmp_path)
            assert done.stdout.endswith(": 1.\n") and match.id in file.read_text(), done.stderr
            match.delete(token=match.host)


def test_a_backup_of_a_cluster_is_whole_or_fails(backed_up, tmp_path):
    file, views, *_ = backed_up
    copy, game_id = tmp_path / "copy", views[0][0].id
    with cluster(tmp_path) as (url, nodes):
        run_command("restore", file, SIGNALBOX_REDIS_URL=url).check_returncode()
        with migrating(nodes, game_id):
            done = run_command("backup", copy, SIGNALBOX_REDIS_URL=url)
            assert done.returncode == 1 and "migrating" in done.stderr and not copy.exists()
        assert run_command("backup", copy, SIGNALBOX_REDIS_URL=url).stdout.endswith(": 3.\n")


def test_a_file_that_is_no_backup_is_replaced_only_by_force(service, api, tmp_path):
    api.create()
    file, place = tmp_path / "notes", ("--data-dir", service.data_dir)
    for content in (b"Dear diary", b"\xff\xfe\x00\xd8", b'{"kind":"signalbox_backup","format":9}'):
        file.write_bytes(content)
        done = run_command("backup", file, *place)
        assert done.returncode == 1 and "--force" in done.stderr and file.read_bytes() == content
    run_command("backup", file, "--force", *place).check_returncode()
    assert "ordinary file" in run_command("backup", tmp_path, "--force", *place).stderr


RELEASED = Path(__file__).parents[1] / "released" / "0.2.0" / "backup.jsonl"  # It is not ASCII.


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_backup_that_was_saved_again_reads_the_same(tmp_path, encoding, newline):
    (tmp_path / "file").write_text(RELEASED.read_text("utf-8") + "\n", encoding, newline=newline)
    assert list(read_lines(tmp_path / "file")) == list(read_lines(RELEASED))


def test_a_backup_in_a_code_page_is_read_or_the_cause_is_named(backed_up, tmp_path):
    assert backed_up[0].read_bytes().isascii()
    (tmp_path / "file").write_text(RELEASED.read_text("utf-8"), "shift_jis")
    with pytest.raises(BadBackup, match="not UTF-8"):
        list(read_lines(tmp_path / "file"))


def test_a_backup_that_is_slow_while_redis_restarts_is_whole_or_fails(tmp_path):
    file = tmp_path / "games.jsonl"
    file.touch()
    with RedisServer(tmp_path / "redis") as redis:
        ids = load_copies("0.2.0", redis.client, 2000, is_short)
        env = environment({"SIGNALBOX_REDIS_URL": redis.url})
        with subprocess.Popen(
            [*COMMAND, "backup", file], env=env, stderr=subprocess.PIPE
        ) as backup:
            wait_until(lambda: any(f.stat().st_size for f in tmp_path.glob(".*/backup")))
            backup.send_signal(signal.SIGSTOP)
            redis.kill()
            redis.start()
            backup.send_signal(signal.SIGCONT)
            said = backup.stderr.read()
    if backup.returncode:
        assert b"Nothing was written" in said and file.read_bytes() == b""
    else:  # It had ended before it was stopped.
        assert sum(line["kind"] == "game" for line in read_lines(file)) == len(ids)
