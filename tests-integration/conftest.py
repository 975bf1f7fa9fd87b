import pytest

from harness import Service
from harness.api import Api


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
