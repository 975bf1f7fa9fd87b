"""The API's reference page and the frontend guide, in a real browser."""

import pytest
from playwright.sync_api import expect

from harness.manual import blocks


@pytest.mark.slow
def test_the_reference_page_shows_the_routes_and_loads_nothing_from_elsewhere(browser, service):
    with browser.new_page() as page:
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(f"{service.url}/docs")
        page.get_by_text("Make a move").click()
        expect(page.get_by_text("Idempotency-Key").first).to_be_visible()
        assert errors == [] and all(url.startswith((service.url, "data:")) for url in requests)


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_page_finds_each_example_a_game(browser, service):
    """All of the examples run under Node, where they take far less time."""
    with browser.new_page() as page:
        page.set_default_timeout(120_000)  # Swagger UI takes seconds of CPU to open a route.
        page.goto(f"{service.url}/docs")
        for name in ("create_game", "join_game", "time_out_seat"):
            operation = page.locator(f'.opblock[id$="-{name}"]')
            operation.locator(".opblock-summary-control").click()
            if name == "time_out_seat":
                page.evaluate("key => page.preauthorizeApiKey('apiKey', key)", service.api_key)
            operation.get_by_role("button", name="Execute").click()
            status = operation.locator(".live-responses-table .response .response-col_status")
            assert status.inner_text().startswith("20"), name
            operation.locator(".opblock-summary-control").click()


def test_the_frontend_guide_plays_a_game_from_another_origin(browser, service):
    guide = "\n".join(blocks("docs/frontend-guide.md", "js"))
    with browser.new_page() as page:
        lines = []
        page.on("console", lambda line: lines.append(line.text))
        page.goto(f"http://localhost:{service.port}/healthz")
        page.evaluate(f"async () => {{ {guide.replace('http://127.0.0.1:8000', service.url)} }}")
    assert {"Unchanged: 304", "Rematch: playing"} <= set(lines)
    assert any(line.startswith("Refused: unknown_station D33 [D") for line in lines)
    versions = [int(line.split()[0]) for line in lines if line[0].isdigit()]
    assert len(versions) > 30 and versions == list(range(versions[0], versions[0] + len(versions)))
