"""Our streams, as the libraries that people use read them."""

import json
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import httpx
import httpx_sse
import pytest
import requests
import sseclient

from harness import wait_until
from harness.api import STREAM, Api, ok
from harness.programs import need
from signalbox_rules import new_game

HERE = Path(__file__).parent
NAMES = ["Åsa", "Zoë 🚂", "two\u2028lines"]


def data_of(lines):
    return (line.removeprefix("data: ") for line in lines if line.startswith("data: "))


def by_requests(url):
    with requests.get(url, headers=STREAM, stream=True, timeout=30) as response:
        yield from data_of(response.iter_lines(decode_unicode=True))


def by_httpx(url):
    with httpx.stream("GET", url, headers=STREAM, timeout=30) as response:
        yield from data_of(response.iter_lines())


def by_httpx_sse(url):
    with httpx.Client(timeout=30) as client, httpx_sse.connect_sse(client, "GET", url) as source:
        yield from (message.data for message in source.iter_sse())


def by_sseclient(url):
    for message in sseclient.SSEClient(url, headers={"Accept-Encoding": "identity"}, timeout=30):
        yield message.data
        if "game_aborted" in message.data:  # It would connect again for ever.
            return


def by_fetch_event_source(url):
    command = [need("node"), HERE / "fetch_event_source.cjs", url]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as node:
        yield from map(json.loads, node.stdout)


READERS = [by_requests, by_httpx, by_httpx_sse, by_sseclient, by_fetch_event_source]


@pytest.fixture(scope="module")
def followed(service):
    """What each reader got of a game that was quiet for a while, and when bytes arrived."""
    if not (HERE / "node_modules").exists():
        subprocess.run([need("npm"), "ci", "--no-audit", "--no-fund"], cwd=HERE, check=True)
    with Api(service.url) as api, ThreadPoolExecutor(2 * len(READERS) + 1) as pool:
        match, got, arrivals = api.create(), {}, []
        ok(match.post("/seats/0/rename", {"name": NAMES[0]}, token=match.host))

        def listen():
            with api.http.stream("GET", match.path, headers=STREAM) as response:
                arrivals.extend((time.monotonic(), part) for part in response.iter_bytes())

        def read(reader, suffix):
            for data in reader(f"{service.url}{match.path}{suffix}?after=0"):
                got.setdefault((reader, suffix), []).append(data)

        tasks = [pool.submit(read, r, suffix) for r in READERS for suffix in ("", "/events")]
        try:
            wait_until(lambda: len(got) == len(tasks), what="every reader's first message")
            tasks.append(pool.submit(listen))
            wait_until(lambda: len(arrivals) >= 2, what="a keep-alive")
            for name in NAMES[1:]:
                ok(match.post("/seats/0/rename", {"name": name}, token=match.host))
            time.sleep(1.5)  # The other streams' periods differ by this much.
        finally:
            ok(match.post("/abort", token=match.host))
        for task in tasks:
            task.result()
        return match.events(), got, arrivals


@pytest.mark.parametrize("reader", READERS)
def test_a_reader_gets_every_event_whole_and_nothing_else(followed, reader):
    events, got, _ = followed
    assert [event["name"] for event in events[:3]] == NAMES
    assert [json.loads(data) for data in got[reader, "/events"]] == events
    assert [event for data in got[reader, ""] for event in json.loads(data)["events"]] == events


def test_no_silence_reaches_the_ten_seconds_of_okhttp(followed):
    _, _, arrivals = followed
    assert arrivals[1][1] == b":\n"
    assert max(later - earlier for (earlier, _), (later, _) in pairwise(arrivals)) < 10


@pytest.mark.parametrize("seat", [None, 2])
def test_no_message_of_a_resumed_game_is_too_large_for_the_readers_of_go(api, seat):
    record = {"options": {"preset": "published"}, "seed": "long", "actions": []}
    game, rng = new_game("europe", 4, record["seed"], record["options"]), random.Random(0)
    while game.to_act:
        action = rng.choice(game.legal_actions(mover := game.to_act[0]))
        record["actions"].append({"seat": mover, "action": action.to_json()})
        game = game.apply(mover, action)
    match = api.create("europe", 4, **record)
    token = None if seat is None else match.tokens[seat]
    blocks = match.get(token=token, headers=STREAM | {"Last-Event-ID": "0"}).content.split(b"\n\n")
    assert sum(map(len, blocks)) > 2**16 and max(map(len, blocks)) < 2**15
    *behind, last = messages = [json.loads(block.partition(b"data: ")[2]) for block in blocks[:-1]]
    events = [event for message in messages for event in message["events"]]
    assert events == ok(match.get("/events", token=token))["events"]
    assert last["game"] == match.view(seat) and "behind" not in last
    for message in behind:
        then = match.view(seat, version=message["events"][-1]["version"])
        if seat is not None:
            then["you"]["legal_actions"] = []
        assert message["behind"] and message["game"] == then
