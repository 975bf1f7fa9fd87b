"""Every page comes back by itself, and says only what is true meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from web import games

API = "**/v1/**"


def offline(visitor):
    return visitor.page.get_by_text("Connection lost")


def test_a_spectator_follows_live_and_catches_up_after_a_dropped_connection(visit, service):
    created = games.create(service, "london", ["Ada"])
    watcher = visit(failing_requests=True).open(f"#/game/{created['game']['id']}")
    expect(watcher.headline).to_contain_text("Watching")
    games.act(service, created)
    expect(watcher.log.get_by_role("listitem")).to_have_count(1)

    watcher.context.set_offline(True)
    expect(offline(watcher)).to_be_visible()
    for _ in range(3):
        games.act(service, created)
    watcher.context.set_offline(False)
    expect(watcher.log.get_by_role("listitem")).to_have_count(4)
    expect(offline(watcher)).to_have_count(0)


def test_a_move_whose_reply_is_lost_counts_once_and_leaves_no_notice(visit, service):
    created = games.create(service, "london", ["Ada"])
    ada = visit(failing_requests=True).sit(created)
    sent = ada.lose_replies("**/actions?*")
    ada.press("Pass")
    expect(ada.log).to_contain_text("passed")
    expect(ada.prompt).to_contain_text("Draw")
    with ada.page.expect_response("**/actions?*") as answer:
        ada.page.unroute_all(behavior="wait")
    assert answer.value.request.headers["idempotency-key"] == sent[0].headers["idempotency-key"]
    assert games.read(service, created)["version"] == 1
    expect(ada.alert).to_have_count(0)
    expect(offline(ada)).to_have_count(0)


def test_a_move_shows_that_it_is_being_sent_and_does_not_hold_up_leaving(visit, service):
    created = games.create(service, "london", ["Ada", "Bea"])
    ada = visit(hasty=True, failing_requests=True).sit(created)
    ada.page.route("**/actions?*", lambda route: None)  # As a frozen server does.
    ada.press("Pass")
    expect(ada.prompt).to_have_text("Sending your move…")
    ada.context.clock.run_for(10_000)
    expect(offline(ada)).to_be_visible()
    ada.press("Pass")
    expect(ada.sign).to_have_text("Your move is still on its way.")
    ada.press("Menu", "Leave", "Yes")
    expect(ada.button("Start the game")).to_be_visible()
    expect(ada.panel("Your games")).to_have_count(0)
    assert games.read(service, created, seat=1)["seats"][0]["left"]


def test_a_move_that_waits_out_an_outage_is_still_sent_from_the_front_page(visit, service):
    created = games.create(service, "london", ["Ada", "Bea"])
    ada = visit(failing_requests=True).sit(created)
    ada.page.route("**/actions?*", lambda route: route.abort())
    ada.press("Pass", ada.page.get_by_role("link", name="your games"))
    expect(ada.panel("Your games")).to_contain_text("Sending your move…")
    with ada.page.expect_response("**/actions?*"):
        ada.page.unroute_all(behavior="wait")
    assert games.moves_made(service, created) == 1


def test_a_frozen_server_shows_to_someone_who_is_not_moving(visit, service):
    created = games.create(service, "london", ["Ada"])
    watcher = visit(hasty=True, failing_requests=True).open(f"#/game/{created['game']['id']}")
    expect(watcher.headline).to_contain_text("Watching")
    watcher.page.route(API, lambda route: None)  # The open stream stays silent too.
    with watcher.page.expect_request(API):
        watcher.context.clock.run_for(20_000)
    watcher.context.clock.run_for(10_000)
    expect(offline(watcher)).to_be_visible()


def test_a_move_that_comes_too_late_is_told_that_a_bot_moved(visit, service):
    created = games.create(service, "london", ["Ada"], turn_seconds=3600)
    ada = visit(failing_requests=True).sit(created)

    def after_the_deadline(route):
        path = f"/{created['game']['id']}/seats/0/timeout"
        games.call(service, "POST", path, headers={"X-API-Key": service.api_key})
        route.continue_()

    ada.page.route("**/actions?*", after_the_deadline)
    with ada.page.expect_response("**/actions?*"):
        ada.press("Pass")
    expect(ada.news).to_contain_text("Your time ran out, and a bot moved for you")
    expect(ada.table).not_to_contain_text("decision")


@pytest.mark.parametrize("page", ["front", "invitation"])
def test_a_page_opened_in_an_outage_comes_back_and_works(visit, service, page):
    created = games.lobby(service, "london", [{"name": "Ada"}, {"open": True}])
    invitation = f"#/join/{created['game']['id']}/{created['tokens']['invite']}"
    ada = visit(hasty=True, failing_requests=True)
    ada.page.route(API, lambda route: route.fulfill(status=502, body="Bad Gateway"))
    ada.open("#/" if page == "front" else invitation)
    for _ in range(12):  # For longer than the SDK would try by default.
        expect(offline(ada)).to_be_visible()
        with ada.page.expect_response(API):
            ada.context.clock.run_for(3000)
    ada.page.unroute_all(behavior="wait")
    ada.press("Start the game" if page == "front" else "Take a seat")
    expect(ada.headline).to_have_text("Your turn")
    expect(offline(ada)).to_have_count(0)


@pytest.mark.parametrize("request_made", ["join", "create"])
def test_a_seat_is_kept_through_a_lost_reply_and_a_reload(visit, service, request_made):
    ada = visit(failing_requests=True)
    if request_made == "join":
        created = games.lobby(service, "london", [{"name": "Bea"}, {"open": True}])
        ada.open(f"#/join/{created['game']['id']}/{created['tokens']['invite']}")
    else:
        ada.open()
    pattern = re.compile(r"/(join|v1/games)$")
    sent = ada.lose_replies(pattern)
    ada.press("Take a seat" if request_made == "join" else "Start the game")
    expect(offline(ada)).to_be_visible()
    ada.page.goto("about:blank")
    ada.page.unroute_all(behavior="ignoreErrors")
    with ada.page.expect_request(pattern) as again:
        ada.page.go_back()
    assert again.value.headers["idempotency-key"] == sent[0].headers["idempotency-key"]
    ada.move("Pass")


def test_a_replay_step_that_fails_does_not_claim_to_be_shown(visit, service):
    created = games.create(service, "london", ["Ada"], games.finished)
    ada = visit(failing_requests=True).sit(created)
    ada.page.route(re.compile("[?&]version="), lambda route: route.abort())
    ada.page.get_by_role("slider").fill("10")
    expect(offline(ada)).to_be_visible()
    expect(ada.panel("Replay")).to_contain_text("Loading move 10…")
    ada.page.unroute_all(behavior="wait")
    expect(ada.panel("Replay")).to_contain_text("Move 10 of")
    expect(ada.table).to_have_attribute("data-version", "10")


@pytest.mark.slow
def test_more_tabs_than_a_browser_has_connections_all_follow_and_play(visit, service):
    created = games.create(service, "london", ["Ada"])
    ada = visit().sit(created)
    tabs = [ada.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(ada.page.url)
        expect(tab.locator("h1")).to_have_text("Your turn")
    ada.move("Pass")
    for page in (ada.page, *tabs):
        expect(page.get_by_role("log")).to_contain_text("passed")
