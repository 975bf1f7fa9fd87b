"""Starting and stopping."""

import json
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import Service, wait_until
from harness.api import Api, metric, ok, people, refused
from harness.load import Load
from harness.processes import is_alive, kill_all
from harness.service import run_command


def test_sigterm_ends_waits_finishes_requests_and_keeps_games(tmp_path):
    # A long path with a space: the socket of Redis cannot lie in it.
    folder = tmp_path / ("a long name " * 10).strip()
    with Service(folder) as service, Api(service.url) as api, ThreadPoolExecutor(1) as pool:
        match, watched = api.create(), api.create()
        body = b'{"action": {"type": "pass"}}'
        head = (
            f"POST {match.path}/actions HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
            f"Authorization: Bearer {match.tokens[0]}\r\nExpect: 100-continue\r\n\r\n"
        )
        with Load(service), socket.create_connection(("127.0.0.1", service.port)) as slow:
            with watched.stream() as events:
                poll = pool.submit(watched.view, after=0, wait=60)
                wait_until(lambda: metric(api, "signalbox_waiters") == 2)
                slow.sendall(head.encode())
                assert b"100 Continue" in slow.recv(100)
                processes = service.descendants()
                service.process.terminate()
                assert list(events) == [] and poll.result()["version"] == 0
            slow.sendall(body)
            assert slow.recv(100).startswith(b"HTTP/1.1 200")
            slow.close()
            assert service.process.wait(5) == 0  # The contract's limit, not a benchmark.
            assert not any(map(is_alive, processes))
            service.start()
        assert match.view()["version"] == 1
    entries = [json.loads(line) for line in service.log().splitlines()]
    # A machine with a low limit on open files rightly gets a warning about it.
    assert {e["level"] for e in entries if "open-file" not in e.get("message", "")} == {"info"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_nothing_outlives_the_service(tmp_path, how):
    with Service(tmp_path, workers=1) as service, Api(service.url) as api:
        match = api.create()
        ok(match.get("/hint?bot=expert", token=match.tokens[0]))
        processes = service.descendants()
        for part in ("runtime.web", "signalbox_api jobs", "bots.thinkers", "-server"):
            assert service.descendants(part), f"{part} is not running, so its end proves nothing"
        service.process.send_signal(how)
        try:
            wait_until(lambda: not any(map(is_alive, processes)), what="every process to end")
        finally:
            survivors = [process.cmdline() for process in processes if is_alive(process)]
            kill_all(processes)
            assert survivors == []


def refusal(*arguments, **env):
    done = run_command(*arguments, **env)
    assert done.returncode and "Traceback" not in done.stderr
    return done.stderr


def test_what_stops_the_start_is_named(service, tmp_path):
    serve = ("serve", "--port", "0", "--data-dir")
    assert "Another signalbox-api uses" in refusal(*serve, service.data_dir)
    assert "SIGNALBOX_RATE_LIMIT" in refusal(*serve, tmp_path, SIGNALBOX_RATE_LIMIT="lots")
    assert "Cannot keep games in" in refusal(*serve, service.log_path)
    assert "is in use" in refusal("serve", "--port", service.port, "--data-dir", tmp_path)
    ok(Api(service.url).get("/readyz"))


def test_with_no_keys_it_is_open_only_on_loopback(tmp_path):
    public = ("serve", "--host", "0.0.0.0", "--port", "0", "--data-dir", tmp_path / "refused")
    said = refusal(*public)
    assert "SIGNALBOX_API_KEYS" in said and "SIGNALBOX_OPEN_CREATE=1" in said
    assert "Did you mean SIGNALBOX_API_KEYS?" in refusal(*public, SIGNALBOX_APIKEYS="a:b")
    assert not (tmp_path / "refused").exists()
    untold = {"SIGNALBOX_API_KEYS": None, "SIGNALBOX_OPEN_CREATE": None}
    with Service(tmp_path, untold, 1, ["--no-jobs"]) as service, Api(service.url) as api:
        api.create()
        keyed = api.post("/v1/games", {"ruleset": "london", "seats": people(1)}, api_key="mine")
        assert "has none" in refused(keyed, 401, "invalid_api_key")["detail"]


def test_check_reports_on_redis(service):
    assert "Redis answers" in run_command("check", "--data-dir", service.data_dir).stdout
    with pytest.raises(subprocess.CalledProcessError):
        run_command("check", SIGNALBOX_REDIS_URL=f"unix://{service.folder}/none").check_returncode()


def test_requests_are_logged_and_counted_over_all_workers(service):
    series = 'signalbox_requests_total{method="GET",route="/problems/{code}",status="404"}'
    with Api(service.url, headers={"Connection": "close", "X-Request-Id": "probe-1"}) as api:
        before = metric(api, series)
        for _ in range(30):
            api.get("/problems/none")
        assert metric(api, series) == before + 30
        assert metric(api, 'signalbox_request_seconds_count{method="GET",route="/problems/') >= 30
    lines = [json.loads(line) for line in service.log().splitlines() if "probe-1" in line]
    assert [line["code"] for line in lines if line["status"] == 404] == ["not_found"] * 30
