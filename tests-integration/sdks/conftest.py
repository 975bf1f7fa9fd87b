import fcntl
import io
import json
import shutil
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from harness.programs import CHROMIUM, need
from sdks.command import Run
from sdks.tools import TYPESCRIPT_SDK, run
from signalbox_sdk import Client
from signalbox_sdk._cli import main


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """No test sees the developer's server, key, proxy or saved seats."""
    for name in ("SIGNALBOX_URL", "SIGNALBOX_API_KEY", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def client(service):
    """It has the API key, and its games are as the terminal makes them: not managed."""
    with Client(service.url, api_key=service.api_key) as client:
        client.create_game = partial(client.create_game, managed=False)
        yield client


@pytest.fixture
def signalbox(service, monkeypatch, capsys):
    """Runs the command in this process. `typed` is its input, or a function that reads a line."""
    monkeypatch.setenv("SIGNALBOX_URL", service.url)

    def run(*args, typed=""):
        stdin = io.TextIOWrapper(io.BytesIO(b"" if callable(typed) else typed.encode()))
        if callable(typed):
            stdin.readline = typed
        monkeypatch.setattr(sys, "stdin", stdin)
        try:
            code = main([str(arg) for arg in args])
        except SystemExit as exit:
            code = exit.code
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def node_project(tmp_path_factory):
    """A project outside the checkout that has installed the npm tarball, and has its tests."""
    need("node")
    need("npm")
    project = tmp_path_factory.mktemp("node-project")
    # Test processes share the package's node_modules and dist.
    with (TYPESCRIPT_SDK / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _dependencies_are_current():
            run("npm", "ci", "--no-audit", "--no-fund", cwd=TYPESCRIPT_SDK)
        run("npm", "pack", "--pack-destination", project, cwd=TYPESCRIPT_SDK)
    (tarball,) = project.glob("*.tgz")
    with tarfile.open(tarball) as archive:
        assert {"package/README.md", "package/LICENSE"} <= set(archive.getnames())
    (project / "package.json").write_text('{"type": "module", "private": true}')
    run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball, cwd=project)
    shutil.copytree(TYPESCRIPT_SDK / "test", project / "test")
    return project


def _dependencies_are_current():
    installed = TYPESCRIPT_SDK / "node_modules" / ".package-lock.json"
    wanted = TYPESCRIPT_SDK / "package-lock.json"
    return installed.exists() and installed.stat().st_mtime >= wanted.stat().st_mtime


@pytest.fixture
def page_of_another_origin(node_project, service):
    """A blank page in Chromium, no secure context, that imports the module that is served."""
    chromium = need(*CHROMIUM)
    imports = {"signalbox-sdk": f"{service.url}/sdk/signalbox.js"}
    index = f'<!doctype html><script type="importmap">{json.dumps({"imports": imports})}</script>'
    (node_project / "index.html").write_text(index)
    # Loopback counts as secure, unless it goes by another name.
    flags = ["--host-resolver-rules=MAP page.test 127.0.0.1", "--no-proxy-server"]
    files = partial(SimpleHTTPRequestHandler, directory=node_project)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        with playwright.chromium.launch(executable_path=chromium, args=flags) as browser:
            page = browser.new_page()
            page.goto(f"http://page.test:{server.server_port}/")
            assert page.evaluate("isSecureContext") is False
            yield page
        server.shutdown()
