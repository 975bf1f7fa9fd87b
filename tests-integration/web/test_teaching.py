"""A newcomer can learn the rules, see what a choice costs, and recount the score from the page."""

import re

import pytest
from playwright.sync_api import expect

from signalbox_rules import new_game
from web import games


def figures(locator):
    return [int(text.replace("−", "-")) for text in locator.all_text_contents()]


def open_rows(visitor, panel):
    """Opens each row of a score, and returns their working and points."""
    rows = panel.locator(".score-row")
    for summary in rows.locator("summary").all():
        visitor.press(summary)
    return rows.locator(".working").all_inner_texts(), figures(rows.locator(".figure"))


@pytest.mark.slow
def test_the_rules_are_this_games_and_one_tap_away_on_every_page(visit, service):
    ada = visit(phone=True, hasty=True).open()

    def rules():
        ada.page.evaluate("scrollTo(0, 9999)")
        ada.sees(ada.button("Rules"))
        ada.press("Rules")
        text = ada.dialog.inner_text()
        ada.press(ada.dialog.get_by_role("button", name="Close"))
        return text

    ada.page.get_by_label("Pencil powers").check()
    text = rules()
    for fact in ("2 points for each section under", "13 districts", "21\t25", "places itself"):
        assert fact in text
    assert "takes 10 points off" in text and "Objectives" not in text

    options = {"preset": "published", "trains": 30}
    seats = [{"name": "Ada"}, {"open": True}]
    created = games.lobby(service, "europe", seats, options=options, turn_seconds=604800)
    ada.open(f"#/join/{created['game']['id']}/{created['tokens']['invite']}")
    text = rules()
    for fact in (
        "30 trains",
        "draw 3 tickets",
        "lose only the turn",
        "2 trains or fewer",
        "1 week",
    ):
        assert fact in text

    ada.sit(games.create(service, "europe", ["Ada", "Bea"]))
    text = rules()
    for fact in ("24 trains", "must keep it", "lose your payment", "1, 2 and 3", "fewest stations"):
        assert fact in text


def test_londons_score_can_be_recounted_from_its_rows(visit, service):
    options = {"powers": True, "objectives": True}
    created = games.create(service, "london", ["Ada"], games.finished, options)
    score = created["game"]["result"]["scores"][0]
    ada = visit().sit(created)
    working, points = open_rows(ada, ada.panel("Score sheet"))
    assert sum(points) == score["total"]
    for text, shown in zip(working[:4], points, strict=False):
        districts = re.findall(r"\((.*?)\)", text)
        most = max(len(stops.split(",")) + stops.count("twice") for stops in districts)
        assert len(districts) * most + 2 * len(re.findall(r"\d–[A-J]", text)) == shown
    shared = re.findall(r"(\d+) stations? on \d lines, at (\d+) each", working[5])
    assert sum(int(count) * int(each) for count, each in shared) == points[5] > 0
    assert figures(ada.panel("Score sheet").locator(".marked"))[-1] == points[4]
    expect(ada.panel("Solo rating")).to_contain_text(
        f"for {score['total'] - 20} points: {score['total']} less a handicap of 20"
    )


def test_a_rounds_last_turn_its_end_and_a_circle_that_placed_itself_are_announced(visit, service):
    shapes = ("square", "pentagon", "circle", "triangle", "joker")
    cards = ["switch", *(f"underground_{shape}" for shape in shapes)]
    created = games.london(service, cards, powers=["circle", "joker", "switch", "double_section"])
    ada = visit(phone=True).sit(created)
    expect(ada.prompt).to_contain_text("A switch gives no branch on turn 1")
    games.act(service, created, action={"type": "draw", "from": "C6", "to": "C5"})
    for _ in range(3):
        games.act(service, created, action={"type": "pass"})
    expect(ada.prompt).to_contain_text("Last turn of the round")
    ada.move("Pass")
    expect(ada.news).to_contain_text(re.compile("Round 1 is over.*unused circle went to C6"))
    ada.sees(ada.news)


@pytest.mark.slow
def test_a_tie_break_is_explained(visit, service):
    """Ada's one line scores 4, and Bea's two lines 2 each."""
    created = games.london(service, ["street_joker", "underground_joker"], names=["Ada", "Bea"])
    moves = {(0, 1, 1): "C6-C5", (0, 1, 2): "C6-C8", (1, 1, 1): "H4-J4", (1, 2, 1): "D3-D2"}
    game = created["game"]
    while game["to_act"]:
        seat, state = game["to_act"][0], game["state"]
        action = {"type": "pass"}
        if section := moves.get((seat, state["round"], state["turn"])):
            action = {"type": "draw", "from": section[:2], "to": section[3:]}
        game = games.act(service, created, seat, action)
    assert [score["total"] for score in game["result"]["scores"]] == [4, 4]
    ada = visit(phone=True).sit(created)
    expect(ada.prompt).to_contain_text("Level on 4 points: the best single line decides, 4 to 2.")


def test_a_move_by_the_timer_or_for_someone_who_left_is_not_shown_as_theirs(visit, service):
    created = games.create(service, "london", ["Ada", "Bea"], turn_seconds=3600)
    path = f"/{created['game']['id']}/seats"
    ada = visit(phone=True).sit(created)
    games.call(service, "POST", f"{path}/0/timeout", headers={"X-API-Key": service.api_key})
    expect(ada.news).to_contain_text("Your time ran out, and a bot moved for you")
    ada.sees(ada.news)
    games.call(service, "POST", f"{path}/1/leave", created["tokens"]["seats"][1])
    expect(ada.news).to_contain_text(re.compile("Bea. left the game. A bot plays"))
    expect(ada.log).to_contain_text(re.compile("A bot, for .Bea."))
    games.call(service, "POST", f"{path}/0/resign", created["tokens"]["seats"][0])
    expect(ada.prompt).to_contain_text(re.compile("Bea. left and .Ada. resigned"))
    expect(ada.news).to_be_empty()
    expect(ada.panel("Players")).not_to_contain_text("a bot plays")


def test_the_news_tells_of_every_player_and_card_that_the_timer_played(visit, service):
    created = games.create(service, "london", ["Ada", "Di", "Ed"], turn_seconds=3600)
    ada = visit(phone=True).sit(created)
    for seat in (1, 2, 0, 0):
        path = f"/{created['game']['id']}/seats/{seat}/timeout"
        games.call(service, "POST", path, headers={"X-API-Key": service.api_key})
    told = ["for you: it drew .*, then (drew|passed)", "of .Di. ran out", "of .Ed. ran out"]
    expect(ada.news.locator("p")).to_have_text([re.compile(words) for words in told])


def test_a_circle_that_places_itself_at_the_very_end_is_announced(visit, service):
    def last_pencil_circles(seed):
        view = new_game("london", seats=1, seed=seed, options={"powers": True}).view(0)
        return view["powers"][view["sheets"][0]["pencils"][-1]] == "circle"

    seed = next(filter(last_pencil_circles, map(str, range(100))))
    created = games.create(service, "london", ["Ada"], games.finished, {"powers": True}, seed)
    circled = created["game"]["state"]["sheets"][0]["lines"][-1]["circled"]
    expect(visit().sit(created).prompt).to_contain_text(f"unused circle went to {circled}")
