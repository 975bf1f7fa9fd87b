"""The service's clock is an hour ahead for a moment, and is then put right."""

import pytest

from harness import API_KEY, Service, wait_until
from harness.api import Api, ok
from harness.receiver import Receiver

# Every Python process of the service loads this. Redis keeps the true time.
SITECUSTOMIZE = """
import os, time
true_ns, flag = time.time_ns, os.path.join(os.path.dirname(__file__), "ahead")
time.time_ns = lambda: true_ns() + os.path.exists(flag) * 3600 * 10**9
"""


@pytest.fixture(scope="module")
def jumped(tmp_path_factory):
    """A game whose last move was made an hour ahead, while no job ran."""
    folder = tmp_path_factory.mktemp("jump")
    (folder / "sitecustomize.py").write_text(SITECUSTOMIZE)
    receiver = Receiver()
    env = receiver.settings | {"PYTHONPATH": folder}
    with Service(folder, env, workers=1) as service, Api(service.url) as api, receiver:
        (jobs,) = wait_until(lambda: service.descendants("signalbox_api jobs"))
        match = api.create(seats=[{"name": "Ada"}, {"bot": "greedy"}], api_key=API_KEY)
        match.until(lambda game: game["to_act"] == [0])
        # The receiver would refuse these if they were signed an hour ahead.
        wait_until(lambda: len(receiver.about(match.id)) == 2)
        (folder / "ahead").touch()
        sweeps = sweeps_so_far(service)
        wait_until(lambda: sweeps_so_far(service) > sweeps + 64, what="a sweep")
        jobs.suspend()
        ok(match.act(0))
        (folder / "ahead").unlink()
        jobs.resume()
        yield api, receiver, match


def sweeps_so_far(service):
    return service.redis().info("commandstats")["cmdstat_zrange"]["calls"]


def test_the_games_bot_moves_and_its_webhooks_go_out(jumped):
    _, receiver, match = jumped
    match.until(lambda game: game["version"] == 3)
    wait_until(lambda: len(receiver.about(match.id, "seat.to_act")) == 2)


def test_sweeps_go_on(jumped):
    """A deadline that is this far off is not announced, so only a sweep can find it."""
    api, _, _ = jumped
    api.create(turn_seconds=7).until(lambda game: game["version"] > 0)
