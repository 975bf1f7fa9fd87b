import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from signalbox_rules import to_json
from web import games
from web.visitor import LAN_HOST

DRAW = re.compile(r"^Draw \w+ to \w+$")


def lit_sections(visitor):
    labels = visitor.page.locator(".lit").evaluate_all("all => all.map(lit => lit.ariaLabel)")
    return [tuple(label.split()[1::2]) for label in labels]


def drawn_sections(visitor):
    paths = visitor.page.locator(".board .track > path:first-child")
    return "".join(paths.evaluate_all("all => all.map(path => path.getAttribute('d'))")).count("M")


def answer_card(visitor):
    """Draws the first lit section by its stations, or passes."""
    lit = lit_sections(visitor)
    if not lit:
        return visitor.move("Pass")
    start, end = lit[0]
    ambiguous = Counter(to for _, to in lit)[end] > 1
    action = visitor.move(visitor.station(end), *([f"Draw {start}–{end}"] if ambiguous else []))
    assert (action["from"], action["to"]) == (start, end)
    return action


@pytest.mark.slow
def test_two_browsers_joined_by_an_invite_play_a_whole_game_and_a_rematch(visit, service):
    url = service.url.replace("127.0.0.1", LAN_HOST)
    ada, bea = visit(url, hasty=True).open(), visit(url, phone=True, hasty=True)
    assert not ada.page.evaluate("isSecureContext")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.page.get_by_label("Shared objectives").check()
    ada.press("Add a friend", "Invite your friends")
    expect(ada.headline).to_have_text("Waiting for 1 more player")

    bea.page.goto(ada.link_in("Invite link"))
    bea.page.get_by_label("Your name").fill("Bea")
    bea.press("Take a seat")
    ada.press("Start the game")
    expect(bea.panel("Objectives").get_by_role("listitem")).to_have_count(2)
    assert bea.page.url == ada.page.url == f"{url}/#/game/{ada.game_id}"

    while ada.is_to_act():
        assert bea.is_to_act()
        answer_card(ada)
        answer_card(bea)

    game = games.call(service, "GET", f"/{ada.game_id}")
    assert game["status"] == "finished"
    for visitor, sheet in zip((ada, bea), game["state"]["sheets"], strict=True):
        expect(visitor.page.locator(".score-total")).to_have_text(f"Total{sheet['score']['total']}")
        assert drawn_sections(visitor) == sum(len(line["sections"]) for line in sheet["lines"]) > 8
        assert visitor.fits_the_screen()
    expect(ada.log).to_contain_text("Round 4 is over")

    ada.press("Rematch")
    expect(ada.headline).to_have_text(re.compile("Waiting for .Bea"))
    bea.press("Join the rematch")
    for visitor in (ada, bea):
        expect(visitor.headline).to_have_text("Your turn")
        assert drawn_sections(visitor) == 0
    assert ada.game_id == bea.game_id != game["id"]


def test_the_lit_sections_are_the_legal_ones_and_a_click_draws_one(visit, service):
    created = games.create(service, "london", ["Ada"], lambda game: len(game.legal_actions(0)) > 4)
    ada = visit().sit(created)
    legal = games.read(service, created)["you"]["legal_actions"]
    assert lit_sections(ada) == [(move["from"], move["to"]) for move in legal if "to" in move]

    (x, top), (_, bottom) = ada.middle(ada.station("D3")), ada.middle(ada.station("D7"))
    action = ada.move(lambda: ada.press_at(x, top + (bottom - top) * 0.7))
    assert action == {"type": "draw", "from": "D3", "to": "D7"}
    expect(ada.log).to_contain_text(f"drew {action['from']}–{action['to']}")


def test_a_refused_move_says_why_and_a_hint_can_be_played(visit, service):
    setup = {"pencils": ["green", "blue", "pink", "purple"]}
    created = games.create(service, "london", ["Ada"], setup=setup)
    ada = visit(failing_requests=True).sit(created)
    ada.station("J10").click()
    expect(ada.alert).to_contain_text(re.compile("D3.*J10"))
    assert games.read(service, created)["version"] == 0

    ada.button("Hint").click()
    expect(ada.page.locator(".lit.hinted")).to_have_count(1)
    advice = ada.page.locator(".hint").inner_text()
    action = ada.move(ada.button("Play it").click)
    assert f"draw {action['from']}–{action['to']}" in advice
    expect(ada.alert).to_have_count(0)


@pytest.mark.parametrize("power", ["double_section", "joker", "switch", "circle"])
def test_each_power_can_be_used(visit, service, power):
    def uses(action):
        return power in (action.get("power"), action["type"])

    def usable(game):
        return any(uses(to_json(action)) for action in game.legal_actions(0))

    created = games.create(service, "london", ["Ada"], usable, {"powers": True})
    wanted = next(filter(uses, games.read(service, created)["you"]["legal_actions"]))
    ada = visit().sit(created)
    ada.press(re.compile(" power$"))
    if power == "circle":
        assert ada.move(ada.station(wanted["station"]), "Confirm") == wanted
    else:
        expect(ada.prompt).to_contain_text("This uses up the")
        assert ada.move(ada.station(wanted["from"]), ada.station(wanted["to"])) == wanted


def test_each_lit_station_shows_what_it_scores_and_the_bar_adds_it(visit, service):
    created = games.london(service, ["street_square", "street_joker"], ["C6-C5"])
    ada = visit(hasty=True).sit(created)
    score = ada.page.locator(".live-scores .own b")
    before, worth = int(score.inner_text()), int(ada.page.locator("[data-worth=E5]").text_content())
    ada.move(ada.station("C5"), ada.station("E5"))
    expect(score).to_have_text(str(before + worth))
    assert games.read(service, created)["seats"][0]["score"] == before + worth > before


def test_an_early_circle_says_what_it_loses(visit, service):
    cards = ["street_joker", "underground_joker"]
    powers = ["circle", "joker", "switch", "double_section"]
    created = games.london(service, cards, ["C6-C5", "C5-E5"], powers=powers)
    ada = visit(hasty=True).sit(created)
    score = ada.page.locator(".live-scores .own")
    expect(score).to_have_text("You6(8 in all)")
    ada.press("Circle power", ada.station("E5"))
    expect(ada.page.locator(".question")).to_contain_text("This loses 2 points")
    ada.move("Confirm")
    expect(score).to_have_text("You6")


@pytest.mark.parametrize("last_turn", [False, True])
def test_a_pass_on_a_second_section_keeps_the_power_unless_the_round_ends(
    visit, service, last_turn
):
    shapes = ("pentagon", "circle", "triangle", "joker", "square")
    cards = [f"underground_{shape}" for shape in shapes] if last_turn else ["street_square"]
    created = games.london(service, cards, powers=["double_section", "joker", "switch", "circle"])
    for _ in cards[1:]:
        games.act(service, created, action={"type": "pass"})
    first = {"type": "draw", "from": "C6", "to": "C5", "power": "double_section"}
    games.act(service, created, action=first)
    ada = visit()
    with ada.page.expect_response("**/preview"):
        ada.sit(created)
    ending = r"pass\.$" if last_turn else r"keep the power\.$"
    ada.pause()
    expect(ada.prompt).to_have_text(re.compile(f"second section.*{ending}"))


def test_the_review_agrees_with_every_hint_and_marks_ones_own_sheet(visit, service):
    created = games.create(
        service, "london", ["Ada", "Bea"], options={"powers": True}, seed="h1", hints=True
    )
    ada = visit(hasty=True).sit(created)
    for _ in range(2):
        ada.press("Hint")
        ada.move("Play it")
        games.act(service, created, seat=1)
    path = f"/{ada.game_id}/seats/1/resign"
    games.call(service, "POST", path, created["tokens"]["seats"][1])
    ada.press(ada.panel("Players").get_by_role("button", name="Bea"))
    ada.page.get_by_label("Show the expert's choice").check()
    for _ in range(2):
        expect(ada.page.locator(".review")).to_contain_text("The expert would do the same.")
        expect(ada.page.locator(".station.hinted")).to_have_count(1)
        expect(ada.button(DRAW)).to_have_count(0)
        version = ada.table.get_attribute("data-version")
        ada.press("Next move")
        expect(ada.table).not_to_have_attribute("data-version", version)


def test_a_game_can_be_started_and_played_by_keyboard(visit):
    ada = visit(hasty=True).open()
    ada.tab_to(ada.page.get_by_label("Your name"))
    ada.page.keyboard.type("Ada\n")
    expect(ada.headline).to_have_text("Your turn")
    while drawn_sections(ada) < 2:
        control = ada.button(DRAW).last if lit_sections(ada) else ada.button("Pass")
        ada.move(lambda control=control: ada.enter_on(control))
        assert ada.page.evaluate("document.activeElement !== document.body")
    expect(ada.log).to_contain_text(re.compile("Ada. drew"))


def test_another_seats_sheet_can_be_looked_at(visit, service):
    created = games.create(service, "london", ["Ada", "Bea"])
    games.act(service, created, seat=1)
    ada = visit().sit(created)
    assert drawn_sections(ada) == 0
    ada.button(re.compile("Bea")).click()
    assert (drawn_sections(ada), lit_sections(ada)) == (1, [])
    ada.button("My sheet").click()
    assert lit_sections(ada) != []


def test_a_finished_solo_game_has_a_rating_and_a_replay(visit, service):
    created = games.create(service, "london", ["Ada"], games.finished)
    game = games.read(service, created)
    ada = visit().sit(created)
    expect(ada.panel("Solo rating")).to_contain_text(
        f"{game['result']['scores'][0]['rating']} of 6"
    )
    at_the_end = drawn_sections(ada)

    slider = ada.page.get_by_role("slider", name="Replay")
    slider.fill("12")
    expect(ada.table).to_have_attribute("data-version", "12")
    past = games.call(service, "GET", f"/{game['id']}?version=12")["state"]["sheets"][0]
    assert drawn_sections(ada) == sum(len(line["sections"]) for line in past["lines"]) < at_the_end
    expect(ada.log.get_by_role("listitem")).to_have_count(12)
    slider.press("Home")
    expect(ada.table).to_have_attribute("data-version", "0")
    assert drawn_sections(ada) == 0
    slider.fill(str(game["version"] - 2))
    ada.button("Replay").click()
    expect(ada.headline).to_have_text("Game over")
    assert drawn_sections(ada) == at_the_end


def test_moves_are_taken_back_with_the_bots_answers_and_leave_the_replay(visit, service):
    ada = visit(hasty=True).open()
    ada.press("Add a bot", "Start the game")
    expect(ada.button("Take back")).to_be_disabled()
    first = lit_sections(ada)
    for _ in range(2):
        assert ada.is_to_act()
        answer_card(ada)
    for _ in range(2):
        ada.page.locator(".table[aria-busy=false]").wait_for()
        with ada.page.expect_response("**/take_back?*"):
            ada.press("Take back")
    expect(ada.button("Take back")).to_be_disabled()
    assert (drawn_sections(ada), lit_sections(ada)) == (0, first)
    expect(ada.log).to_contain_text("took a move back")
    expect(ada.log).not_to_contain_text(re.compile("Player. (drew|passed)"))

    ada.move("Pass")
    ada.press("Menu", "Resign", "Yes")
    expect(ada.panel("Replay")).to_be_visible()
    record = games.call(service, "GET", f"/{ada.game_id}/record")
    expect(ada.panel("Replay")).to_contain_text(f"of {len(record['actions'])}")
