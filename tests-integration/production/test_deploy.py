"""The files of deploy/, as far as they can run without a Docker engine."""

import re
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import yaml

from harness import Service, free_port, wait_until
from harness.api import STREAM, Api, ok, refused
from harness.load import Load
from harness.programs import need
from harness.redis_servers import RedisServer
from signalbox_api.cli import _parser
from signalbox_api.settings import read_settings

DEPLOY = Path(__file__).parents[2] / "deploy"


@contextmanager
def nginx(folder, replicas):
    """deploy/nginx.conf as it is, but for its addresses and the paths that nginx writes to."""
    port, text = free_port(), (DEPLOY / "nginx.conf").read_text()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    for old, new in {
        "api-1:8000": f"127.0.0.1:{replicas[0].port}",
        "api-2:8000": f"127.0.0.1:{replicas[1].port}",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
    }.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "nginx.conf").write_text(text)
    here = "daemon off; master_process off; pid nginx.pid;"
    command = [need("nginx"), "-p", folder, "-e", "stderr", "-c", "nginx.conf", "-g", here]
    with subprocess.Popen(command) as process, Api(f"http://127.0.0.1:{port}") as api:

        def answers():
            with suppress(httpx.TransportError):
                return api.get("/healthz")

        try:
            wait_until(answers)
            yield api
        finally:
            process.terminate()


def test_nginx_and_redis_as_they_are_shipped(tmp_path):
    with RedisServer(tmp_path / "redis", {"include": DEPLOY / "redis.conf"}) as redis:
        env = {"SIGNALBOX_REDIS_URL": redis.url, "SIGNALBOX_TRUSTED_PROXIES": "127.0.0.1"}
        first, second = (Service(tmp_path / name, env, workers=1) for name in "ab")
        with first, second, nginx(tmp_path, [first, second]) as api:
            assert ok(api.get("/readyz"))["warnings"] == []
            match = api.create()
            with match.stream() as events:
                for version in (1, 2):
                    ok(match.act(0))
                    assert next(events)["version"] == version
            refused(api.get("/metrics"), 404, "not_found")
            refused(api.post("/v1/games", content=b" " * (2**20 + 1)), 413, "too_large")

            second.url = str(api.http.base_url)
            with Load(second):
                first.kill()
            second.stop()
            refused(match.get(), 503, "busy")
            turned_away = match.get("/events", headers=STREAM)
            assert (turned_away.status_code, turned_away.text) == (200, "retry: 1000\n\n")
            assert turned_away.headers["Content-Type"] == "text/event-stream"


def test_compose_uses_commands_settings_and_files_that_exist():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    for service in services.values():
        if "build" in service:
            _parser().parse_args(service["command"])
            assert read_settings(service["environment"]).redis.hosts == [("redis", 6379)]
        for volume in service.get("volumes", ()):
            assert not volume.startswith("./") or (DEPLOY / volume.partition(":")[0]).is_file()
    upstreams = re.findall(r"server ([\w-]+):8000", (DEPLOY / "nginx.conf").read_text())
    assert upstreams == [name for name in services if name.startswith("api")]
    assert [name for name, service in services.items() if "ports" in service] == ["nginx"]


def test_the_image_is_not_root_and_copies_what_exists():
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    allowed = (DEPLOY / "Dockerfile.dockerignore").read_text().split()
    assert re.findall(r"^USER (\d+)", dockerfile, re.MULTILINE) == ["10001"]
    sources = re.findall(r"^COPY (?!--)(\S+)", dockerfile, re.MULTILINE)
    assert sources and all((DEPLOY.parent / s).exists() and f"!{s}" in allowed for s in sources)
