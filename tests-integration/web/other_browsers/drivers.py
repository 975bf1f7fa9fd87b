"""Debian's Firefox and WebKit, which Playwright cannot drive. Each takes WebDriver's commands."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psutil

from harness.processes import free_port, kill_all, wait_until
from harness.programs import need
from web.visitor import LAN_HOST


@contextmanager
def running(command, port, folder):
    """A program with a home of its own, once it listens on the port."""
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)}
    with (folder / "browser.log").open("wb") as log:
        process = psutil.Popen(command, env=env, stdout=log, stderr=subprocess.STDOUT)

    def connection():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), timeout=120)

    try:
        with wait_until(connection, 120, f"{command[0]} to start") as connected:
            yield connected
    finally:
        kill_all([*process.children(recursive=True), process])


@contextmanager
def firefox(folder, service):
    """Debian has no geckodriver, so this speaks Marionette, the protocol behind it."""
    port = free_port()
    settings = {"marionette.port": port, "network.dns.localDomains": LAN_HOST}
    # The browser's own errands end at the service, and never leave the machine.
    settings |= {
        "ui.prefersReducedMotion": 1,
        "network.proxy.type": 1,
        "network.proxy.no_proxies_on": LAN_HOST,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": service.port for kind in ("http", "ssl")},
    }
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(v)});\n" for name, v in settings.items()]
    (folder / "user.js").write_text("".join(lines))
    command = [need("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", folder]
    names = {"url": "Navigate", "execute/sync": "ExecuteScript", "actions": "PerformActions"}
    names |= {"session": "NewSession", "window/rect": "SetWindowRect"}

    with running(command, port, folder) as connection, connection.makefile("rb") as replies:

        def receive():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def send(name, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{names[name]}", parameters]).encode()
            connection.sendall(b"%d:%b" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        send("session")
        yield send


@contextmanager
def webkit(folder, service):
    port = free_port()
    # With no graphics card, animations and compositing would take most of the time.
    gtk = folder / ".config" / "gtk-3.0"
    gtk.mkdir(parents=True)
    (gtk / "settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    command = [
        "env",
        "WEBKIT_DISABLE_COMPOSITING_MODE=1",
        need("xvfb-run"),
        "-a",
        "-s",
        "-screen 0 1400x1000x24",
    ]
    command += [need("WebKitWebDriver"), f"--port={port}"]
    # WebKit cannot be told an address for a name, so the service is also its proxy.
    proxy = {"proxyType": "manual", "httpProxy": f"127.0.0.1:{service.port}"}
    base = f"http://127.0.0.1:{port}/session"

    def post(url, body):
        reply = httpx.post(url, json=body, timeout=120, trust_env=False)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    with running(command, port, folder):
        session = post(base, {"capabilities": {"alwaysMatch": {"proxy": proxy}}})["sessionId"]
        yield lambda name, **parameters: post(f"{base}/{session}/{name}", parameters)
