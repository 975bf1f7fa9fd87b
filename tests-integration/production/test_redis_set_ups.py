"""What the service assumes of a Redis: its rights, its room and its files."""

import json
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, new_key, ok, refused
from harness.receiver import Receiver
from harness.redis_servers import RedisServer, cluster
from harness.service import COMMAND, environment, run_command
from signalbox_api.runtime.redis_programs import find_servers

GUIDE = (Path(__file__).parents[2] / "docs" / "operations.md").read_text()


def set_user(server, *rules):
    server.client.execute_command("ACL", "SETUSER", "signalbox", *rules)


def add_documented_user(server):
    (rules,) = re.findall(r"ACL SETUSER signalbox (.*?)```", GUIDE, re.DOTALL)
    set_user(server, "reset", *rules.split())


def as_user(url):
    return {"SIGNALBOX_REDIS_URL": url.replace("://", "://signalbox:PASSWORD@")}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rights")
    with RedisServer(folder / "redis") as redis, Receiver() as receiver:
        add_documented_user(redis)
        with Service(folder, as_user(redis.url) | receiver.settings, 1) as service:
            with Api(service.url) as api:
                yield service, api, redis, receiver


def use_everything(service, api, receiver, file):
    seats = [{"name": "Ada", "external_id": "ada"}, {"bot": "random"}]
    match = api.create(seats=seats, api_key=API_KEY, key=new_key(), turn_seconds=600)
    with match.stream() as events:
        match.play()
        assert next(events)["version"] == 1
    wait_until(lambda: receiver.about(match.id, "game.finished"))
    assert ok(api.get("/v1/games?external_id=ada", api_key=API_KEY))["games"]
    daily = api.create(api_key=API_KEY, key=new_key(), lookup_key=new_key())
    for path in ("/abort", "/rematch", "/seats/0/token", "/seats/0/forget"):  # two games at once
        ok(daily.post(path, api_key=API_KEY))
    assert daily.delete(api_key=API_KEY).status_code == 204
    assert ok(api.get("/readyz"))["warnings"] == []
    assert "signalbox_redis_up 1.0" in api.get("/metrics").text
    run_command("backup", file, **service.env).check_returncode()
    assert match.delete(api_key=API_KEY).status_code == 204
    restored = run_command("restore", file, "--game", match.id, **service.env)
    assert "restored: 1." in restored.stdout


def test_the_documented_user_is_refused_nothing(running, tmp_path):
    service, api, redis, receiver = running
    use_everything(service, api, receiver, tmp_path / "backup")
    assert redis.client.execute_command("ACL", "LOG") == []


@pytest.mark.slow
def test_the_documented_user_serves_a_cluster(tmp_path):
    with cluster(tmp_path) as (url, nodes), Receiver() as receiver:
        for node in nodes:
            add_documented_user(node)
        with Service(tmp_path, as_user(url) | receiver.settings, 1) as service:
            with Api(service.url) as api:
                use_everything(service, api, receiver, tmp_path / "backup")
        assert [node.client.execute_command("ACL", "LOG") for node in nodes] == [[]] * 3


@pytest.mark.parametrize(
    ("rule", "status", "named"),
    [
        ("resetchannels", 503, "&signalbox:*"),
        ("-subscribe", 503, "SUBSCRIBE"),
        ("-rpush", 503, "RPUSH"),
        ("-@scripting", 503, "lacks a right"),
        ("-@dangerous", 200, "+info"),
    ],
)
def test_readiness_names_a_missing_right(running, rule, status, named):
    _, api, redis, _ = running
    set_user(redis, rule)
    try:
        response = api.get("/readyz")
    finally:
        add_documented_user(redis)
    assert response.status_code == status and named in response.text


def test_full_memory_is_named(running):
    service, api, redis, _ = running
    match = api.create()
    redis.client.config_set("maxmemory", 1)
    try:
        refused(match.act(0), 503, "store_unavailable")
        assert "out of memory. Raise its maxmemory" in service.log()
        assert "maxmemory" in refused(api.get("/readyz"), 503, "store_unavailable")["detail"]
    finally:
        redis.client.config_set("maxmemory", 0)


def test_a_stalled_worker_does_not_blame_redis(running):
    service, api, redis, _ = running
    match, (worker,) = api.create(), service.workers()
    with ThreadPoolExecutor(1) as pool:
        redis.process.send_signal(signal.SIGSTOP)
        move = pool.submit(match.act, 0)
        time.sleep(0.5)
        worker.suspend()
        time.sleep(2.5)  # longer than Redis is given
        worker.resume()
        time.sleep(0.1)
        redis.process.send_signal(signal.SIGCONT)
        assert ok(move.result())["version"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
@pytest.mark.slow
def test_a_disk_that_takes_no_more_and_a_cut_file_are_named(tmp_path):
    # With this signal ignored, a write over the limit fails as it does on a full disk.
    path = served_by(tmp_path, find_servers()[0], 'trap "" XFSZ')
    with Service(tmp_path, path, workers=1) as service, Api(service.url) as api:
        match = api.create()
        server = psutil.Process(service.redis().info()["process_id"])
        server.rlimit(psutil.RLIMIT_FSIZE, (1, 1))
        refused(match.act(0, key="first"), 503, "store_unavailable")
        wait_until(lambda: "disk, which may be full" in api.get("/readyz").text)
        assert "disk, which may be full" in service.log()
        wait_until(lambda: match.act(0, key="first").status_code == 200)

        service.stop()
        (file,) = service.data_dir.glob("appendonlydir/*.incr.aof")
        with file.open("ab") as cut:
            cut.write(b"*3\r\n$4\r\nHSE")
        service.start()
        (warning,) = ok(api.get("/readyz"))["warnings"]
        assert "file was truncated" in warning and "file was truncated" in service.log()
        assert match.view()["version"] == 1


def served_by(folder, server, first=""):
    """Settings that make this the private Redis, after a line of shell."""
    script = folder / "bin" / "redis-server"
    script.parent.mkdir(exist_ok=True)
    script.write_text(f'#!/bin/sh\n{first}\nexec {shlex.quote(server)} "$@"')
    script.chmod(0o755)
    return {"PATH": f"{script.parent}:{os.environ['PATH']}"}


def binary_files(folder):
    """Leaves a game in files of Redis's own form, as 0.1.0 did. Returns the game and that file."""
    with RedisServer(folder / "data") as redis:
        env = {"SIGNALBOX_REDIS_URL": redis.url}
        with Service(folder, env, 1, ["--no-jobs"]) as service, Api(service.url) as api:
            match = api.create()
    (base,) = redis.folder.glob("appendonlydir/*.rdb")
    return match, base


@pytest.mark.slow
def test_binary_files_become_ones_that_any_server_opens(tmp_path):
    match, _ = binary_files(tmp_path)
    with Service(tmp_path, {"LANG": "xx_XX.UTF-8", "LC_ALL": None}, 1) as new:
        wait_until(lambda: not list(new.data_dir.glob("appendonlydir/*.rdb")))
    for server in find_servers():  # `make versions` has Redis and Valkey here.
        with Service(tmp_path, served_by(tmp_path, server), 1) as again:
            with Api(again.url) as api:
                ok(api.get(match.path))


def test_files_of_another_server_are_not_called_damaged(tmp_path):
    _, base = binary_files(tmp_path)
    base.write_bytes(b"REDIS0999" + base.read_bytes()[9:])
    done = run_command("serve", "--port", 0, "--data-dir", tmp_path / "data")
    assert done.returncode == 1 and "do not repair them" in done.stderr


def test_a_terminal_gets_lines_for_people(tmp_path):
    ours, theirs = pty.openpty()
    command = [*COMMAND, "serve", "--port", "0", "--workers", "1", "--data-dir", tmp_path]
    shown = bytearray()

    def shows(pattern):
        if select.select([ours], [], [], 0.1)[0]:
            shown.extend(os.read(ours, 65536))
        return re.search(pattern, shown.decode())

    with subprocess.Popen(command, stderr=theirs, env=environment({})) as process:
        try:
            with Api(wait_until(lambda: shows(r"Signalbox is at (\S+)\s"))[1]) as api:
                api.get("/healthz")
            wait_until(lambda: shows(r"info +request .*route=/healthz"))
        finally:
            process.terminate()
    assert b"{" not in shown


def test_a_control_character_stays_out_of_a_terminal():
    code = "from signalbox_api.logs import *; set_up('info', %r); write('info', 'a\\x1b\\nb')"
    text, data = (
        subprocess.run([sys.executable, "-c", code % form], capture_output=True).stderr
        for form in ("text", None)
    )
    assert text.endswith(b"a\\x1b\\nb\n") and json.loads(data)["message"] == "a\x1b\nb"
