"""A bare client, so that tests see the HTTP that any client would."""

import json
import random
import uuid
from contextlib import contextmanager

import httpx

from .processes import wait_until

PASS = {"type": "pass"}
STREAM = {"Accept": "text/event-stream"}


def new_key():
    return str(uuid.uuid4())


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, status, code):
    """Also checks the shape that every error has."""
    problem = ok(response, status)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert (problem["code"], problem["type"]) == (code, f"/problems/{code}"), problem
    assert problem["status"] == status and problem["title"] and problem["detail"]
    return problem


def people(count):
    return [{"name": f"Player {number}"} for number in range(count)]


class Api:
    def __init__(self, url, **options):
        limits = httpx.Limits(max_connections=None)
        self.http = httpx.Client(base_url=url, timeout=60, limits=limits, verify=False, **options)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.http.close()

    def send(self, method, path, body=None, token=None, key=None, api_key=None, **more):
        named = {
            "Authorization": token and f"Bearer {token}",
            "Idempotency-Key": key,
            "X-API-Key": api_key,
        }
        headers = {name: value for name, value in named.items() if value}
        headers |= more.pop("headers", {})
        return self.http.request(method, path, json=body, headers=headers, **more)

    def get(self, path, **more):
        return self.send("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.send("POST", path, body, **more)

    def create(self, ruleset="london", seats=1, api_key=None, key=None, **fields):
        """Unmanaged, as `Match` watches without a token. `managed=None` gives the default."""
        seats = people(seats) if isinstance(seats, int) else seats
        body = {"ruleset": ruleset, "seats": seats, **({"managed": False} if api_key else {})}
        body |= fields
        return Match(self, ok(self.post("/v1/games", body, api_key=api_key, key=key), 201))


class Match:
    """One game, with its tokens."""

    def __init__(self, api, created):
        self.api = api
        self.created = created
        self.id = created["game"]["id"]
        self.path = f"/v1/games/{self.id}"
        self.host = created["tokens"]["host"]
        self.invite = created["tokens"]["invite"]
        self.tokens = list(created["tokens"]["seats"])

    def get(self, suffix="", **more):
        return self.api.get(self.path + suffix, **more)

    def post(self, suffix, body=None, **more):
        return self.api.post(self.path + suffix, body, **more)

    def delete(self, **more):
        return self.api.send("DELETE", self.path, **more)

    def view(self, seat=None, **params):
        return ok(self.get(token=None if seat is None else self.tokens[seat], params=params))

    def events(self, **params):
        return ok(self.get("/events", params=params))["events"]

    def act(self, seat, action=PASS, key=None, **fields):
        return self.post("/actions", {"action": action, **fields}, token=self.tokens[seat], key=key)

    def join(self, name="Guest", **more):
        joined = ok(self.post("/join", {"invite": self.invite, "name": name}, **more), 201)
        self.tokens[joined["seat"]] = joined["token"]
        return joined

    def play(self, moves=10_000, seed=0):
        """Random moves for the seats that have tokens, until the end or for so many moves."""
        rng, game = random.Random(seed), self.view()
        while game["status"] == "playing" and moves:
            seat = next((s for s in game["to_act"] if not game["seats"][s]["bot"]), None)
            if seat is None:
                game = self.view(after=game["version"], wait=30)
                continue
            if not game["you"] or game["you"]["seat"] != seat:
                game = self.view(seat)
            action = rng.choice(game["you"]["legal_actions"])
            game = ok(self.act(seat, action, new_key(), decision=game["you"]["decision"]))
            moves -= 1
        return game

    def until(self, condition, seconds=30):
        def met():
            game = self.view()
            return game if condition(game) else None

        return wait_until(met, seconds, "the game to change")

    def finished(self, seconds=60):
        return self.until(lambda game: game["status"] == "finished", seconds)

    @contextmanager
    def stream(self, headers=None, **params):
        """Yields an iterator of events once the stream is open."""
        headers = STREAM | (headers or {})
        path = f"{self.path}/events"
        with self.api.http.stream("GET", path, headers=headers, params=params) as response:
            assert response.status_code == 200
            assert response.headers["Content-Type"] == "text/event-stream"
            yield _events(response)


def _events(response):
    last_id = None
    for line in response.iter_lines():
        assert not line.startswith("event:"), "EventSource's onmessage gets only unnamed messages"
        if line.startswith("id: "):
            last_id = int(line[4:])
        elif line.startswith("data: "):
            event = json.loads(line[6:])
            assert event["version"] == last_id
            yield event


def metric(api, series):
    lines = api.get("/metrics").text.splitlines()
    return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(series))
