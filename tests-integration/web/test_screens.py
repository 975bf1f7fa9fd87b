"""Small screens and the keyboard: what a turn needs is in view, and within reach."""

import re

import pytest
from playwright.sync_api import expect

from web import games

SIZES = [(320, 568), (390, 720), (667, 375)]
LONG_NAMES = ["Ada", "Alexandra Montgomery", "Christopher Featherstonehaugh"]


def nothing_is_cut(visitor):
    cut = visitor.page.locator("main h1, button, .masthead, .name").evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
    )
    return cut == [] and visitor.fits_the_screen()


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_londons_whole_sheet_its_prompt_and_a_hint_share_the_screen(visit, service, size):
    powers = ["double_section", "joker", "switch", "circle"]
    created = games.london(service, ["street_joker"], names=LONG_NAMES, powers=powers, hints=True)
    ada = visit(phone=True, hasty=True).resize(*size).sit(created)
    sheet = ada.page.locator(".board")
    place = sheet.bounding_box()
    assert min(place["width"], place["height"]) >= 300
    corners = (ada.station("A1"), ada.station("J10"))
    for part in (ada.prompt, ada.button("Pass"), ada.page.locator(".flipped"), *corners):
        ada.sees(part)
    ada.press("Hint")
    for part in (ada.button("Play it"), ada.button("Pass"), *corners):
        ada.sees(part)
    assert nothing_is_cut(ada) and sheet.bounding_box() == place
    ada.press(ada.station("J10"))
    ada.sees(ada.alert)
    assert sheet.bounding_box() == place

    ada.move("Pass")
    expect(ada.headline).to_contain_text(LONG_NAMES[2])
    assert nothing_is_cut(ada)
    ada.press(re.compile(LONG_NAMES[1]))
    expect(ada.prompt).to_contain_text(LONG_NAMES[1])
    ada.sees(ada.prompt)
    ada.sees(ada.station("J10"))


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_the_score_the_turn_and_the_rivals_move_are_always_in_view(visit, service, ruleset):
    created = games.create(service, ruleset, LONG_NAMES)
    games.act(service, created, seat=2)
    ada = visit(phone=True, hasty=True).sit(created)
    last_move, scores = ada.page.locator(".last-move"), ada.page.locator(".live-scores b")
    expect(last_move).to_contain_text(re.compile("Christopher.* (drew|kept) "))
    for size in SIZES:
        ada.resize(*size)
        for top in (0, 9999):
            ada.page.evaluate(f"scrollTo(0, {top})")
            for part in (ada.headline, last_move, *scores.all()):
                ada.sees(part)


def test_londons_final_total_is_in_no_inner_scroll_area(visit, service):
    ada = visit().sit(games.create(service, "london", LONG_NAMES, games.finished))
    expect(ada.page.locator(".score-total")).to_be_visible()
    assert ada.page.locator(".dock").evaluate("dock => dock.scrollHeight <= dock.clientHeight")


@pytest.mark.parametrize("ruleset", ["london", "europe"])
def test_the_final_score_and_the_replay_start_in_view(visit, service, ruleset):
    created = games.create(service, ruleset, ["Ada", "Bea"], games.finished)
    ada = visit(phone=True, hasty=True).sit(created)
    for size in SIZES:
        ada.resize(*size)
        ada.sees(ada.page.get_by_role("slider"))
        ada.sees(ada.page.locator(".player .points").first)
        assert nothing_is_cut(ada)


def test_the_focus_goes_to_the_prompt_after_circling(visit, service):
    powers = ["circle", "joker", "switch", "double_section"]
    created = games.london(service, ["street_square"], ["C6-C5"], powers=powers)
    ada = visit(hasty=True).sit(created)
    ada.enter_on(ada.button("Circle power"))
    ada.enter_on(ada.button("Circle C5"))
    assert ada.move(lambda: ada.enter_on(ada.button("Confirm")))["type"] == "circle"
    expect(ada.page.locator(".status .words")).to_be_focused()
