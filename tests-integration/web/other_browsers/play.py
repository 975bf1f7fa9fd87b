"""`make browsers`: whole games in Firefox and WebKit. `make test` does not collect this file."""

import pytest

from harness.processes import wait_until
from web import games
from web.other_browsers import drivers
from web.visitor import LAN_HOST

# The middle of the first control that matches and has the text, once it would take a click.
FIND = """
    const [selector, text] = arguments;
    const matches = [...document.querySelectorAll(selector)];
    const control = matches.find(match => match.textContent.includes(text));
    if (!control || document.querySelector("[data-settling], .shield:not([hidden])")) return null;
    control.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = control.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
"""
WATCH = """
    const note = fault => document.body.dataset.fault = fault;
    addEventListener("error", event => note(event.message));
    addEventListener("unhandledrejection", event => event.defaultPrevented || note(event.reason));
    addEventListener("securitypolicyviolation", event => note(event.violatedDirective));
    let last = 0;
    addEventListener("pointerup", () => {
        document.body.dataset.gap = performance.now() - last;
        last = performance.now();
    }, true);
"""


class Player:
    def __init__(self, send):
        self.send = send
        # On a busy machine, a driver can click so slowly that it is rightly taken for two clicks.
        self.slow_doubles = 0

    def run(self, script, *arguments):
        return self.send("execute/sync", script=script, args=arguments)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent", selector)

    def has(self, selector):
        return self.text(selector) is not None

    def wait_for(self, selector):
        wait_until(lambda: self.has(selector), 60, selector)

    def click(self, selector, text="", times=1):
        x, y = wait_until(lambda: self.run(FIND, selector, text), 60, f"{selector} {text}")
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}, *press * times]
        self.send("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
        self.slow_doubles += times == 2 and self.run("return document.body.dataset.gap >= 300")

    def version(self):
        return self.run("return document.querySelector('.table').dataset.version")

    def is_to_act(self):
        self.wait_for(".table[aria-busy=false] :is(.status.yours, .status.over)")
        return self.has(".status.yours")


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def player(request, service, tmp_path_factory):
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param), service) as send:
        send("window/rect", width=1280, height=900)
        yield Player(send)


def london_move(player):
    """Each click is a double click, which must count once."""
    if not player.has(".station.target"):
        return player.click("button", "Pass", times=2)
    player.click(".station.target .disc", times=2)
    if player.has(".question"):
        player.click(".options button", times=2)
    return None


def europe_move(player):
    if player.has(".offered"):
        for ticket in (1, 2):
            player.click(f".offered :nth-child({ticket}) input")
    elif player.has(".route.claimable"):
        player.click(".route.claimable .car")
    elif not player.has(".question"):
        player.click(".supply .card:not(.barred)", times=2)
        # On the last turn a card is worthless, and the page asks first.
        return player.has(".question .even") and player.click("button", "Confirm", times=2)
    return player.click(".question button:not(.dismiss)", times=2)


@pytest.mark.parametrize("host", ["127.0.0.1", LAN_HOST])
@pytest.mark.parametrize(("name", "move"), [("London", london_move), ("Europe", europe_move)])
def test_a_whole_game(player, service, host, name, move):
    player.send("url", url="about:blank")
    player.send("url", url=f"http://{host}:{service.port}/")
    assert player.run("return window.isSecureContext") == (host != LAN_HOST)
    player.run(WATCH)
    player.click(".choice strong", name)
    player.click("button", "Start the game", times=2)
    moves = player.slow_doubles = 0
    while player.is_to_act():
        before = player.version()
        move(player)
        wait_until(lambda before=before: player.version() != before, 60, "the move to show")
        moves += 1

    game_id = player.run("return location.hash").rpartition("/")[2]
    game = games.call(service, "GET", f"/{game_id}")
    events = games.call(service, "GET", f"/{game_id}/events")["events"]
    assert game["outcome"]["reason"] == "completed"
    made = sum(event.get("by") == "player" for event in events)
    assert moves <= made <= moves + player.slow_doubles
    total = player.text(".score-total b").replace("−", "-")
    assert int(total) == game["result"]["scores"][0]["total"]
    player.click("button", "Rules")
    player.wait_for("dialog[open] .topic")
    assert player.run("return document.body.dataset.fault") is None
