"""10,000 waiting clients on one worker: its memory for each, and how soon a move wakes them."""

import http.client
import resource
import socket
import time
import zlib
from contextlib import ExitStack
from statistics import quantiles

import orjson

from harness import wait_until
from harness.api import PASS, Api, metric, people

from .rig import signalbox

CLIENTS = 10_000
CLIENTS_PER_GAME = 4
MOVES = 500
_SPANS = (
    "a move, from sending it to its reply, with the fsync",
    f"from that reply until the game's {CLIENTS_PER_GAME} clients have it",
    "both",
)
_KINDS = {
    "seat streams": ("", "text/event-stream"),
    "seat streams with gzip": ("", "text/event-stream", "gzip"),
    "long polls": ("?after=0&wait=60", "application/json"),
    "event streams": ("/events", "text/event-stream"),
}


def waiting_clients(folder):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (CLIENTS + 500, hard))
    for name, kind in _KINDS.items():
        with signalbox(folder / name, SIGNALBOX_RATE_LIMIT=1_000_000) as (service, _):
            size, delays = _measure(service, *kind)
        print(f"{CLIENTS:,} {name}: {size / 1000:.1f} KB each")
        for span, times in zip(_SPANS, zip(*delays, strict=True), strict=True):
            cuts = quantiles(times, n=100)
            print(f"  {span}: median {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms")


def _measure(service, suffix, accept, encoding="identity"):
    order = {"ruleset": "london", "seats": people(CLIENTS_PER_GAME)}
    games = [
        orjson.loads(service.post("/v1/games", order)) for _ in range(CLIENTS // CLIENTS_PER_GAME)
    ]
    with ExitStack() as stack, Api(f"http://127.0.0.1:{service.port}") as api:

        def wait_for(game, token):
            link = stack.enter_context(socket.create_connection(("127.0.0.1", service.port), 30))
            target = f"/v1/games/{game['game']['id']}{suffix}"
            headers = f"Host: x\r\nAccept: {accept}\r\nAuthorization: Bearer {token}\r\n"
            headers += f"Accept-Encoding: {encoding}\r\n"
            link.sendall(f"GET {target} HTTP/1.1\r\n{headers}\r\n".encode())
            return stack.enter_context(http.client.HTTPResponse(link))

        before, links = service.worker.memory_info().rss, []
        for number, game in enumerate(games, 1):
            links.append([wait_for(game, token) for token in game["tokens"]["seats"]])
            if number % 50 == 0:
                count = number * CLIENTS_PER_GAME
                wait_until(
                    lambda count=count: metric(api, "signalbox_waiters") == count,
                    what=f"{count} waiting clients",
                )
        size = (service.worker.memory_info().rss - before) / CLIENTS
        service.reconnect()
        pairs = zip(games[-MOVES:], links[-MOVES:], strict=True)
        return size, [_wake(service, game, replies, encoding) for game, replies in pairs]


def _wake(service, game, replies, encoding):
    began = time.perf_counter()
    service.post(
        f"/v1/games/{game['game']['id']}/actions", {"action": PASS}, game["tokens"]["seats"][0]
    )
    stored = time.perf_counter()
    for reply in replies:
        reply.begin()
        received, unzip = b"", zlib.decompressobj(31).decompress if encoding == "gzip" else bytes
        while b'"version":1' not in received:
            part = reply.read1()
            assert part, received
            received += unzip(part)
    woken = time.perf_counter()
    return stored - began, woken - stored, woken - began
