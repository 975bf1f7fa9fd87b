"""Requests that do not arrive whole."""

import http.client
import json
import select
import socket
from contextlib import ExitStack

import pytest

from harness import Service, wait_until
from harness.api import Api, ok, people, refused

LARGE = json.dumps({"ruleset": "london", "seats": people(1)}).encode().ljust(1_000_000)


def answer(link):
    response = http.client.HTTPResponse(link)
    response.begin()
    return response.status, json.load(response)["code"]


@pytest.mark.parametrize(
    ("framing", "sent"),
    [
        ("Content-Length: 21", ""),
        ("Content-Length: 21", "{}"),
        ("Content-Length: 20000", "{}".ljust(10_000)),
        ("Transfer-Encoding: chunked", ""),
        ("Transfer-Encoding: chunked", "2\r\n{}\r\n"),
    ],
    ids=["nothing", "valid so far", "large", "no chunk", "no last chunk"],
)
def test_a_body_that_ends_early_changes_nothing(service, api, framing, sent):
    match = api.create()
    with socket.create_connection(("127.0.0.1", service.port), timeout=30) as link:
        link.sendall(
            f"POST {match.path}/seats/0/token HTTP/1.1\r\nHost: x\r\n{framing}\r\n"
            f"Authorization: Bearer {match.tokens[0]}\r\n\r\n{sent}".encode()
        )
        link.shutdown(socket.SHUT_WR)
        assert answer(link) == (400, "malformed_json")
    assert match.view(0)["version"] == 0


def test_headers_without_an_end_are_refused(service):
    with socket.create_connection(("127.0.0.1", service.port), timeout=30) as link:
        link.sendall(b"GET / HTTP/1.1\r\n" + b"X-Filler: %s\r\n" % (b"x" * 7000) * 6)
        assert answer(link) == (413, "too_large")


def test_unfinished_bodies_take_bounded_memory_and_others_play_on(tmp_path):
    env = {"SIGNALBOX_TRUSTED_PROXIES": "127.0.0.1"}
    with Service(tmp_path, env, 1, ["--no-jobs"]) as service, Api(service.url) as api:
        (worker,), match = service.workers(), api.create()

        def begin_uploads(stack, addresses, at_least_refused):
            links = []
            for address in addresses:
                link = socket.create_connection(("127.0.0.1", service.port), timeout=30)
                links.append(stack.enter_context(link))
                head = (
                    f"POST /v1/replays HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: {address}\r\n"
                    f"Content-Length: {len(LARGE)}\r\n\r\n"
                )
                link.sendall(head.encode() + LARGE[:-1])
            wait_until(lambda: len(select.select(links, [], [], 0)[0]) >= at_least_refused)
            return {answer(link) for link in select.select(links, [], [], 0)[0]}

        before = worker.memory_info().rss
        with ExitStack() as stack:
            assert begin_uploads(stack, ["192.0.2.1"] * 100, 92) == {(429, "rate_limited")}
            ok(api.post("/v1/replays", content=LARGE))
            others = [f"192.0.2.{number}" for number in range(2, 102)]
            assert begin_uploads(stack, others, 67) == {(503, "busy")}
            assert worker.memory_info().rss - before < 60 * 2**20
            ok(match.act(0))
            refused(api.post("/v1/replays", content=b"{}"), 422, "invalid_request")
        first = {"X-Forwarded-For": "192.0.2.1"}
        wait_until(lambda: api.post("/v1/replays", content=LARGE, headers=first).is_success)
