"""No double tap, held key or panel that appears under a finger makes a move."""

import pytest
from playwright.sync_api import expect

from web import games


@pytest.fixture(params=["finger", "mouse"])
def careless(request, visit):
    """Seats someone whom only the guard protects."""
    visitor = visit(phone=request.param == "finger", hasty=True)
    return visitor.sit


def test_a_double_tap_on_a_hint_or_on_pass_moves_once_and_stays_at_the_table(careless, service):
    created = games.create(service, "london", ["Ada"])
    ada = careless(created)
    ada.press("Hint")
    ada.press_twice("Play it")
    ada.press_twice("Pass")
    expect(ada.sign).to_have_text("A double press counts once.")
    assert games.moves_made(service, created) == 2
    assert ada.game_id == created["game"]["id"]


def test_a_control_that_a_rivals_move_puts_under_a_finger_is_not_pressed(careless, service):
    created = games.create(service, "london", ["Ada", "Bea"])
    ada = careless(created)
    spot = ada.middle("Pass")
    ada.move("Pass")
    ada.pause()
    with ada.stopped_clock():
        games.act(service, created, 1, {"type": "pass"})
        expect(ada.headline).to_have_text("Your turn")
        ada.press_at(*spot)
        expect(ada.sign).to_have_text("That had just changed. Press again.")
    ada.pause()
    expect(ada.table).to_have_attribute("aria-busy", "false")
    assert games.moves_made(service, created) == 1
    ada.move(lambda: ada.press_at(*spot))


@pytest.mark.parametrize("press", ["tap", "Enter"])
def test_presses_at_a_steady_pace_each_make_a_move(visit, service, press):
    created = games.create(service, "london", ["Ada"])
    ada = visit(hasty=True).sit(created)
    spot = ada.middle("Pass")
    ada.button("Pass").focus()
    with ada.stopped_clock():
        for _ in range(6):
            ada.move(
                lambda: ada.press_at(*spot) if press == "tap" else ada.page.keyboard.press(press)
            )
            ada.context.clock.run_for(400)
    assert games.moves_made(service, created) == 6


def test_a_double_tap_neither_confirms_a_move_nor_a_resignation(visit, service):
    created = games.london(service, ["street_square"], ["C6-C5"])
    ada = visit(phone=True, hasty=True).sit(created, confirm=True)
    ada.press_twice("Pass")
    expect(ada.button("Confirm")).to_be_visible()
    ada.press_twice("Menu")
    ada.press_twice("Resign")
    expect(ada.dialog).to_contain_text("The game ends here")
    assert games.read(service, created)["version"] == 1


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_key_passes_once(visit, service, key):
    created = games.create(service, "london", ["Ada"])
    ada = visit(hasty=True).sit(created)
    ada.tab_to(ada.button("Pass"))
    ada.pause()

    def hold():
        for _ in range(4):
            ada.page.keyboard.down(key)  # Each after the first is a repeat.
            ada.page.locator(".table[aria-busy=false]").wait_for()
            ada.pause()
        ada.page.keyboard.up(key)

    ada.move(hold)
    assert games.moves_made(service, created) == 1


def test_a_plain_move_asks_only_if_the_player_wants_that(visit, service):
    created = games.create(service, "london", ["Ada"])
    ada = visit(phone=True, hasty=True).sit(created)
    ada.move("Pass")
    ada.press("Menu")
    ada.page.get_by_label("Confirm my moves").check()
    ada.page.reload()
    ada.press("Pass", "Cancel")
    assert games.moves_made(service, created) == 1

    spot = ada.middle(ada.page.locator(".station.target .disc").first)
    with ada.stopped_clock():
        ada.press_at(*spot)
        ada.context.clock.run_for(250)
        assert ada.move(lambda: ada.button("Confirm").tap(force=True))["type"] == "draw"


def test_a_tap_where_two_sections_cross_asks_which(careless, service):
    ada = careless(games.london(service, ["street_square", "street_joker"], ["C6-C5"]))
    (left, y), (right, _) = ada.middle(ada.station("C5")), ada.middle(ada.station("E5"))
    ada.press_at((left + right) / 2, y)
    options = ada.panel("Which did you mean?").locator(".options button")
    assert sorted(options.all_inner_texts()) == ["Draw C5–E5", "Draw C6–E4"]
    assert ada.move("Draw C5–E5") == {"type": "draw", "from": "C5", "to": "E5"}


def follow_hints(service, until):
    """A solo game in which every hint was followed, and the first that passes a test."""
    created = games.create(service, "london", ["Ada"], options={"powers": True}, seed="h1")
    path, token = f"/{created['game']['id']}/hint?bot=expert", created["tokens"]["seats"][0]
    while not until(best := games.call(service, "GET", path, token)["actions"][0]):
        games.act(service, created, action=best["action"])
    return created, best


def test_a_tap_on_the_hinted_station_plays_the_hint_with_its_power(visit, service):
    created, best = follow_hints(service, lambda best: "power" in best["action"])
    ada = visit(phone=True).sit(created)
    ada.press("Hint")
    expect(ada.page.locator(".hint")).to_contain_text("This uses up the")
    assert ada.move(ada.page.locator(".station.hinted")) == best["action"]


def test_a_hinted_double_shows_both_sections_and_plays_one_at_a_time(visit, service):
    created, best = follow_hints(service, lambda best: "next" in best)
    first, second = best["action"], best["next"]
    ada = visit(phone=True).sit(created)
    ada.press("Hint")
    words = "draw {from}–{to} with the double section power, then draw ".format_map(first)
    expect(ada.page.locator(".hint")).to_contain_text(words + "{from}–{to}".format_map(second))
    for mark in ("path.advised", "path.advised-next"):
        assert ada.page.locator(mark).get_attribute("d").count("M") == 1
    assert ada.move("Play it") == first
    expect(ada.page.locator(".hint")).to_contain_text("Hint: draw {from}–{to}.".format_map(second))
    assert ada.move("Play it") == second
