import itertools
import json
import shlex
import sys
import textwrap
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from signalbox_sdk._cli import main


@dataclass
class Run:
    code: int
    out: str
    err: str


@pytest.fixture
def conformance(capsys, monkeypatch):
    """Runs `signalbox conformance` with these arguments."""
    monkeypatch.delenv("SIGNALBOX_API_KEY", raising=False)

    def run(*arguments):
        code = main(["conformance", *map(str, arguments)])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def case_file(tmp_path):
    """A file with one case: a solo London game in which seat 0 passes."""
    path = tmp_path / "pass.json"
    case = {
        "name": "pass",
        "game": {"ruleset": "london", "seats": [{"name": "Ada"}]},
        "steps": [{"seat": 0, "action": {"type": "pass"}}],
    }
    path.write_text(json.dumps(case))
    return path


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.command, self.path, self.headers))
        route = self.path.rpartition("/")[2] if self.command != "DELETE" else "delete"
        script = self.server.script[route]
        reply = script.pop(0) if len(script) > 1 else script[0]
        if callable(reply):
            reply(self)
        else:
            self.reply(*reply)

    do_GET = do_POST = do_DELETE = answer

    def reply(self, status, body, headers=()):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def scripted():
    """A loopback server that gives each route's scripted replies in turn, and the last for ever.

    Left as it is, it passes `case_file`. A reply is (status, body, headers) or a function.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *arguments: None  # The kit hangs up on some replies.
    server.url = f"http://127.0.0.1:{server.server_port}"
    server.requests = []
    server.script = {
        "rulesets": [(200, {"rulesets": []})],
        "games": [(201, {"game": {"id": "g"}, "tokens": {"host": "host", "seats": ["seat"]}})],
        "actions": [(200, {})],
        "delete": [(204, b"")],
    }
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
    thread.start()
    yield server
    server.shutdown()
    server.server_close()
    thread.join()


@pytest.fixture
def engine(tmp_path):
    """The command of an engine: the reference, with a change to its replies if one is given.

    The change is Python that may edit `reply`, and may read `request` and the present `game`.
    """
    numbers = itertools.count()

    def command(change=None):
        if change is None:
            return shlex.join([sys.executable, "-m", "signalbox_rules.engine"])
        path = tmp_path / f"engine {next(numbers)}.py"
        path.write_text(CHANGED_ENGINE.format(change=textwrap.indent(change, "    ")))
        return shlex.join([sys.executable, str(path)])

    return command


CHANGED_ENGINE = """\
import json, os, sys, time
from signalbox_rules.engine import _Engine

engine = _Engine()
for line in sys.stdin.buffer:
    request, reply = json.loads(line), json.loads(engine.answer(line))
    game, state = engine._game, reply.get("state", {{}})
{change}
    print(json.dumps(reply), flush=True)
"""
