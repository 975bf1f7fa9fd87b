"""The service's CPU for a move that reaches all four seats, beside two others."""

import http.client
import os
import random
import subprocess
import time
import zlib
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean, median

import orjson

from harness import Service, free_port, release
from harness.api import new_key
from harness.redis_servers import RedisServer

from .rig import Target, cpu_seconds, random_record

ROUNDS = int(os.environ.get("ROUNDS", 7))
PAUSE = 0.005  # A seat thinks before it moves, so no two changes share a message.
_GAMES = {"London": ("london", 4, None), "published Europe": ("europe", 4, {"preset": "published"})}
_PEER = Path(__file__).parents[2] / ".tools" / "boardgame.io"


class _Seat:
    """It follows on one worker, and sends each move to either."""

    def __init__(self, ports, number, path, token, headers):
        self._links = [http.client.HTTPConnection("127.0.0.1", p, timeout=60) for p in ports]
        self.link = http.client.HTTPConnection("127.0.0.1", ports[number % 2], timeout=60)
        self.path, self.headers = path, headers | {"Authorization": f"Bearer {token}"}
        self._decision = 0

    def move(self, action, worker, headers):
        link, body = self._links[worker], {"action": action, "decision": self._decision}
        headers |= self.headers | {"Content-Type": "application/json", "Idempotency-Key": new_key()}
        link.request("POST", f"{self.path}/actions", orjson.dumps(body), headers)
        response = link.getresponse()
        assert response.status in (200, 204), response.read()
        response.read()
        self._decision += 1

    def close(self):
        for link in (*self._links, self.link):
            link.close()


class _Streaming(_Seat):
    move_headers = (("Prefer", "return=minimal"),)

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.link.request("GET", self.path, headers=self.headers | {"Accept": "text/event-stream"})
        self._stream = self.link.getresponse()
        zipped = self._stream.headers["Content-Encoding"]
        self._unzip = zlib.decompressobj(31).decompress if zipped else bytes
        self.receive(0)

    def receive(self, version):
        text = b""
        while b"id: %d\n" % version not in text or not text.endswith(b"\n\n"):
            part = self._stream.read1()
            assert part, text
            text += self._unzip(part)


@contextmanager
def _signalbox(folder, start):
    """Two instances of one worker, so that it is known which worker a connection reaches."""
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis"))
        env = {"SIGNALBOX_REDIS_URL": redis.url, "SIGNALBOX_RATE_LIMIT": 1_000_000}
        services = [
            stack.enter_context(start(folder / name, env, 1, flags))
            for name, flags in (("a", []), ("b", ["--no-jobs"]))
        ]
        ports = [service.port for service in services]
        pids = [process.pid for service in services for process in service.descendants()]

        def cost(record, headers):
            """Seconds for each move: of the service's processes, and of Redis."""
            order = record | {"actions": None}
            created = orjson.loads(Target(ports[0], None).post("/v1/games", order))
            path, rng = f"/v1/games/{created['game']['id']}", random.Random(0)
            tokens = enumerate(created["tokens"]["seats"])
            seats = [_Streaming(ports, number, path, token, headers) for number, token in tokens]
            moves = len(record["actions"])
            before = cpu_seconds(*pids), cpu_seconds(redis.process.pid)
            for version, move in enumerate(record["actions"]):
                time.sleep(PAUSE)
                mover = seats[move["seat"]]
                mover.move(move["action"], rng.randrange(2), dict(mover.move_headers))
                for seat in seats:
                    seat.receive(version + 1)
            after = cpu_seconds(*pids), cpu_seconds(redis.process.pid)
            for seat in seats:
                seat.close()
            return [(end - began) / moves for began, end in zip(before, after, strict=True)]

        yield cost, ports[0]


def _typical_reply(port, record):
    """A seat's Game from this record, as near as any to the mean size."""
    target, replies = Target(port, None), []
    for done in range(4, len(record["actions"]), 13):
        created = orjson.loads(
            target.post("/v1/games", record | {"actions": record["actions"][:done]})
        )
        path = f"/v1/games/{created['game']['id']}"
        replies += [target.get(path, token) for token in created["tokens"]["seats"]]
    size = mean(map(len, replies))
    return min(replies, key=lambda reply: abs(len(reply) - size))


@contextmanager
def _boardgame_io():
    if not (_PEER / "node_modules").exists():
        install = ["npm", "install", "--no-audit", "--no-fund", "--prefix", _PEER]
        subprocess.run([*install, "boardgame.io@0.50.2"], check=True)
    env = os.environ | {"NODE_PATH": str(_PEER / "node_modules"), "NODE_ENV": "production"}
    script, port = Path(__file__).with_name("boardgame_io.cjs"), str(free_port())
    with ExitStack() as stack:

        def start(role):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            process = subprocess.Popen(["node", script, role, port], env=env, **pipes)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        server = start("server")
        assert server.stdout.readline() == b"ready\n"
        clients = start("clients")

        def say(line, answer):
            clients.stdin.write(line + b"\n")
            assert clients.stdout.readline() == answer

        def cost(state, moves):
            say(b'{"state":%s,"moves":%d,"pause":%f}' % (state, moves, PAUSE), b"ready\n")
            before = cpu_seconds(server.pid)
            say(b"", b"played\n")
            seconds = cpu_seconds(server.pid) - before
            clients.stdin.write(b"\n")
            return seconds / moves

        yield cost


def against_the_last_release(folder):
    with (
        _signalbox(folder / "new", Service) as (new, port),
        _signalbox(folder / "old", release.service) as (old, _),
        _boardgame_io() as peer,
    ):
        for name, setting in _GAMES.items():
            state, rounds = _typical_reply(port, random_record(0, *setting)), []
            for seed in range(ROUNDS + 1):  # The first warms up.
                record = random_record(seed, *setting)
                ours, redis = new(record, {})
                zipped, _ = new(record, {"Accept-Encoding": "gzip"})
                theirs = peer(state, len(record["actions"]))
                rounds.append((ours, zipped, redis, old(record, {})[0], theirs))
            _report(name, len(state), rounds[1:])


def _report(name, size, rounds):
    ours, zipped, redis, old, peer = (1000 * median(side) for side in zip(*rounds, strict=True))
    to_old, to_peer = (median(row[0] / row[side] for row in rounds) for side in (3, 4))
    print(f"A {name} move that reaches four seats, with replies of {size / 1000:.1f} KB")
    print(f"  {ours:.2f} ms ({zipped:.2f} ms with gzip), and {redis:.2f} ms in Redis")
    print(f"  {to_old:.2f}× the last release ({old:.2f} ms)")
    print(f"  {to_peer:.2f}× boardgame.io ({peer:.2f} ms)")
