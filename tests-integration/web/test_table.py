"""What both games share: seats, spectators, timers, names and the server's settings."""

import re
from xml.etree import ElementTree

import httpx
import pytest
from playwright.sync_api import expect

from harness import Service
from web import games
from web.test_london import answer_card

HOSTILE = ["<img src=x onerror=alert(1)>", "</text><script>alert(2)</script>&amp;" + "W" * 26]


@pytest.mark.slow
def test_a_seat_outlasts_a_reload_and_can_be_put_aside_to_watch(visit):
    ada = visit().open()
    ada.move("Start the game", "Pass")
    address = ada.page.url
    ada.press("Menu")
    assert ada.link_in("Spectator link") == address
    ada.page.reload()
    expect(ada.headline).to_have_text("Your turn")
    expect(ada.log).to_contain_text("passed")

    ada.press("Menu", ada.page.get_by_role("link", name="Watch as a spectator"))
    expect(ada.headline).to_contain_text("Watching")
    expect(ada.button("Pass")).to_have_count(0)
    ada.press(ada.page.get_by_role("link", name="your games"))
    ada.panel("Your games").get_by_role("link").click()
    expect(ada.headline).to_have_text("Your turn")
    assert ada.page.url == address


@pytest.mark.slow
def test_two_tabs_of_one_browser_keep_a_seat_each(visit):
    ada = visit().open()
    ada.press("Add a friend", "Invite your friends")
    invite = ada.link_in("Invite link")
    tab = ada.context.new_page()
    tab.goto(invite)
    tab.get_by_label("Your name").fill("Bea")
    tab.get_by_role("button", name="Take a seat").click()
    ada.move("Start the game", "Pass")
    for page in (ada.page, tab):
        page.reload()
    expect(ada.headline).to_contain_text(re.compile("Waiting for .Bea"))
    expect(tab.locator("h1")).to_have_text("Your turn")

    ada.open()
    expect(ada.panel("Your games")).to_contain_text(re.compile("Your turn, as .Bea"))

    late = visit()
    late.page.goto(invite)
    expect(late.headline).to_have_text("Every seat is taken")


def test_a_timer_counts_down_and_the_log_tells_of_a_timeout(visit, service):
    ada = visit().open()
    ada.page.get_by_label("Clock").select_option("5 minutes a turn")
    ada.button("Start the game").click()
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"^4:[345]\d$"))
    ada.sit(games.create(service, "london", ["Ada"], turn_seconds=1))
    expect(ada.log).to_contain_text("out of time")


def test_a_lost_seat_and_a_deleted_game_are_explained(visit, service):
    created = games.create(service, "london", ["Ada"])
    path, host = f"/{created['game']['id']}", created["tokens"]["host"]
    ada = visit(failing_requests=True).sit(created)
    games.call(service, "POST", f"{path}/seats/0/token", host)
    expect(ada.alert).to_contain_text("This device was signed out")
    expect(ada.headline).to_contain_text("Watching")
    games.call(service, "DELETE", path, host)
    expect(ada.headline).to_have_text("This game cannot be opened")


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_names_stay_text_in_the_page_and_the_picture(visit, service, ruleset):
    created = games.create(service, ruleset, HOSTILE)
    games.act(service, created, seat=1)
    ada = visit(phone=True).sit(created)
    for name in HOSTILE:
        expect(ada.panel("Players")).to_contain_text(name)
    expect(ada.log).to_contain_text(HOSTILE[1])
    expect(ada.page.locator("main img, main script")).to_have_count(0)
    assert ada.fits_the_screen()

    svg = httpx.get(f"{service.url}/v1/games/{created['game']['id']}/board.svg", timeout=30)
    texts = ElementTree.fromstring(svg.content).itertext()
    assert any(text.startswith(HOSTILE[1][:15]) for text in texts)


def test_the_page_has_a_policy_and_the_test_browser_reports_a_breach(visit):
    visitor = visit().open()
    reply = visitor.page.reload()
    assert "default-src 'self'" in reply.headers["content-security-policy"]
    expect(visitor.page.locator("footer")).to_contain_text(re.compile("Unofficial.*GeoNames", re.S))
    with visitor.context.expect_console_message():
        visitor.page.evaluate("document.body.setAttribute('style', 'color: red')")
    [fault] = visitor.leave()
    assert "Content Security Policy" in fault


@pytest.mark.slow
def test_a_server_that_needs_a_key_says_so_and_an_apps_game_is_played_through_a_restart(
    visit, tmp_path
):
    with Service(tmp_path, {"SIGNALBOX_OPEN_CREATE": None}, workers=1) as keyed:
        ada = visit(keyed.url, hasty=True, failing_requests=True).open()
        ada.button("Start the game").click()
        expect(ada.alert).to_contain_text(re.compile("API key.*SIGNALBOX_OPEN_CREATE"))

        created = games.create(keyed, "london", ["Ada"], managed=True)
        ada.open(f"#/seat/{created['game']['id']}/{created['tokens']['seats'][0]}")
        expect(ada.headline).to_have_text("Your turn")
        keyed.stop()
        expect(ada.page.get_by_text("Connection lost")).to_be_visible()
        keyed.start()
        expect(ada.page.get_by_text("Connection lost")).to_have_count(0)
        ada.move(ada.button("Pass").click)
        expect(ada.log).to_contain_text("passed")

        # An app's game offers only what a seat's token may do there.
        expect(ada.button("Hint")).to_have_count(0)
        ada.press("Menu")
        expect(ada.dialog.get_by_role("button")).to_have_text(["×", "Resign", "Leave"])
        expect(ada.dialog).not_to_contain_text("pectator")
        ada.press("Close")
        while ada.is_to_act():
            answer_card(ada)
        game = games.read(keyed, created)
        assert game["managed"] and game["outcome"]["reason"] == "completed"
        expect(ada.prompt).to_contain_text(f"You scored {game['seats'][0]['score']}.")
        expect(ada.button("Play again")).to_have_count(0)
        ada.open(f"#/watch/{game['id']}")
        expect(ada.page.get_by_text("Only its players can see this game")).to_be_visible()
