"""A refusal explains the move that the player meant, and lights up its cause."""

import re

import pytest
from playwright.sync_api import expect

from web import games


def test_a_tap_beside_the_middle_of_a_line_says_that_it_is_not_an_end(visit, service):
    cards = ["street_triangle", "street_pentagon", "street_circle", "street_square"]
    created = games.london(service, cards, ["C6-E4", "E4-E5", "E5-E6"])
    ada = visit(failing_requests=True).sit(created)
    for tapped in ("F4", "E4"):
        ada.press(ada.station(tapped))
        expect(ada.alert).to_contain_text(re.compile("E4 is not an end"))
        expect(ada.page.locator(".station.cause")).to_have_attribute("data-station", "E4")
        ada.press("Dismiss")
    assert games.moves_made(service, created) == 3


@pytest.mark.slow
def test_a_branch_that_would_cross_lights_up_the_section_in_its_way(visit, service):
    created = games.create(service, "london", ["Ada"], seed="survey")
    path, token = f"/{created['game']['id']}/hint", created["tokens"]["seats"][0]
    state = created["game"]["state"]
    while (state["round"], state["turn"]) != (2, 4):
        hint = games.call(service, "GET", path, token)["actions"][0]["action"]
        state = games.act(service, created, action=hint)["state"]
    ada = visit(failing_requests=True).sit(created)
    ada.press(ada.station("H1"))
    expect(ada.alert).to_contain_text(re.compile("H4–H1 would cross.*(G2–I2|I2–G2)"))
    cause = ada.page.locator("path.cause").bounding_box()
    for end in ("G2", "I2"):
        x, y = ada.middle(ada.station(end))
        assert 0 <= x - cause["x"] <= cause["width"] and 0 <= y - cause["y"] <= cause["height"]


def test_pass_is_not_urged_while_a_power_has_a_move(visit, service):
    def needs_the_power(game):
        draws = [action for action in game.legal_actions(0) if hasattr(action, "power")]
        return draws and all(draw.power for draw in draws)

    created = games.create(service, "london", ["Ada"], needs_the_power, {"powers": True}, "stuck")
    ada = visit().sit(created)
    expect(ada.prompt).to_contain_text(re.compile("Only your .* power finds a section"))
    expect(ada.page.locator(".status .primary")).to_have_text(re.compile(" power$"))

    # A tap on a station that only the power reaches asks before it spends the power.
    wanted = games.read(service, created)["you"]["legal_actions"][0]
    ada.press(ada.station(wanted["to"]))
    expect(ada.page.locator(".question")).to_contain_text(f"{wanted['power']} power")


def test_a_station_in_the_way_is_named_and_lit(visit, service):
    setup = {"pencils": ["blue", "green", "pink", "purple"]}
    ada = visit(hasty=True).sit(games.create(service, "london", ["Ada"], setup=setup))
    ada.press(ada.station("F8"), ada.station("H10"))
    expect(ada.alert).to_contain_text("G9")
    expect(ada.page.locator(".station.cause")).to_have_attribute("data-station", "G9")


def test_a_tap_on_an_unlit_dotted_way_is_answered(visit, service):
    ada = visit(hasty=True).sit(
        games.london(service, ["street_square", "street_triangle"], ["C6-C5"])
    )
    (left, y), (right, _) = ada.middle(ada.station("C5")), ada.middle(ada.station("E5"))
    ada.press_at(left + (right - left) * 0.75, y)
    expect(ada.alert).to_contain_text(re.compile("E5 is a .* this card needs a triangle"))
