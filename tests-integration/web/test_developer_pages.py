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
def test_the_examples_work_from_top_to_bottom(browser, service):
    with browser.new_page() as page:
        page.goto(f"{service.url}/docs")
        for name, status in (
            ("create_game", 201),
            ("act", 200),
            ("get_game", 200),
            ("add_time", 200),
            ("delete_game", 204),
        ):
            operation = page.locator(f'.opblock[id$="-{name}"]')
            operation.locator(".opblock-summary-control").click()
            with page.expect_response(lambda response: "/v1/" in response.url) as answer:
                operation.get_by_role("button", name="Execute").click()
            assert answer.value.status == status, answer.value.text()
            expect(operation.locator(".live-responses-table")).to_be_visible()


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
