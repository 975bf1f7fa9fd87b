"""What a host can do in the lobby and in play, rematches, and the list of one's games."""

import re

import pytest
from playwright.sync_api import expect

from signalbox_rules import get_ruleset
from web import games

OPEN = {"open": True}


def seat_row(visitor, seat):
    return visitor.page.locator(".roster li").nth(seat)


def invite_friends(visitor, count, name="Ada"):
    visitor.open().page.get_by_label("Your name").fill(name)
    visitor.press(*["Add a friend"] * count, "Invite your friends")
    return visitor.link_in("Invite link")


def accept(visitor, invite, name=""):
    visitor.page.goto(invite)
    visitor.page.get_by_label("Your name").fill(name)
    visitor.press("Take a seat")


@pytest.mark.slow
def test_a_host_removes_a_stranger_replaces_the_invite_seats_a_bot_and_starts(visit):
    ada, guest = visit(hasty=True), visit(phone=True, hasty=True, failing_requests=True)
    first_invite = invite_friends(ada, 2)
    guest.page.goto(ada.page.url)
    expect(guest.page.get_by_text("you need the invite link")).to_be_visible()
    accept(guest, first_invite, "Stranger")
    expect(seat_row(ada, 1)).to_contain_text("Stranger")

    ada.press("Remove", "Yes")
    expect(guest.alert).to_contain_text("The host removed you")
    ada.press("Replace the invite", "Yes")
    expect(ada.page.get_by_label("Invite link", exact=True)).not_to_have_value(first_invite)
    expect(guest.page.get_by_label("Invite link", exact=True)).to_have_count(0)
    guest.page.goto(first_invite)
    expect(guest.headline).to_have_text("This invite was replaced")
    accept(guest, first_invite.removesuffix("/0"))
    expect(guest.alert).to_contain_text("This invite does not work")

    ada.press(seat_row(ada, 2).get_by_role("button", name="Give to a bot"))
    expect(ada.dialog).to_contain_text("cannot be opened again")
    ada.press("Yes")
    expect(seat_row(guest, 2)).to_contain_text("Beginner bot")
    expect(ada.button("Start the game")).to_be_disabled()
    accept(guest, ada.link_in("Invite link"), "Bea")
    expect(guest.headline).to_have_text(re.compile("Waiting for .Ada"))
    expect(ada.page).to_have_title(re.compile("^Ready to start"))
    ada.press("Start the game")
    for visitor in (ada, guest):
        expect(visitor.headline).to_have_text("Your turn")
        expect(visitor.news).to_be_empty()
    expect(ada.log).to_contain_text(
        re.compile("Bea. joined.*Stranger. is no longer.*Stranger. joined")
    )


def test_blank_names_are_told_apart_and_a_game_can_be_called_off(visit):
    ada, guest = visit(hasty=True), visit(phone=True, hasty=True)
    accept(guest, invite_friends(ada, 1, name=" "))
    expect(ada.page.locator(".roster .name")).to_contain_text(["Player 1", "Player 2"])
    ada.press("Call the game off", "Yes")
    for visitor in (ada, guest):
        expect(visitor.headline).to_have_text("Called off")


def test_the_form_forgets_a_bot_that_it_added_and_names_a_wrong_number(visit):
    ada = visit(hasty=True).open()
    ada.press(ada.page.get_by_text("Ticket to Ride: Europe"))
    expect(ada.page.get_by_role("combobox", name=re.compile("^Seat 2"))).to_have_count(1)
    more = ada.page.get_by_text("Change single rules")
    more.click()
    ada.page.get_by_label("Trains each").fill("999")
    more.click()
    ada.press("Start the game")
    expect(ada.alert).to_have_text("Trains each: give a whole number from 10 to 45.")
    expect(ada.page.get_by_label("Trains each")).to_be_focused()
    ada.press(ada.page.get_by_text("Next Station: London"))
    expect(ada.page.get_by_role("combobox", name=re.compile("^Seat 2"))).to_have_count(0)
    expect(ada.alert).to_have_count(0)


def test_a_bank_runs_and_the_host_pauses_it_adds_time_and_resigns(visit, service):
    ada = visit().open()
    ada.page.get_by_label("Clock").select_option("A bank of 5 minutes, plus 5 seconds a turn")
    ada.press("Add a bot", "Start the game")
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"^4:[345]\d$"))
    ada.press("Menu", "Pause the clock")
    expect(ada.page.locator(".clock")).to_have_text("Paused")
    ada.press("Menu", re.compile("^Give .* 1 minute$"))
    expect(ada.panel("Players").locator(".bank").first).to_have_text(re.compile(r"^5:[345]\d$"))
    ada.press("Resume")
    expect(ada.page.get_by_role("timer")).to_be_visible()

    ada.press("Menu", "Resign", "Yes")
    expect(ada.headline).to_have_text(re.compile("Beginner bot. wins"))
    expect(ada.prompt).to_contain_text("resigned, which ranks below playing on")
    assert games.call(service, "GET", f"/{ada.game_id}")["outcome"]["reason"] == "forfeit"


def test_a_seat_moves_to_another_device_by_a_link(visit, service):
    created = games.create(service, "london", ["Ada"], turn_seconds=604800)
    desk = visit(hasty=True, failing_requests=True).sit(created, host=True)
    expect(desk.page.get_by_role("timer")).to_have_text("7 days")
    expect(desk.news).to_contain_text("Safari forgets")
    desk.press("Keep a link")
    link = desk.link_in("Seat link")

    phone = visit(phone=True, hasty=True, failing_requests=True)
    phone.page.goto(link)
    phone.move("Pass")
    assert phone.page.url == desk.page.url
    expect(desk.log).to_contain_text("passed")
    phone.press("Menu")
    expect(phone.button("Pause the clock")).to_be_visible()
    phone.press("Use another device", "Sign out my other devices", "Yes")
    expect(desk.alert).to_contain_text("This device was signed out")
    phone.move("Pass")
    desk.page.goto(link)
    expect(desk.headline).to_have_text("This link does not work")


def test_the_address_of_a_rematch_leads_a_player_to_their_seat(visit, service):
    created = games.create(service, "london", ["Ada", "Bea"], games.finished)
    path = f"/{created['game']['id']}/rematch"
    rematch = games.call(service, "POST", path, created["tokens"]["seats"][0])["game"]
    bea = visit(hasty=True).sit(created, seat=1).open(f"#/game/{rematch['id']}")
    bea.press("Start the game")
    expect(bea.headline).to_have_text("Your turn")


def test_the_replay_shows_the_experts_choice_at_each_own_move(visit, service):
    created = games.create(service, "london", ["Ada", "Bea"], games.finished)
    bea = visit(hasty=True).sit(created, seat=1)
    bea.page.get_by_label("Show the expert's choice").check()
    for version in (1, 3):
        expect(bea.table).to_have_attribute("data-version", str(version))
        path = f"/{bea.game_id}/hint?bot=expert&version={version}"
        best = games.call(service, "GET", path, created["tokens"]["seats"][1])["actions"][0]
        expect(bea.page.locator(".review")).to_contain_text(
            re.compile("You drew.*The expert would")
        )
        expect(bea.page.locator(".station.hinted")).to_have_attribute(
            "data-station", best["action"]["to"]
        )
        bea.press("Next move")


def test_your_games_come_first_with_players_and_turns_and_can_be_removed(visit, service):
    due = games.create(service, "london", ["Ada", "Bea"])
    waiting = games.create(service, "europe", ["Cy", "Ada"], games.opened)
    ada = visit(phone=True, hasty=True).sit(due).sit(waiting, seat=1).open()
    rows = ada.panel("Your games").get_by_role("listitem")
    expected = ["Ada. and .Bea.Your turn", "Cy. and .Ada.Waiting for .Cy"]
    expect(rows).to_contain_text([re.compile(words) for words in expected])
    ada.sees(rows.last)
    expect(ada.page).to_have_title("Your turn · Signalbox")
    ada.press(rows.first.get_by_role("button", name="Leave"), "Yes")
    expect(rows).to_have_text([re.compile("Cy")])
    assert games.read(service, due, seat=1)["seats"][0]["left"]


def test_the_front_page_tells_of_a_full_lobby_and_a_pause_and_leaves_nobody_waiting(visit, service):
    seats = [{"name": "Ada", "ready": False}, {"name": "Bo"}]
    full = games.lobby(service, "london", seats)
    paused = games.create(service, "london", ["Ada", "Cy"], turn_seconds=3600)
    games.call(service, "POST", f"/{paused['game']['id']}/pause", paused["tokens"]["host"])
    ada = visit(hasty=True).sit(full, host=True).sit(paused, host=True).open()
    rows = ada.panel("Your games").get_by_role("listitem")
    expect(rows).to_contain_text(["Your turn · Clock paused", "Everyone is here: start the game"])
    for left in (1, 0):
        ada.press(rows.first.get_by_role("button", name="Leave"), "Yes")
        expect(rows).to_have_count(left)
    assert games.read(service, full, seat=1)["outcome"]["reason"] == "aborted"
    assert not games.read(service, paused, seat=1)["paused"]
    ada.open(f"#/game/{paused['game']['id']}").press("Menu")
    expect(ada.button("Call the game off")).to_have_count(0)


def test_a_new_game_has_a_beginner_take_backs_and_anyone_to_start(visit):
    ada = visit(hasty=True).open()
    ada.press(ada.page.get_by_text("Ticket to Ride: Europe"))
    rules = get_ruleset("europe")
    expect(ada.page.get_by_role("combobox", name=re.compile("^Seat 2"))).to_have_value("beginner")
    expect(ada.page.get_by_text(rules.bot_descriptions["beginner"])).to_be_visible()
    ada.page.evaluate("Math.random = () => 0.9")
    with ada.page.expect_request("**/v1/games") as asked:
        ada.press("Start the game")
    body = asked.value.post_data_json
    assert (body["takebacks"], body["options"]) == (True, {"first_seat": 1})
    expect(ada.headline).to_have_text("Your turn")
    ada.open().press("Add a friend")
    expect(ada.page.get_by_label("Allow take-backs")).not_to_be_checked()
