"""Has Redis rewrite its append-only file after an erasure.

That file is a list of past commands, so it holds an erased name until it is rewritten. The write
that erases also sets a key that asks for this. The key goes only when a rewrite that began later
has ended well, so no crash can lose the request.
"""

import secrets
import time
from contextlib import suppress

from .. import logs
from ..problems import Problem
from . import keys
from .client import Client
from .plan import Plan
from .session import Session, session

_REQUESTS = [keys.rewrite_due(bucket) for bucket in keys.BUCKETS]
_LOOK_SECONDS = 15
_REST_SECONDS = 1800  # between two rewrites, as each writes every game
_AFTER_FAILURE_SECONDS = 300


def plan_rewrite(plan: Plan, bucket: str) -> None:
    plan.write("HSET", keys.rewrite_due(bucket), "due", "1")


def keep_rewriting(client: Client) -> None:
    while True:
        pause = _LOOK_SECONDS
        with suppress(Problem):  # Redis is away, which the client has logged.
            if due := _due(client):
                done = [_rewrite(client, key, due) for key in client.one_key_per_server(due)]
                pause = _REST_SECONDS if all(done) else _AFTER_FAILURE_SECONDS
        time.sleep(pause)


def _due(client: Client) -> list[str]:
    if not (client.kind == "cluster" or client.call(_REQUESTS[0], "EXISTS", *_REQUESTS)):
        return []
    found = client.call_each([("EXISTS", key) for key in _REQUESTS])
    return [key for key, there in zip(_REQUESTS, found, strict=True) if there]


def _rewrite(client: Client, key: str, due: list[str]) -> bool:
    """On the server that holds this key. False if it should be tried again."""
    requests, ours = client.on_same_server(key, due), secrets.token_hex(8)
    with session(client, key) as server:
        server.call_each([("HSET", request, "due", ours) for request in requests])
        state = client.call_if_allowed(key, "INFO", "persistence") or b""
        if b"aof_enabled:1" in state:
            _outwait_rewrite(server)  # One that is under way began too early.
            if client.call_if_allowed(key, "BGREWRITEAOF") is None:
                logs.write("warning", "Redis refuses BGREWRITEAOF, so its file keeps erased names")
                return False
            if b"aof_last_bgrewrite_status:ok" not in _outwait_rewrite(server):
                return False
        plans = [Plan() for _ in requests]
        for plan, request in zip(plans, requests, strict=True):
            plan.require(request, "due", ours)  # A later erasure has asked again.
            plan.write("DEL", request)
        Plan.commit_each(server, plans)
    return True


def _outwait_rewrite(server: Session) -> bytes:
    while True:
        state: bytes = server.call("INFO", "persistence")
        if b"aof_rewrite_in_progress:0" in state and b"aof_rewrite_scheduled:0" in state:
            return state
        time.sleep(0.25)
