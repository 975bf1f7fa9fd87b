"""Europe on small screens: what a turn needs is in view, and can be read."""

import re

import pytest
from playwright.sync_api import expect

from web import games
from web.test_screens import SIZES, nothing_is_cut


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.slow
def test_a_decision_leaves_the_hand_and_the_map_in_view(visit, service, size):
    hand = ["green", "green", "green", "blue", "blue"]
    created = games.europe(service, hand, then=["green", "pink", "pink"])
    ada = visit(phone=True, hasty=True).resize(*size).sit(created)
    for step in ("Claim", re.compile("^Venezia–Zürich"), "Pay 2 green"):
        ada.press(step)
        for part in (ada.panel("Your hand"), ada.page.locator(".window"), ada.headline):
            ada.sees(part)
    ada.sees(ada.button("Pay 1 green"))
    assert nothing_is_cut(ada)

    bea = ada.sit(created, seat=1)
    expect(bea.news).to_contain_text("is trying Venezia–Zürich")
    bea.press("Dismiss")
    expect(bea.news).to_be_hidden()
    bea.press("Show the whole map")
    for city in ("edinburgh", "erzurum", "cadiz"):
        bea.sees(bea.page.locator(f"[data-city={city}] .dot"))


def test_tickets_cards_and_the_rivals_trains_share_the_screen_with_the_map(visit, service):
    created = games.create(
        service,
        "europe",
        ["Ada", "Bea"],
        lambda game: game.turn_id == 21,
        hints=True,
        takebacks=True,
    )
    ada, state = visit(phone=True, hasty=True).sit(created), games.read(service, created)["state"]
    tickets = ada.page.locator(".ticket-strip .ticket")
    expect(tickets).to_have_count(len(state["tickets"]))
    expect(ada.panel("Your hand")).to_contain_text(f"rival {state['seats'][1]['trains']}")
    for size in SIZES:
        ada.resize(*size)
        for part in (
            tickets.first,
            ada.panel("Your hand"),
            ada.button("Draw from the deck"),
            ada.button("Hint"),
        ):
            ada.sees(part)
        assert ada.page.locator(".window").bounding_box()["height"] >= 200
        assert nothing_is_cut(ada)
    ada.resize(390, 720).press("Show the players, the score and the log")
    ada.sees(ada.panel("Players").get_by_role("heading").first)


def test_the_cities_on_offer_can_be_read_and_differ_from_those_held(visit, service):
    options = {"tickets_drawn": 3}
    created = games.create(service, "europe", ["Ada", "Bea"], games.opened, options)
    games.act(service, created, action={"type": "draw_tickets"})
    ada = visit(phone=True, hasty=True).sit(created)
    expect(ada.page.locator(".ticket-lines > g")).to_have_count(3)
    expect(ada.page.locator(".city.held").first).to_be_visible()
    for size in SIZES:
        ada.resize(*size).sees(ada.button("Keep at least 1"))
        names = [name.bounding_box() for name in ada.page.locator(".far-name").all()]
        assert len(names) == ada.page.locator(".city.wanted").count()
        assert min(name["height"] for name in names) >= 11
