"""The files of deploy/, as far as they can run without a Docker engine."""

import http.client
import json
import re
import signal
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import yaml

from harness import Service, wait_until
from harness.api import STREAM, ok, refused
from harness.load import Load
from harness.nginx import DEPLOY, NameServer, nginx, resolves_again
from harness.redis_servers import RedisServer
from signalbox_api.cli import _parser
from signalbox_api.http.limits import client_address
from signalbox_api.settings import read_settings


def addresses(*replicas):
    return {f"api-{n}:8000": f"127.0.0.1:{replica.port}" for n, replica in enumerate(replicas, 1)}


def test_nginx_and_redis_as_they_are_shipped(tmp_path):
    with RedisServer(tmp_path / "redis", {"include": DEPLOY / "redis.conf"}) as redis:
        env = {"SIGNALBOX_REDIS_URL": redis.url, "SIGNALBOX_TRUSTED_PROXIES": "127.0.0.1"}
        assert redis.client.config_get("protected-mode") == {"protected-mode": "yes"}
        first, second = (Service(tmp_path / name, env, workers=1) for name in "ab")
        with first, second, nginx(tmp_path, addresses(first, second)) as api:
            assert ok(api.get("/readyz"))["warnings"] == []
            match = api.create()
            with match.stream() as events:
                for version in (1, 2):
                    ok(match.act(0))
                    assert next(events)["version"] == version
            for path in (
                "/metrics",
                "/metrics/",
                "/metrics?wait=1",
                "/_waiting",
                "/_once",
                "/_error/method",
            ):
                refused(api.get(path), 404, "not_found")
            refused(api.post("/v1/games", content=b" " * (2**20 + 1)), 413, "too_large")

            second.url = str(api.http.base_url)
            with Load(second):
                first.kill()
            second.stop()
            refused(match.get(), 503, "busy")
            turned_away = match.get("/events", headers=STREAM)
            assert (turned_away.status_code, turned_away.text) == (200, "retry: 1000\n")
            assert turned_away.headers["Content-Type"] == "text/event-stream"
            assert match.get("?after=1", headers=STREAM).text == turned_away.text
            for not_a_stream in (
                match.post("/abort", headers=STREAM),
                match.post("/events", headers=STREAM),
                match.delete(headers=STREAM),
                match.get("/record", headers=STREAM),
                match.get(headers={"Accept": "application/json, text/event-stream"}),
            ):
                refused(not_a_stream, 503, "busy")


@pytest.mark.parametrize(("method", "times"), [("GET", 3), ("POST", 1), ("DELETE", 1)])
def test_nginx_never_sends_a_write_twice(tmp_path, method, times):
    heard = []

    class DiesBeforeAnswering(BaseHTTPRequestHandler):
        def hear(self):
            if self.path == "/healthz":
                self.send_response_only(200)
                self.end_headers()
            else:
                heard.append((self.command, self.path))

        do_GET = do_POST = do_DELETE = hear

    with HTTPServer(("127.0.0.1", 0), DiesBeforeAnswering) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        replica = SimpleNamespace(port=server.server_port)
        with nginx(tmp_path, addresses(replica, replica)) as api:
            refused(api.send(method, "/v1/games/0?a=b"), 503, "busy")
        server.shutdown()
    assert heard == [(method, "/v1/games/0?a=b")] * times


@pytest.mark.parametrize(
    ("request_head", "status", "code"),
    [
        ("GET /healthz HTTP/1.1", 400, "malformed_request"),
        ("GET /%zz HTTP/1.1\r\nHost: x", 400, "malformed_request"),
        ("no such thing at all", 400, "malformed_request"),
        ("POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: zip", 400, "malformed_request"),
        ("TRACE /healthz HTTP/1.1\r\nHost: x", 405, "method_not_allowed"),
        (f"GET /{'a' * 9000} HTTP/1.1\r\nHost: x", 413, "too_large"),
        (f"GET / HTTP/1.1\r\nHost: x\r\nCookie: {'a' * 9000}", 413, "too_large"),
    ],
    ids=["no host", "bad escape", "not HTTP", "encoding", "method", "long URL", "long header"],
)
def test_nginx_refuses_as_the_service_does(service, tmp_path, request_head, status, code):
    with nginx(tmp_path, addresses(service, service)) as api:
        with socket.create_connection(("127.0.0.1", api.http.base_url.port)) as link:
            link.sendall(f"{request_head}\r\n\r\n".encode())
            response = http.client.HTTPResponse(link)
            response.begin()
            assert response.headers["Content-Type"] == "application/problem+json"
            problem = json.load(response)
    assert (response.status, problem["status"], problem["code"]) == (status, status, code)


@pytest.mark.slow
def test_nginx_passes_over_a_frozen_replica_but_lets_a_long_poll_wait(service, tmp_path):
    with Service(tmp_path / "frozen", {"SIGNALBOX_REDIS_URL": service.redis_url}, 1) as frozen:
        changes = addresses(frozen, service) | {"proxy_read_timeout 8s": "proxy_read_timeout 2s"}
        with nginx(tmp_path, changes) as api:
            match = api.create()
            assert match.view(after=0, wait=7)["version"] == 0
            (worker,) = frozen.workers()
            worker.send_signal(signal.SIGSTOP)
            try:
                for _ in range(2):
                    ok(match.get(timeout=30))
                assert [ok(match.act(0))["version"] for _ in range(4)] == [1, 2, 3, 4]
            finally:
                worker.send_signal(signal.SIGCONT)


def test_nginx_finds_a_replica_at_its_new_address(tmp_path):
    if not resolves_again():
        pytest.skip("This nginx is older than 1.27.3. `make versions` runs the test.")
    names, old = NameServer("127.0.0.1"), Service(tmp_path / "old", workers=1)
    new = Service(tmp_path / "new", workers=1, flags=["--host", "127.0.0.2"])
    with old:
        changes = {":8000": f":{old.port}", " valid=": f":{names.port} valid="}
        with nginx(tmp_path, changes) as api:
            old.stop()
            names.address, new.port = "127.0.0.2", old.port
            with new:
                wait_until(lambda: api.get("/healthz").status_code == 200)


def test_compose_uses_commands_settings_and_files_that_exist():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    for service in services.values():
        assert service["logging"] == {"driver": "local"}, "The default driver fills the disk."
        if "build" in service:
            _parser().parse_args(service["command"])
            assert "environment" not in service, "It would override the operator's settings."
            defaults, own = (file["path"] for file in service["env_file"])
            lines = re.findall(r"^(\w+)=(.*)", (DEPLOY / defaults).read_text(), re.MULTILINE)
            assert read_settings(dict(lines)).redis.hosts == [("redis", 6379)]
            assert own == "signalbox.env"
        for volume in service.get("volumes", ()):
            assert not volume.startswith("./") or (DEPLOY / volume.partition(":")[0]).is_file()
    upstreams = re.findall(r"server ([\w-]+):8000", (DEPLOY / "nginx.conf").read_text())
    assert set(upstreams) == {name for name in services if name.startswith("api")}
    assert [name for name, service in services.items() if "ports" in service] == ["nginx"]


@pytest.mark.parametrize("proxy", ["172.18.0.5", "192.168.16.2", "fd3c:91a2:7b10:1::5"])
def test_compose_tells_ipv6_clients_apart(proxy):
    assert yaml.safe_load((DEPLOY / "compose.yaml").read_text())["networks"]["default"][
        "enable_ipv6"
    ]
    assert "listen [::]:8080;" in (DEPLOY / "nginx.conf").read_text()
    lines = re.findall(r"^(\w+)=(.*)", (DEPLOY / "defaults.env").read_text(), re.MULTILINE)
    request = {"REMOTE_ADDR": proxy, "HTTP_X_FORWARDED_FOR": "2001:db8:1:2::9"}
    assert client_address(request, read_settings(dict(lines))) == "2001:db8:1:2::/64"


def test_the_image_is_not_root_and_copies_what_exists():
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    allowed = (DEPLOY / "Dockerfile.dockerignore").read_text().split()
    assert re.findall(r"^USER (\d+)", dockerfile, re.MULTILINE) == ["10001"]
    sources = re.findall(r"^COPY (?!--)(\S+)", dockerfile, re.MULTILINE)
    assert sources and all((DEPLOY.parent / s).exists() and f"!{s}" in allowed for s in sources)
