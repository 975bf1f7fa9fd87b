"""What long lists and replays cost the worker, and how long they hold up another caller."""

import time
from concurrent.futures import ThreadPoolExecutor

import orjson

from harness import API_KEY
from harness.api import Api, ok, people
from harness.old_stores import load_copies
from harness.service import run_command

from .moves import report
from .progress import HARD_NETWORK
from .rig import cpu_seconds, random_record, signalbox


def _measure(name, service, quiet_path, request):
    """In the worker's CPU, so that a busy machine changes little."""
    start, waits = service.cpu(), [0]
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(request)
        while not asking.done():
            before = service.cpu()
            service.get(quiet_path, None)
            waits.append(service.cpu() - before)
            time.sleep(0.02)
    assert asking.result().is_success, asking.result().text
    cost, wait = 1000 * (service.cpu() - start), 1000 * max(waits)
    print(f"{name}: {cost:.0f} ms. Another caller waited for at most {wait:.0f} ms")


def long_requests(folder):
    with (
        signalbox(folder, SIGNALBOX_RATE_LIMIT=0) as (service, redis),
        Api(f"http://127.0.0.1:{service.port}") as api,
    ):
        quiet = api.create().path

        def measure(name, path, body=None):
            method = "POST" if body else "GET"
            _measure(name, service, quiet, lambda: api.send(method, path, body, api_key=API_KEY))

        hard = orjson.loads(HARD_NETWORK.read_bytes())
        for _ in range(100):
            game = ok(api.post("/v1/games", hard, api_key=API_KEY), 201)["game"]
            ok(api.post(f"/v1/games/{game['id']}/abort", api_key=API_KEY))
        measure("A list of 100 aborted games with the hardest network", "/v1/games?limit=100")
        load_copies("0.2.0", redis.client, 1000, lambda game: '"owner":"acme"' in game["origin"])
        run_command("migrate", SIGNALBOX_REDIS_URL=redis.url).check_returncode()
        measure(
            "A cold page of 1,000 games", "/v1/games?limit=1000&updated_after=2020-01-01T00:00:00Z"
        )
        long = random_record(0, "europe", 5, {"preset": "published"})
        measure(f"Judging a record of {len(long['actions'])} actions", "/v1/replays", long)
        game = ok(api.post("/v1/games", long, api_key=API_KEY), 201)["game"]
        measure("Its last version but one", f"/v1/games/{game['id']}?version={game['version'] - 1}")
        measure("Its events", f"/v1/games/{game['id']}/events")


def changes_of_a_user(folder):
    with (
        signalbox(folder, SIGNALBOX_RATE_LIMIT=0) as (service, redis),
        Api(f"http://127.0.0.1:{service.port}") as api,
    ):
        for count in (500, 5000):
            seats = [people(1)[0] | {"external_id": str(count)}]
            for _ in range(count):
                api.create(seats=seats, api_key=API_KEY)

        def cost(user):
            pids = service.worker.pid, redis.process.pid
            before = cpu_seconds(*pids)
            params = {"external_id": user, "updated_after": "2020-01-01T00:00:00Z", "limit": 10}
            for _ in range(10):
                ok(api.get("/v1/games", api_key=API_KEY, params=params))
            return (cpu_seconds(*pids) - before) / 10

        pairs = ((cost(5000), cost(500)) for _ in range(8))
        report("A page of a user's changes, with 5,000 games / 500, Redis included", pairs)
