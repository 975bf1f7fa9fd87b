import pytest
from playwright.sync_api import expect, sync_playwright

from harness.programs import CHROMIUM, need
from web.visitor import LAN_HOST, PATIENCE_MS, Visitor


# Not for the whole session: Playwright's event loop must be gone before any asyncio test runs.
@pytest.fixture(scope="module")
def browser():
    path = need(*CHROMIUM)
    flags = [
        "--disable-background-networking",
        "--disable-gpu",  # An emulated one costs far more than none.
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
    ]
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=flags)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def idle_visitors(browser):
    """Profiles are used again, because opening one costs more than most tests do."""
    return []


@pytest.fixture
def visit(browser, idle_visitors, service):
    """Gives visitors, each with a browser profile of its own. Any fault of a page fails a test."""
    visitors = []

    def arrive(url=service.url, phone=False, hasty=False, failing_requests=False):
        kind = (url, phone, hasty)
        alike = [idle for idle in idle_visitors if (idle.url, idle.phone, idle.hasty) == kind]
        if alike:
            idle_visitors.remove(alike[0])
        visitor = alike[0] if alike else Visitor(browser, *kind)
        visitor.failing_requests = failing_requests
        visitors.append(visitor)
        return visitor

    yield arrive
    faults = [fault for visitor in visitors for fault in visitor.leave()]
    idle_visitors.extend(visitors)
    assert faults == []
