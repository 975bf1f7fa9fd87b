"""Europe's board says what a move is worth, what it risks, and why it is not allowed."""

import re
from functools import partial

from playwright.sync_api import expect

from web import games
from web.test_europe import click_route
from web.test_teaching import figures, open_rows

GREEN = ["green", "green", "green", "blue", "blue"]


def test_europes_score_can_be_recounted_from_its_rows(visit, service):
    created = games.create(service, "europe", ["Ada", "Bea"], games.finished)
    score = created["game"]["result"]["scores"][0]
    ada = visit().sit(created)
    panel = ada.panel("Final score")
    working, points = open_rows(ada, panel)
    assert sum(points) == score["total"]
    assert sum(figures(panel.locator(".item b"))) == points[0]
    assert sum(figures(panel.locator(".ticket .points"))) == points[1]
    unbuilt, each = re.match(r"(\d) stations? not built, at (\d) each", working[2]).groups()
    assert int(unbuilt) * int(each) == points[2]
    assert working[3].count("–") == len(score["path"])


def test_each_costly_choice_in_europe_says_so_where_it_is_made(visit, service):
    ada = visit(hasty=True).sit(games.create(service, "europe", ["Ada", "Bea"]))
    opening = ada.panel("Choose your tickets")
    expect(opening).to_contain_text("Unfinished tickets are subtracted. You have 24 trains.")
    expect(opening.get_by_role("checkbox", checked=False)).to_have_count(4)
    expect(ada.button("Keep at least 2")).to_be_disabled()

    created = games.europe(service, GREEN)
    ada.sit(created)
    question = ada.page.locator(".question")
    ada.press("Claim")
    expect(ada.button(re.compile("^Venezia–Zürich"))).to_contain_text("tunnel")
    ada.press(re.compile("^Venezia–Zürich"))
    expect(question).to_contain_text("you lose your payment")
    ada.press(ada.page.locator("[data-city=wien] .city-name"))
    expect(question).to_contain_text(re.compile("Wien.*costs 1 card.*gives up the 4 points"))
    ada.press("Tickets")
    expect(question).to_contain_text("must keep it")
    ada.move("Draw 1 ticket")
    new = ada.panel("Your tickets").locator(".ticket", has=ada.page.locator(".new"))
    expect(ada.news).to_contain_text(f"Your new ticket is {new.locator('.name').inner_text()}")


def test_a_ticket_that_a_station_completes_and_a_closed_track_look_so(visit, service):
    hands = ["pink", "pink", "pink", "white", "red", "black", "black", "black", "green", "green"]
    setup = {"train_cards": hands + ["orange"] * 8, "tickets": ["budapest-sofia"]}
    created = games.create(service, "europe", ["Ada", "Bea"], setup=setup)

    play = partial(act, service, created)
    offered = [ticket["id"] for ticket in games.read(service, created)["state"]["offered_tickets"]]
    play(0, "keep_tickets", tickets=offered)
    games.act(service, created, 1)
    play(0, "claim_route", route="budapest-sarajevo", cards={"pink": 3})
    play(1, "claim_route", route="sarajevo-sofia", cards={"green": 2})
    ada = visit().sit(created)
    ticket = ada.button(re.compile("^Budapest–Sofia"))
    expect(ticket).to_contain_text(re.compile(r"needs \d+ trains"))
    play(0, "build_station", city="sofia", cards={"red": 1})
    expect(ticket).to_contain_text("by a station")

    play(1, "claim_route", route="berlin-frankfurt-1", cards={"black": 3})
    for _ in range(2):
        play(0, "draw_card")
    expect(ada.headline).to_contain_text("Waiting")
    ada.press(ada.page.locator("[data-route=berlin-frankfurt-2] .car").first)
    expect(ada.page.locator(".question")).to_contain_text("closes the other")


def test_the_first_to_play_in_the_last_round_is_told_that_it_is_their_last_turn(visit, service):
    created = games.create(service, "europe", ["Ada", "Bea"], lambda g: g.view(0)["turns_left"])
    [seat] = created["game"]["to_act"]
    ada = visit(phone=True).sit(created, seat)
    expect(ada.prompt).to_contain_text("This is your last turn.")
    expect(ada.news).to_contain_text("3 trains or fewer left")
    ada.sit(created, 1 - seat)
    expect(ada.prompt).to_contain_text("you have one more turn")


def test_a_reason_counts_locomotives_and_can_be_reached_by_keyboard(visit, service):
    created = games.europe(service, ["red", "locomotive", "locomotive", "blue", "green"])
    ada = visit(failing_requests=True).sit(created)
    for typed, reason in ("marseille pamp", "1 card short"), ("budapest kyiv", "any one colour"):
        ada.enter_on(ada.button("Claim"))
        ada.page.keyboard.type(typed)
        ada.page.keyboard.press("Enter")
        expect(ada.page.locator(".reason")).to_contain_text(reason)
        expect(ada.page.locator(".hand.cause")).to_be_visible()
        ada.page.keyboard.press("Escape")
    assert games.moves_made(service, created) == 1


def test_with_no_cards_left_the_prompt_says_what_can_be_done(visit, service):
    def take_every_card(game, seat):
        legal = game.legal_actions(seat)
        return next((a for a in legal if games.to_json(a)["type"].endswith("_card")), legal[0])

    def bare(game):
        view = game.view(0)
        return game.to_act == (0,) and view["deck_size"] == 0 and not any(view["face_up"])

    created = games.create(service, "europe", ["Ada", "Bea"], bare, choose=take_every_card)
    ada = visit(failing_requests=True).sit(created)
    expect(ada.prompt).to_contain_text("No cards are left to take. You can claim a bright route")
    ada.press("Take slot 1: empty")
    expect(ada.alert).to_contain_text("claim a route")
    expect(ada.alert).not_to_contain_text("0")
    expect(ada.page.locator(".supply .cause")).to_have_attribute("title", "Take slot 1: empty")


def act(service, created, seat, kind, **fields):
    return games.act(service, created, seat, {"type": kind, **fields})


def dealt(service, own, rivals, tickets, **more):
    """Ada holds these two tickets, and each seat these eight cards. Pink is drawn next."""
    setup = {"train_cards": own + rivals + ["white"] * 5 + ["pink"] * 6, "tickets": tickets}
    options = {"starting_cards": 8}
    created = games.create(service, "europe", ["Ada", "Bea"], None, options, setup=setup, **more)
    act(service, created, 0, "keep_tickets", tickets=tickets)
    games.act(service, created, 1)
    return created


def test_one_station_is_not_counted_for_two_tickets(visit, service):
    own = ["pink"] * 3 + ["red", "blue", "locomotive", "orange", "orange"]
    rivals = ["green"] * 2 + ["pink"] * 3 + ["black"] * 3
    created = dealt(service, own, rivals, ["budapest-sofia", "smyrna-sofia"])
    act(service, created, 0, "claim_route", route="budapest-sarajevo", cards={"pink": 3})
    act(service, created, 1, "claim_route", route="sarajevo-sofia", cards={"green": 2})
    act(service, created, 0, "build_station", city="sofia", cards={"red": 1})
    act(service, created, 1, "claim_route", route="athina-sofia", cards={"pink": 3})
    ada = visit(hasty=True).sit(created)
    tickets = ada.panel("Your tickets")
    second = tickets.get_by_role("button", name=re.compile("^Smyrna–Sofia"))
    expect(second).to_contain_text(re.compile("takes the station from Budapest–Sofia.*needs 2 tr"))
    ada.press(second)
    lit = ada.page.locator(".route.way").evaluate_all("all => all.map(r => r.dataset.route)")
    assert sorted(lit) == ["athina-smyrna", "athina-sofia"]

    click_route(ada, "athina-smyrna")
    worth = "+2 points, completes Smyrna–Sofia, takes the station from Budapest–Sofia"
    expect(ada.page.locator(".worth")).to_contain_text(worth)
    ada.move("Pay 1 blue and 1 locomotive")
    expect(tickets.locator(".completed")).to_have_text(["✓ by a station"])
    total = games.call(service, "POST", f"/{ada.game_id}/abort", created["tokens"]["host"])
    assert total["result"]["scores"][0]["tickets_completed"] == 1


def test_a_closed_way_asks_for_a_station_only_while_one_is_left(visit, service):
    own, rivals = ["red"] * 8, ["black"] * 4 + ["blue"] * 4
    created = dealt(service, own, rivals, ["edinburgh-paris", "budapest-sofia"])
    act(service, created, 0, "build_station", city="riga", cards={"red": 1})
    act(service, created, 1, "claim_route", route="edinburgh-london-1", cards={"black": 4})
    ada = visit().sit(created)
    ticket = ada.panel("Your tickets").get_by_role("button", name=re.compile("^Edinburgh–Paris"))
    expect(ticket).to_contain_text("Build in Edinburgh.needs a station")
    for cost, city in (2, "roma"), (3, "cadiz"):
        act(service, created, 0, "build_station", city=city, cards={"red": cost})
        for _ in range(2):
            act(service, created, 1, "draw_card")
    expect(ticket).to_contain_text("cut off")


def test_a_tunnel_paid_with_locomotives_says_that_only_those_count(visit, service):
    hand = ["locomotive", "locomotive", "green", "blue", "blue"]
    ada = visit(hasty=True).sit(games.europe(service, hand, then=["locomotive", "pink", "pink"]))
    click_route(ada, "venezia-zurich")
    expect(ada.panel("Venezia–Zürich")).to_contain_text("card of the colour paid")
    expect(ada.button("Pay 2 locomotives")).to_contain_text("Only locomotives then count and pay")
    ada.move("Pay 2 locomotives")
    expect(ada.panel("Tunnel")).to_contain_text("you paid with locomotives alone, so only those")


def test_a_ferry_is_short_of_a_locomotive_on_and_off_turn(visit, service):
    created = games.europe(service, GREEN)
    ada = visit(hasty=True).sit(created)
    click_route(ada, "amsterdam-london")
    expect(ada.page.locator(".facts")).to_have_text(" 2 locomotives, ferry, 2 points.")
    for slot in range(2):
        act(service, created, 0, "take_card", slot=slot)
    expect(ada.headline).to_contain_text("Waiting")
    click_route(ada, "athina-smyrna")
    expect(ada.page.locator(".reason")).to_contain_text("You are 1 locomotive short.")
    click_route(ada, "venezia-zurich")
    expect(ada.page.locator(".reason")).to_have_text("You can do this when your turn comes.")


def test_the_last_turn_warns_of_cards_and_of_tickets(visit, service):
    def last_turn_with_a_route(game):
        legal = game.legal_actions(game.to_act[0])
        return game.view()["turns_left"] and any(a.type == "claim_route" for a in legal)

    created = games.create(service, "europe", ["Ada", "Bea"], last_turn_with_a_route)
    ada = visit(hasty=True).sit(created, created["game"]["to_act"][0])
    expect(ada.prompt).to_have_text(re.compile("last turn. Claim a bright route: cards score noth"))
    ada.press("Draw from the deck")
    expect(ada.page.locator(".question")).to_contain_text("Cards score nothing, and you could")
    ada.press("Cancel", "Tickets")
    expect(ada.page.locator(".question")).to_contain_text("last turn, so you can build nothing")
    expect(ada.table).to_have_attribute("data-version", str(created["game"]["version"]))


def test_the_live_score_is_the_services_and_a_move_adds_what_was_shown(visit, service):
    created = games.europe(service, GREEN)
    ada = visit(hasty=True).sit(created)
    score = ada.panel("Your score if it ended now")
    (before,) = figures(score.locator(".score-total b"))
    assert sum(figures(score.locator(".figure"))) == before
    click_route(ada, "bruxelles-frankfurt")
    told = "+2 points, the longest path for now (+10), leaves 22 trains."
    expect(ada.page.locator(".worth")).to_have_text(told)
    ada.move("Pay 2 blue")
    expect(score.locator(".score-total b")).to_have_text(str(before + 12).replace("-", "−"))


def test_a_big_hand_adds_no_colour_to_the_map_and_the_rules_explain_its_marks(visit, service):
    ada = visit(hasty=True).sit(games.europe(service, ["locomotive"] * 5))
    glows = ada.page.locator(".claimable:not(.needed) .glow").evaluate_all(
        "all => all.map(glow => getComputedStyle(glow).stroke)"
    )
    assert len(glows) > 60 and set(glows) == {"rgba(0, 0, 0, 0)"}
    expect(ada.page.locator("[data-route=petrograd-stockholm] .car").first).to_have_css(
        "opacity", "0.5"
    )
    ada.press("Rules")
    for mark in ("✱ is a locomotive", "red ×", "dotted line", "dashed ring", "green ring"):
        expect(ada.dialog).to_contain_text(mark)
