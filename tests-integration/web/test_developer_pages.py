"""The API's reference page and the frontend guide, in a real browser."""

import httpx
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
@pytest.mark.parametrize("with_key", [False, True])
def test_every_example_works_from_top_to_bottom(browser, service, with_key):
    document = httpx.get(f"{service.url}/openapi.json", timeout=60).json()
    operations = {
        operation["operationId"]: operation["security"]
        for methods in document["paths"].values()
        for operation in methods.values()
    }
    failed = {}
    with browser.new_page() as page:
        page.goto(f"{service.url}/docs")
        shown = page.locator(".opblock:has(.opblock-summary-path[data-path^='/'])")
        expect(shown).to_have_count(len(operations), timeout=60_000)
        if with_key:
            page.evaluate("key => page.preauthorizeApiKey('apiKey', key)", service.api_key)
        for block in shown.all():
            name = block.get_attribute("id").rpartition("-")[2]
            if operations[name] == [{"apiKey": []}] and not with_key:
                continue
            block.locator(".opblock-summary-control").click()
            block.get_by_role("button", name="Execute").click()
            status = block.locator(".live-responses-table .response .response-col_status")
            if not status.inner_text().startswith("2"):
                failed[name] = block.locator(".live-responses-table").inner_text()
            block.locator(".opblock-summary-control").click()
    assert failed == {}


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
