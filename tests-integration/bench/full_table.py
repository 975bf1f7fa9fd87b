"""The service's CPU for a move that reaches all four seats, beside its baselines."""

import http.client
import os
import random
import subprocess
import time
import zlib
from contextlib import ExitStack, contextmanager
from itertools import zip_longest
from pathlib import Path
from statistics import mean, median

import orjson

from harness import Service, free_port, release
from harness.api import new_key
from harness.redis_servers import RedisServer

from .moves import report
from .rig import Target, cpu_seconds, floor, random_record

ROUNDS = int(os.environ.get("ROUNDS", 6))
PAUSE = 0.005  # A seat thinks before it moves, so no two changes share a message.
_MOVES_IN_A_ROW = 10  # Then the next side plays, so that all sides meet the same noise.
_BANK = {"clock": {"initial_seconds": 3600, "increment_seconds": 5}}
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


class _Servers:
    """Two instances of one worker, so that it is known which worker a connection reaches."""

    def __init__(self, ports, pids, redis):
        self.ports, self._pids, self._redis = ports, pids, redis.process.pid

    def play(self, order, moves, headers=()):
        """After every few moves, yields their CPU seconds: the servers', and that of Redis."""
        created = orjson.loads(Target(self.ports[0], None).post("/v1/games", order))
        path, rng = f"/v1/games/{created['game']['id']}", random.Random(0)
        tokens = enumerate(created["tokens"]["seats"])
        seats = [_Streaming(self.ports, n, path, token, dict(headers)) for n, token in tokens]
        for start in range(0, len(moves), _MOVES_IN_A_ROW):
            time.sleep(PAUSE)
            before = self._cpu()
            for version, move in enumerate(moves[start : start + _MOVES_IN_A_ROW], start + 1):
                mover = seats[move["seat"]]
                mover.move(move["action"], rng.randrange(2), dict(mover.move_headers))
                for seat in seats:
                    seat.receive(version)
                time.sleep(PAUSE)
            yield [end - began for began, end in zip(before, self._cpu(), strict=True)]
        for seat in seats:
            seat.close()

    def _cpu(self):
        return cpu_seconds(*self._pids), cpu_seconds(self._redis)


@contextmanager
def _signalbox(folder, start):
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis"))
        env = {"SIGNALBOX_REDIS_URL": redis.url, "SIGNALBOX_RATE_LIMIT": 1_000_000}
        services = [
            stack.enter_context(start(folder / name, env, 1, flags))
            for name, flags in (("a", []), ("b", ["--no-jobs"]))
        ]
        pids = [process.pid for service in services for process in service.descendants()]
        yield _Servers([service.port for service in services], pids, redis)


@contextmanager
def _floor(folder):
    with RedisServer(folder) as redis, floor(redis) as first, floor(redis) as second:
        yield _Servers([first.port, second.port], [first.worker.pid, second.worker.pid], redis)


def _side_by_side(moves, **games):
    """For each game, the ms that a move took in its servers and in Redis."""
    parts = zip(*zip_longest(*games.values()), strict=True)
    return {
        name: [1000 * sum(seconds) / len(moves) for seconds in zip(*part, strict=True)]
        for name, part in zip(games, parts, strict=True)
    }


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


def against_the_floor(folder):
    with (
        _signalbox(folder / "new", Service) as new,
        _signalbox(folder / "old", release.service) as old,
        _floor(folder / "floor") as bare,
    ):
        for name, setting in _GAMES.items():
            state, rounds = _typical_reply(new.ports[0], random_record(0, *setting)), []
            for seed in range(ROUNDS + 1):
                order = random_record(seed, *setting)
                moves = order.pop("actions")[: None if seed else 40]  # The first warms up.
                sides = _side_by_side(
                    moves,
                    ours=new.play(order, moves),
                    floor=bare.play(orjson.Fragment(state), moves),
                    old=old.play(order, moves),
                )
                # Apart, since workers that play three games at once are not like the others.
                variants = [
                    ("plain", new.play(order, moves)),
                    ("bank", new.play(order | _BANK, moves)),
                    ("gzip", new.play(order, moves, {"Accept-Encoding": "gzip"})),
                ]
                first = seed % len(variants)  # The first to play a move fills caches for the rest.
                sides |= _side_by_side(moves, **dict(variants[first:] + variants[:first]))
                rounds.append({side: ms for side, (ms, _) in sides.items()})
                rounds[-1]["redis"] = sides["ours"][1]
            _report(name, len(state), rounds[1:])


def _report(name, size, rounds):
    ms = {side: f"{median(row[side] for row in rounds):.2f} ms" for side in rounds[0]}

    def ratio(side, baseline):
        return f"{median(row[side] / row[baseline] for row in rounds):.2f}×"

    print(f"A {name} move that reaches four seats, with replies of {size / 1000:.1f} KB")
    print(f"  {ms['ours']}, and {ms['redis']} in Redis")
    print(f"  {ratio('ours', 'floor')} the floor ({ms['floor']})")
    print(f"  {ratio('ours', 'old')} the last release ({ms['old']})")
    print(f"  {ratio('bank', 'plain')} with a bank, and {ratio('gzip', 'plain')} with gzip")


def against_boardgame_io(folder):
    with _signalbox(folder, Service) as ours, _boardgame_io() as peer:
        for name, setting in _GAMES.items():
            state, rounds = _typical_reply(ours.ports[0], random_record(0, *setting)), []
            for seed in range(ROUNDS + 1):  # The first warms up.
                order = random_record(seed, *setting)
                moves = order.pop("actions")
                ms, _ = _side_by_side(moves, plain=ours.play(order, moves))["plain"]
                rounds.append((ms / 1000, peer(state, len(moves))))
            report(f"A {name} move that reaches four seats / boardgame.io", rounds)
