"""A seat on two devices, through rematches and sign-outs. No step may cost the player the seat."""

import json
import re

import pytest
from playwright.sync_api import expect

from web import games


def seat_link(visitor):
    visitor.press("Menu", "Use another device")
    link = visitor.link_in("Seat link")
    visitor.press("Close")
    return link


def sign_out_others(visitor):
    visitor.press("Menu", "Use another device", "Sign out my other devices", "Yes")


def plays(visitor):
    expect(visitor.headline).to_have_text("Your turn")
    visitor.move("Pass")


def only_watches(visitor):
    expect(visitor.alert).to_contain_text("This device was signed out")
    expect(visitor.button("Pass")).to_have_count(0)


@pytest.fixture
def ended(service):
    return games.create(service, "london", ["Ada", "Bo"], games.finished)


@pytest.fixture
def devices(visit, ended):
    """Bo's desk and phone, both at the finished game."""
    desk = visit(hasty=True, failing_requests=True).sit(ended, seat=1)
    phone = visit(phone=True, hasty=True, failing_requests=True)
    phone.page.goto(seat_link(desk))
    expect(phone.button("Rematch")).to_be_visible()
    return desk, phone


def ada_offers(service, ended):
    path = f"/{ended['game']['id']}/rematch"
    return games.call(service, "POST", path, ended["tokens"]["seats"][0])["game"]["id"]


def test_decline_on_a_second_device_cannot_give_up_a_seat_in_play(service, ended, devices):
    desk, phone = devices
    rematch = ada_offers(service, ended)
    expect(phone.prompt).to_contain_text(re.compile("Ada. offers a rematch"))
    phone.press("Decline")
    with phone.stopped_clock():  # So that it has not heard yet.
        desk.press("Join the rematch")
        plays(desk)
        phone.button("Yes").dispatch_event("click")
        expect(phone.button("Go to the rematch")).to_be_visible()
    expect(phone.button("Decline")).to_have_count(0)
    assert not games.call(service, "GET", f"/{rematch}")["seats"][1]["left"]

    phone.open()
    rows = phone.panel("Your games").get_by_role("listitem")
    expect(rows).to_contain_text([re.compile("Waiting for .Ada"), re.compile("win")])


@pytest.mark.parametrize("where", ["rematch", "finished game"])
def test_a_sign_out_holds_in_both_games_through_a_lost_reply_and_a_reload(
    service, ended, devices, where
):
    desk, phone = devices
    rematch, finished = ada_offers(service, ended), f"#/game/{ended['game']['id']}"
    desk.press("Join the rematch")
    phone.press("Go to the rematch")
    expect(phone.headline).to_have_text("Your turn")
    if where == "finished game":
        desk.open(finished)

    desk.press("Menu", "Use another device")
    desk.link_in("Seat link")
    sent = desk.lose_replies("**/token")
    desk.press("Sign out my other devices", "Yes")
    only_watches(phone)
    address = desk.page.url
    desk.page.goto("about:blank")
    desk.page.unroute_all(behavior="ignoreErrors")
    with desk.page.expect_request("**/token") as again:
        desk.page.goto(address)
    assert again.value.headers["idempotency-key"] == sent[0].headers["idempotency-key"]
    expect(desk.page.locator(".live-scores .own")).to_be_visible()

    desk.open(finished).press("Go to the rematch")
    plays(desk)
    assert desk.game_id == rematch
    only_watches(phone.open(finished))


def test_a_signed_out_device_of_the_host_is_no_host(visit, service):
    created = games.lobby(service, "london", [{"name": "Ada", "ready": False}, {"open": True}])
    desk = visit(hasty=True, failing_requests=True).sit(created, host=True)
    phone = visit(phone=True, hasty=True, failing_requests=True)
    link = seat_link(desk)
    phone.page.goto(link)
    assert phone.link_in("Invite link") == desk.link_in("Invite link")

    desk.lose_replies("**/host/token")
    sign_out_others(desk)
    expect(desk.page.get_by_text("Connection lost")).to_be_visible()
    address = desk.page.url
    desk.page.goto("about:blank")
    desk.page.unroute_all(behavior="ignoreErrors")
    desk.page.goto(address)
    only_watches(phone)
    for name in ("Play without", "Give to a bot", "Call the game off"):
        expect(phone.button(name)).to_have_count(0)
    with pytest.raises(AssertionError, match="invalid_token"):
        games.call(service, "POST", f"/{desk.game_id}/abort", link.split("/")[-3])
    desk.press("Give to a bot", "Yes", "Start the game")
    plays(desk)


def test_a_rematch_is_declined_rejoined_and_started_without_someone(visit, service):
    created = games.create(service, "london", ["Ada", "Bea", "Cy"], games.finished)
    ada = visit(hasty=True).sit(created)
    bea = visit(phone=True, hasty=True, failing_requests=True).sit(created, seat=1)
    seat_link(bea)
    ada.press("Rematch")
    expect(ada.headline).to_have_text(re.compile("Waiting for .Bea. and .Cy"))

    bea.open()
    expect(bea.page.get_by_role("link", name="Rematch offered")).to_be_visible()
    bea.open(f"#/game/{created['game']['id']}").press("Decline", "Yes")
    expect(ada.page.locator(".absence")).to_have_text(re.compile("Bea. declined"))
    bea.press("Join the rematch")
    expect(bea.page.locator(".roster li").nth(1)).to_contain_text("You")
    link = seat_link(bea)

    ada.press("Play without", "Yes")
    expect(ada.headline).to_have_text("Your turn")
    other = visit(hasty=True, failing_requests=True)
    other.page.goto(link)
    plays(other)

    other.sit(created, seat=2)
    expect(other.prompt).to_contain_text("The rematch has a bot in your seat.")
    expect(other.page.locator(".status .buttons > *")).to_have_text(["See the rematch"])


def test_decline_on_the_front_page_spares_a_rematch_that_has_started(service, ended, devices):
    desk, phone = devices
    rematch = ada_offers(service, ended)
    phone.open().press("Decline")
    desk.press("Join the rematch")
    expect(desk.headline).to_have_text("Your turn")
    phone.press("Yes")
    expect(phone.alert).to_contain_text("nothing was done")
    assert not games.call(service, "GET", f"/{rematch}")["seats"][1]["left"]


def test_a_rematch_that_was_called_off_is_not_offered_and_a_leaver_is_named(visit, service):
    created = games.create(service, "london", ["Ada", "Bo", "Cy"])
    path, tokens = f"/{created['game']['id']}", created["tokens"]
    games.call(service, "POST", f"{path}/seats/2/leave", tokens["seats"][2])
    games.call(service, "POST", f"{path}/abort", tokens["host"])
    games.call(service, "POST", f"{path}/rematch", tokens["seats"][0])
    bo = visit(hasty=True, failing_requests=True).sit(created, seat=1)
    expect(bo.button("Decline")).to_be_visible()
    rematch = games.read(service, created)["rematch_id"]
    games.call(service, "POST", f"/{rematch}/abort", tokens["host"])
    expect(bo.prompt).to_contain_text("The rematch was called off.")
    expect(bo.button("Decline")).to_have_count(0)
    bo.press("Rematch")
    expect(bo.page.locator(".absence")).to_have_text(re.compile("Cy. left the last game"))


@pytest.mark.parametrize("fields", ["first five", "all"])
def test_a_seat_that_a_released_table_stored_still_opens(visit, service, fields):
    created = games.lobby(service, "london", [{"name": "Ada", "ready": False}, {"open": True}])
    game, tokens = created["game"], created["tokens"]
    saved = {name: game[name] for name in ("id", "ruleset", "created_at")}
    saved |= {"invite": tokens["invite"], "seats": [{"seat": 0, "token": tokens["seats"][0]}]}
    if fields == "all":
        saved |= {"host": tokens["host"], "declined": None, "reminded": True}
        saved["seats"][0]["spare"] = tokens["seats"][0]
    ada = visit(hasty=True).open()
    stored = [f"signalbox:game:{game['id']}", json.dumps(saved)]
    ada.page.evaluate("([key, value]) => localStorage.setItem(key, value)", stored)
    ada.page.reload()
    ada.press(ada.page.get_by_role("link", name="Waiting for 1 more player"))
    assert tokens["invite"] in ada.link_in("Invite link")
    expect(ada.button("Give to a bot")).to_have_count(int(fields == "all"))
    games.call(
        service, "POST", f"/{game['id']}/join", json={"invite": tokens["invite"], "name": "Bo"}
    )
    ada.press("Start the game")
    plays(ada)
