import signal

import pytest

from harness import Service
from harness.api import Api


def pytest_configure():
    # A shell starts background jobs with SIGINT ignored. The programs that tests interrupt
    # would inherit that, but they do not inherit a handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """Two workers and a private Redis, for every test that does them no harm."""
    # All tests come from one address, so together they would pass its default limit.
    env = {"SIGNALBOX_RATE_LIMIT": "1000000"}
    with Service(tmp_path_factory.mktemp("service"), env) as running:
        yield running


@pytest.fixture
def api(service):
    with Api(service.url) as client:
        yield client
