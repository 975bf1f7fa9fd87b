import re

import httpx
import pytest
from playwright.sync_api import expect

from harness import Service, own_map
from signalbox_rules import get_ruleset
from web import games
from web.games import opened

BOARD = get_ruleset("europe").board()
PAY = re.compile("^Pay ")


def click_route(visitor, route):
    visitor.press(visitor.page.locator(f"[data-route={route}] .car").first)


def tick_tickets(visitor, count):
    boxes = visitor.panel("Choose your tickets").get_by_role("checkbox")
    visitor.press(*(boxes.nth(index) for index in range(count)))


def window(visitor):
    """The part of the map on show: x, y, width and height."""
    return [float(n) for n in visitor.page.locator(".board .map").get_attribute("viewBox").split()]


def take_a_turn_step(visitor):
    """Claims the longest bright route, or else takes a card."""
    bright = visitor.page.locator(".route.claimable").evaluate_all(
        "all => all.map(route => [route.querySelectorAll('.car').length, route.dataset.route])"
    )
    if visitor.panel("Tunnel").count():
        return visitor.move(visitor.panel("Tunnel").get_by_role("button").first)
    if bright:
        click_route(visitor, max(bright)[1])
        action = visitor.move(visitor.button(PAY).first)
        assert action["route"] == max(bright)[1]
        return action
    return visitor.move(visitor.page.locator(".supply .card:not(.barred)").last)


@pytest.mark.slow
def test_a_whole_game_against_a_bot_ends_with_every_ticket_and_the_longest_path(visit, service):
    ada = visit(hasty=True).open()
    ada.page.get_by_text("Ticket to Ride: Europe").click()
    ada.page.get_by_text("Change single rules").click()
    ada.page.get_by_label("Trains each").fill("12")
    ada.button("Start the game").click()
    tick_tickets(ada, 3)
    assert len(ada.move(ada.button("Keep 3 tickets").click)["tickets"]) == 3
    expect(ada.panel("Your tickets").get_by_role("button")).to_have_count(3)

    played = set()
    while ada.is_to_act():
        played.add(take_a_turn_step(ada)["type"])
    assert {"claim_route", "take_card"} <= played

    game = games.call(service, "GET", f"/{ada.game_id}")
    assert (game["status"], game["options"]["trains"]) == ("finished", 12)
    expect(ada.page.locator(".route .trains")).to_have_count(len(game["state"]["routes"]))
    for seat, score in reversed(list(enumerate(game["result"]["scores"]))):
        row = ada.panel("Final score").locator(f"[data-seat='{seat}']")
        row.locator(".player").click()
        expect(row.locator(".player .points")).to_have_text(str(score["total"]).replace("-", "−"))
        points = [f"{ticket['points']:+}".replace("-", "−") for ticket in score["tickets"]]
        expect(row.locator(".ticket .points")).to_have_text(points)
        path = ada.page.locator(".route.chosen").evaluate_all(
            "all => all.map(r => r.dataset.route)"
        )
        assert sorted(path) == sorted(score["path"])

    ada.page.get_by_role("slider", name="Replay").fill("0")
    expect(ada.page.locator(".route .trains")).to_have_count(0)
    ada.button("Rematch").click()
    expect(ada.panel("Choose your tickets")).to_be_visible()


def test_a_click_on_the_middle_of_a_car_can_only_mean_its_own_route(visit, service):
    ada = visit().sit(games.create(service, "europe", ["Ada", "Bea"], opened))
    ada.pause()  # A route that has just appeared takes no click yet.
    cars = ada.page.locator(".car").evaluate_all("""cars => cars.map(car => {
        const {x, y, width, height} = car.getBoundingClientRect();
        const hit = document.elementsFromPoint(x + width / 2, y + height / 2)
            .map(element => element.closest(".route, .city")?.dataset).filter(Boolean);
        return [car.closest(".route").dataset.route, hit.map(data => data.route ?? data.city)];
    })""")
    assert len(cars) == sum(route["length"] for route in BOARD["routes"])
    assert [(route, hit) for route, hit in cars if set(hit) != {route}] == []


def tunnel_game(service, hand):
    """Ada holds `hand`, and a tunnel will turn up one blue card."""
    return games.europe(service, hand, then=["blue", "pink", "pink"])


def test_a_tunnel_is_paid_for_with_the_cards_that_the_player_picks(visit, service):
    created = tunnel_game(service, ["blue", "blue", "blue", "locomotive", "green"])
    ada, watcher = visit().sit(created), visit().open(f"#/game/{created['game']['id']}")
    click_route(ada, "munchen-venezia")
    expect(ada.button(PAY)).to_contain_text(["Pay2 blue", "Pay1 blue and 1 locomotive"])
    ada.move(ada.button("Pay 2 blue").click)

    for told in (ada.panel("Tunnel"), watcher.news):
        expect(told).to_contain_text("1 blue and 2 pink")
    expect(watcher.button(PAY)).to_have_count(0)
    expect(watcher.panel("Your hand")).to_have_count(0)
    ada.move(ada.button("Pay 1 locomotive").click)
    assert games.read(service, created)["state"]["hand"] == {"green": 1, "blue": 1}
    expect(watcher.page.locator("[data-route=munchen-venezia] .mark")).to_have_text("A")


def test_a_tunnel_that_cannot_be_paid_for_is_abandoned(visit, service):
    ada = visit().sit(tunnel_game(service, ["blue", "blue", "green", "green", "green"]))
    click_route(ada, "munchen-venezia")
    ada.move(ada.button("Pay 2 blue").click)
    ada.move(ada.button("Abandon it, and lose 2 blue").click)
    expect(ada.log).to_contain_text("abandoned München–Venezia and lost the cards")


def test_a_route_out_of_reach_says_why(visit, service):
    created = games.create(service, "europe", ["Ada", "Bea"], opened)
    ada = visit(failing_requests=True).sit(created)
    click_route(ada, "petrograd-stockholm")
    asked = {"actions": [{"type": "claim_route", "route": "petrograd-stockholm", "cards": {}}]}
    token = created["tokens"]["seats"][0]
    [answer] = games.call(service, "POST", f"/{ada.game_id}/preview", token, json=asked)["previews"]
    expect(ada.page.locator(".reason")).to_have_text(answer["refused"]["detail"])


@pytest.mark.slow
def test_every_kind_of_turn_can_be_played_by_keyboard(visit, service):
    options = {"tickets_drawn": 3, "starting_cards": 8}
    created = games.create(service, "europe", ["Ada", "Bea"], opened, options)
    ada = visit(hasty=True).sit(created)

    def play(*controls):
        assert ada.is_to_act()
        for control in controls[:-1]:
            ada.enter_on(control)
        return ada.move(lambda: ada.enter_on(controls[-1]))["type"]

    def bea_takes_cards():
        for _ in range(2):
            games.act(service, created, 1, {"type": "draw_card"})

    route, pay = ada.button(re.compile("^Amsterdam–")).first, ada.button(PAY).first
    assert play(ada.button("Claim"), route, pay) == "claim_route"
    bea_takes_cards()
    assert play(ada.button("Station"), ada.button("Berlin"), pay) == "build_station"
    expect(ada.page.locator("[data-city=berlin] .mark")).to_have_text("A")
    bea_takes_cards()
    assert play(ada.button("Tickets"), ada.button("Draw 3 tickets")) == "draw_tickets"
    ada.tab_to(ada.page.get_by_role("checkbox").first)
    ada.pause()
    ada.page.keyboard.press("Space")
    assert play(ada.button("Keep 1 ticket")) == "keep_tickets"
    bea_takes_cards()
    assert play(ada.button("Draw from the deck")) == "draw_card"


def test_on_a_phone_the_map_is_close_and_can_be_dragged_and_pinched(visit, service):
    ada = visit(phone=True).sit(games.create(service, "europe", ["Ada", "Bea"], opened))
    assert ada.fits_the_screen()
    expect(ada.panel("Your hand")).to_be_in_viewport(ratio=1)
    assert window(ada)[2] < BOARD["width"] / 2
    ada.press("Show the whole map")
    assert round(window(ada)[2]) == BOARD["width"]

    screen = ada.context.new_cdp_session(ada.page)

    def gesture(*steps):
        kinds = ["touchStart"] + ["touchMove"] * (len(steps) - 1) + ["touchEnd"]
        for kind, fingers in zip(kinds, [*steps, []], strict=True):
            points = [{"x": x, "y": 350} for x in fingers]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    gesture([170, 220], [145, 245], [120, 270])
    x, _, width, _ = window(ada)
    assert width < BOARD["width"] / 2
    gesture([250], [200], [150])
    assert window(ada)[0] > x + 50
    expect(ada.page.locator(".question")).to_have_count(0)


@pytest.mark.slow
def test_a_map_from_another_package_is_offered_drawn_and_played(visit, tmp_path):
    with Service(tmp_path, own_map.install(tmp_path / "packages"), workers=1) as service:
        ruleset = httpx.get(f"{service.url}/v1/rulesets/islands", timeout=30).json()
        ada = visit(service.url, hasty=True).open()
        ada.press(ada.page.get_by_text(ruleset["name"]), ada.page.get_by_text("Change single"))
        ada.page.get_by_label("Trains each").fill("10")
        ada.press("Start the game")
        tick_tickets(ada, 2)
        ada.move("Keep 2 tickets")
        board = ruleset["board"]
        expect(ada.page.locator(".city-name")).to_have_text([c["name"] for c in board["cities"]])
        expect(ada.page.locator(".land")).to_have_attribute("d", board["land"])
        expect(ada.page.locator("[data-route=coldwater-saltmarsh] .car")).to_have_count(5)
        ada.press("Rules")
        said = ada.page.locator("body").inner_text()
        ada.press(ada.dialog.get_by_role("button", name="Close"))
        while ada.is_to_act():
            take_a_turn_step(ada)
        expect(ada.panel("Final score")).to_contain_text("Most tickets")
        said += ada.page.locator("body").inner_text()
        assert "most tickets gives 8" in said and "path gives 5" in said
        assert not re.search("station|GeoNames", said, re.IGNORECASE)
        ada.open("#/nowhere")
