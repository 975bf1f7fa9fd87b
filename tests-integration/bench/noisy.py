"""How long one quiet API key waits while every kind of noisy caller is at work at once."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import datetime
from itertools import pairwise
from statistics import median

import httpx
import orjson

from harness import API_KEY, OTHER_KEY, Service
from harness.api import Api, ok
from harness.receiver import Receiver, self_signed

from .rig import random_record

SECONDS = 20
WAITING_SLOTS = 200  # on each worker
WORKERS = 2
ADA = {"name": "Ada"}
_BIG_BODY = orjson.dumps({f"unknown{number}": 0 for number in range(53_000)})


def a_quiet_key_among_noisy_callers(folder):
    tls = self_signed(folder)
    with Receiver() as hanging, Receiver("RIVAL", tls) as receiver:
        hanging.may_answer.clear()
        env = {
            "SIGNALBOX_OPEN_CREATE": 0,
            "SIGNALBOX_MAX_WAITERS": WAITING_SLOTS,
            "SSL_CERT_FILE": tls[0],
        }
        env |= hanging.settings | receiver.settings
        with Service(folder, env, WORKERS) as service, ExitStack() as noise:
            _make_noise(service, noise)
            waits, refusals = _play_quietly(service, receiver)
    print(f"Among noisy callers, a quiet key was refused {refusals} times, and waited")
    for what, seconds in waits.items():
        figures = f"median {1000 * median(seconds):.0f} ms, at most {1000 * max(seconds):.0f} ms"
        print(f"  for {len(seconds)} {what}: {figures}")


def _make_noise(service, stack):
    api = stack.enter_context(Api(service.url))
    record = random_record(0, seats=4)
    long = api.create(**record, api_key=API_KEY)
    # All of them also send webhooks, to a receiver that hangs.
    for count, seats in (
        (200, [ADA]),
        (200, [{"bot": "expert"}]),
        (1000, [{"bot": "greedy"}] * 2),
    ):
        for _ in range(count):
            api.create(seats=seats, api_key=API_KEY)
    watched = api.create(api_key=API_KEY)

    request = f"GET {watched.path}/events HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\n\r\n"
    for _ in range(3 * WAITING_SLOTS):
        link = stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
        link.sendall(request.encode())

    def send_a_big_body_without_a_key():
        api.post("/v1/games", content=_BIG_BODY, headers={"Content-Type": "application/json"})

    def replace_a_token():
        reply = watched.post("/seats/0/token", token=watched.tokens[0])
        watched.tokens[0] = reply.json().get("token", watched.tokens[0])

    def step_through_a_game():
        for version in range(len(record["actions"])):
            if not done.is_set():
                long.get(f"?version={version}", api_key=API_KEY)

    def repeat(act):
        while not done.is_set():
            with suppress(httpx.TransportError):  # A body that is not read ends its connection.
                act()

    done = threading.Event()
    acts = [*[send_a_big_body_without_a_key] * 8, replace_a_token, step_through_a_game]
    threads = stack.enter_context(ThreadPoolExecutor(len(acts)))
    for act in acts:
        stack.callback(threads.submit(repeat, act).result)  # Noise that fails is no noise.
    stack.callback(done.set)


def _play_quietly(service, receiver):
    """What never comes counts as having come at the end."""
    with Api(service.url) as api, ThreadPoolExecutor() as threads:
        timed = api.create("europe", 2, OTHER_KEY, turn_seconds=1)
        end = time.time() + SECONDS
        greedy, expert = threads.map(lambda bot: _face(api, bot, end), ("greedy", "expert"))
        created = ok(timed.get(api_key=OTHER_KEY))["created_at"]
        events = ok(timed.get("/events", api_key=OTHER_KEY))["events"]
    turns = [*map(_seconds, [created, *(event["at"] for event in events)]), time.time()]
    late = [later - earlier - 1 for earlier, later in pairwise(turns) if later - earlier >= 1]
    taken = dict(receiver.messages)
    webhooks = [receiver.taken_at[id] - _seconds(m["timestamp"]) for id, m in taken.items()]
    waits = {
        "moves": greedy[0] + expert[0],
        "turns of a greedy bot": greedy[1],
        "turns of an expert bot, with its thinking": expert[1],
        "deadlines": late,
        "webhooks over HTTPS": webhooks or [SECONDS],
    }
    return waits, greedy[2] + expert[2]


def _face(api, bot, end):
    """Plays against the bot. Returns the seconds of each move and of each answer, and refusals."""
    moves, answers, refusals, game = [], [], 0, {"status": "finished"}
    while time.time() < end:
        if game["status"] == "finished":
            match = api.create("europe", [ADA, {"bot": bot}], OTHER_KEY)
            game = match.view(0)
        began = time.time()
        if actions := game["you"]["legal_actions"]:
            reply, waits = match.act(0, actions[0]), moves
        else:
            poll = {"after": game["version"], "wait": max(1, round(end - began))}
            reply, waits = match.get(token=match.tokens[0], params=poll), answers
        waits.append(time.time() - began)
        if reply.is_error:
            waits.pop()
            refusals += 1
            time.sleep(0.25)
            reply = match.get(token=match.tokens[0])
        if reply.status_code == 200:
            game = reply.json()
        if game["you"]["legal_actions"]:
            time.sleep(0.1)
    return moves or [SECONDS], answers or [SECONDS], refusals


def _seconds(moment):
    return datetime.fromisoformat(moment).timestamp()
