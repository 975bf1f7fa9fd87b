"""In Europe, no hint, double tap or quick pace makes another move than the one that was meant."""

import re

import pytest
from playwright.sync_api import expect

from signalbox_rules.bots import make_bot
from web import games
from web.test_europe import click_route

GREEN = ["green", "green", "green", "blue", "blue"]


@pytest.fixture(params=["finger", "mouse"])
def careless(request, visit):
    return visit(phone=request.param == "finger", hasty=True).sit


def test_a_double_tap_on_a_payment_does_not_abandon_the_tunnel(careless, service):
    created = games.europe(service, GREEN, then=["green", "green", "pink"])
    ada = careless(created)
    ada.press("Claim", re.compile("^Venezia–Zürich"))
    ada.press_twice("Pay 2 green", apart_ms=380)
    expect(ada.button(re.compile("^Abandon it"))).to_be_visible()
    assert games.read(service, created)["state"]["tunnel"]["outcome"] == "pending"


@pytest.mark.slow
def test_a_double_tap_in_a_list_on_a_card_or_on_tickets_does_one_thing(careless, service):
    created = games.europe(service, GREEN, options={"tickets_drawn": 3})
    ada = careless(created)
    for opener in ("Station", "Claim"):
        ada.press(opener)
        ada.press_twice(ada.page.locator(".options button").first)
        expect(ada.button(re.compile("^Pay ")).first).to_be_visible()
        ada.press("Close")
    assert games.moves_made(service, created) == 1

    ada.press_twice(re.compile("^Take slot 1"))
    expect(ada.prompt).to_have_text("Take one more card.")
    assert games.moves_made(service, created) == 2
    for seat in (0, 1, 1):
        games.act(service, created, seat, {"type": "draw_card"})

    ada.press("Tickets")
    ada.press_twice("Draw 3 tickets")
    expect(ada.panel("Choose your tickets").get_by_role("checkbox", checked=False)).to_have_count(3)
    assert games.moves_made(service, created) == 4


def test_a_city_is_found_by_typing_without_its_accents(visit, service):
    ada = visit(hasty=True).sit(games.create(service, "europe", ["Ada", "Bea"], games.opened))
    for typed, city in {"wi": "Wien", "zur": "Zürich", "kob": "København"}.items():
        ada.enter_on(ada.button("Station"))
        ada.page.keyboard.type(f"{typed}\n")
        expect(ada.panel(f"A station in {city}")).to_be_focused()
        ada.page.keyboard.press("Escape")


def hint(visitor, action):
    """Asks for a hint, and has the service's answer replaced by this one."""
    ranked = {"actions": [{"action": action, "value": 0}]}
    visitor.page.route("**/hint*", lambda route: route.fulfill(json=ranked))
    visitor.press("Hint")
    return visitor.page.locator(".message.hint")


def test_a_click_on_a_hinted_tunnel_only_looks_at_it(visit, service):
    created = games.europe(service, GREEN, hints=True)
    ada = visit(hasty=True).sit(created)
    action = {"type": "claim_route", "route": "venezia-zurich", "cards": {"green": 2}}
    told = "try the tunnel Venezia–Zürich with 2 green.*lose your payment.*% to get through"
    expect(hint(ada, action)).to_contain_text(re.compile(told))
    expect(ada.page.locator(".route.chosen")).to_have_attribute("data-route", "venezia-zurich")
    click_route(ada, "venezia-zurich")
    expect(ada.panel("Venezia–Zürich")).to_contain_text("A tunnel")
    expect(ada.button("Play it")).to_have_count(0)
    assert games.moves_made(service, created) == 1
    hint(ada, action)
    assert ada.move("Play it") == action


def test_a_click_on_a_hinted_city_builds_nothing(visit, service):
    created = games.europe(service, GREEN, hints=True)
    ada = visit(hasty=True).sit(created)
    action = {"type": "build_station", "city": "wien", "cards": {"blue": 1}}
    expect(hint(ada, action)).to_contain_text(re.compile("station in Wien.*−4 points.*gives up"))
    ada.press(ada.page.locator("[data-city=wien] .dot"))
    expect(ada.panel("A station in Wien")).to_be_visible()
    assert games.moves_made(service, created) == 1


def test_two_face_up_cards_in_quick_succession_are_two_taps_and_both_taken(visit, service):
    created = games.europe(service, GREEN, then=["pink", "pink"])
    ada = visit(phone=True, hasty=True).sit(created)
    spots = [ada.middle(f"Take slot {slot}: red") for slot in (1, 3)]
    with ada.stopped_clock():
        for spot in spots:
            ada.move(lambda spot=spot: ada.press_at(*spot))
            ada.context.clock.run_for(350)
    assert games.read(service, created)["state"]["hand"]["red"] == 2


def test_clicks_on_the_deck_at_a_steady_pace_each_draw_and_name_a_card(visit, service):
    created = games.europe(service, GREEN, then=["pink", "locomotive"])
    ada = visit(phone=True, hasty=True).sit(created)
    spot = ada.middle("Draw from the deck")
    with ada.stopped_clock():
        for named in ("You drew 1 pink.", "You drew 1 pink and 1 locomotive."):
            ada.move(lambda: ada.press_at(*spot))
            expect(ada.prompt).to_contain_text(named)
            ada.context.clock.run_for(400)
        ada.press_at(*spot)
        expect(ada.alert).to_contain_text("your turn")


def test_on_a_phone_a_tunnel_takes_three_taps_whether_it_is_paid_or_not(visit, service):
    ada = visit(phone=True, hasty=True)
    for turned, last in ("pink", "Pay 1 green"), ("green", "Abandon it, and lose 2 green"):
        ada.sit(games.europe(service, GREEN, then=["green", turned, "pink"]))
        ada.press("Show the whole map")
        click_route(ada, "venezia-zurich")
        ada.move("Pay 2 green")
        ada.move(last)


def test_the_review_does_not_fault_the_tickets_that_it_would_have_kept(visit, service):
    def choose(game, seat):
        bot = make_bot("europe", "expert" if game.turn_id == 0 else "greedy", seed="0")
        return bot.rank(game.view(seat), game.legal_actions(seat))[0][0]

    created = games.create(service, "europe", ["Ada", "Bea"], games.finished, choose=choose)
    ada = visit(hasty=True).sit(created)
    ada.page.get_by_role("slider", name="Replay").fill("0")
    ada.press(ada.page.get_by_role("checkbox"))
    expect(ada.page.locator(".dock")).to_contain_text("The expert would do the same.")
